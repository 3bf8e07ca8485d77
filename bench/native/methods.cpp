#include "methods.h"

#include <memory>
#include <thread>

#include "barrow/exact.h"

namespace barrow::bench {
namespace {

// What every native call of a workload takes.
struct Call {
  Call(const Options& options, const Data& data)
      : samples(data.fields().data()),
        problems(options.whole("problems")),
        rows(static_cast<size_t>(options.whole("n")) + options.whole("m")),
        measure{kEuclidean, options.number("p"), options.number("eps"), options.number("eps"), 1},
        statuses(problems),
        messages(static_cast<size_t>(problems) * kMessageBytes) {
    const int threads = options.whole("threads");
    cpu = openCpu(threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency()),
                  int64_t{16} << 30);
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { closeCpu(cpu); }

  // Averages one field of results that lie end to end in `values`.
  double mean(size_t field) const {
    double total = 0;
    for (size_t i = 0; i < statuses.size(); ++i) {
      if (statuses[i] != kOk) throw std::runtime_error(&messages[i * kMessageBytes]);
      total += values[i * values.size() / problems + field];
    }
    return total / problems;
  }

  int64_t cpu = 0;
  const int64_t* samples;
  int problems;
  size_t rows;
  std::array<double, kMeasureFields> measure;
  std::vector<int> statuses;
  std::vector<char> messages;
  std::vector<double> values;
};

std::function<double()> exact(const std::shared_ptr<Call>& call, ExactSolver solver) {
  call->values.resize(call->problems * (kTransportFields + 3 * call->rows));
  return [call, solver, indices = std::vector<int>(2 * call->rows * call->problems)]() mutable {
    solveExactPoints(call->cpu, 0, call->measure.data(), solver, call->problems, call->samples,
                     call->values.data(), indices.data(), call->statuses.data(),
                     call->messages.data());
    return call->mean(kTransportCost);
  };
}

}  // namespace

std::function<double()> methodFor(const Options& options, const Data& data) {
  const auto call = std::make_shared<Call>(options, data);
  const std::string& method = options.text("method");
  if (method == "exact") return exact(call, kTunedSolver);
  if (method == "lemon") return exact(call, kLemonSolver);
  throw std::invalid_argument("there is no method=" + method);
}

}  // namespace barrow::bench
