#include "methods.h"

#include <cmath>
#include <memory>
#include <numeric>
#include <random>
#include "barrow/curve.h"
#include "barrow/exact.h"
#include "barrow/sliced.h"
#include "barrow/smooth.h"
#include "device.h"
#include "lemon_peer.h"

namespace barrow::bench {
namespace {

// What every native call of a workload takes.
struct Call {
  Call(const Options& options, const Data& data)
      : device(options),
        samples(data.fields()),
        problems(options.whole("problems")),
        rows(static_cast<size_t>(options.whole("n")) + options.whole("m")),
        measure{options.number("metric"), options.number("p"), options.number("eps"),
                options.whole("onesided") != 0 ? 0 : options.number("eps"),
                1 - options.number("onesided")},
        statuses(problems),
        messages(static_cast<size_t>(problems) * kMessageBytes) {
    for (size_t at = 0; options.whole("resident") != 0 && at < samples.size();
         at += kSampleFields) {
      samples[at + kSamplePoints] = device.upload(&samples[at]);
      samples[at + kSampleIsOnDevice] = 1;
    }
  }

  // Averages one field of results that lie end to end in `values`.
  double mean(size_t field) const {
    double total = 0;
    for (size_t i = 0; i < statuses.size(); ++i) {
      if (statuses[i] != kOk) throw std::runtime_error(&messages[i * kMessageBytes]);
      total += values[i * values.size() / problems + field];
    }
    return total / problems;
  }

  Device device;
  std::vector<int64_t> samples;
  int problems;
  size_t rows;
  std::array<double, kMeasureFields> measure;
  std::vector<int> statuses;
  std::vector<char> messages;
  std::vector<double> values;
};

std::function<double()> exact(const std::shared_ptr<Call>& call) {
  call->values.resize(call->problems * (kTransportFields + 3 * call->rows));
  return [call, indices = std::vector<int>(2 * call->rows * call->problems)]() mutable {
    solveExactPoints(call->device.cpu(), 0, call->measure.data(), kTunedSolver, call->problems,
                     call->samples.data(), call->values.data(), indices.data(),
                     call->statuses.data(), call->messages.data());
    return call->mean(kTransportCost);
  };
}

std::function<double()> line(const std::shared_ptr<Call>& call) {
  call->values.resize(size_t{kTransportFields} * call->problems);
  return [call] {
    measureLines(call->device.cpu(), 0, call->measure.data(), call->problems, call->samples.data(),
                 call->values.data(), call->statuses.data(), call->messages.data());
    return call->mean(kTransportCost);
  };
}

// Java draws other directions, so the two values agree only within their sampling error.
std::function<double()> sliced(const std::shared_ptr<Call>& call, const Options& options) {
  std::mt19937_64 random(5);  // NOLINT(cert-msc51-cpp)
  std::vector<double> frames;
  std::vector<double> distances(options.whole("projections"));
  for (size_t frame = 0; frame < distances.size(); ++frame) {
    std::vector<double> direction(options.whole("d"));
    for (double& value : direction) value = std::normal_distribution()(random);
    const double norm =
        std::sqrt(std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.0));
    for (const double value : direction) frames.push_back(value / norm);
  }
  return [call, frames, distances]() mutable {
    call->statuses[0] = scoreSlices(call->device.cpu(), 0, call->measure.data(),
                                    call->samples.data(), 1, static_cast<int>(distances.size()),
                                    frames.data(), std::array<int64_t, kSliceFields>().data(),
                                    distances.data(), call->messages.data());
    call->values = {0};
    for (const double distance : distances)
      call->values[0] += std::pow(distance, call->measure[kMeasureOrder]);
    return call->mean(0) / static_cast<double>(distances.size());
  };
}

// The value is the cost at the workload's own ε, where the curve ends.
std::function<double()> curve(const std::shared_ptr<Call>& call) {
  call->values.resize(size_t{kCurveFields} * kMostCurvePoints);
  return [call] {
    int count = 0;
    call->statuses[0] =
        traceCurve(call->device.cpu(), 0, call->measure.data(), call->samples.data(),
                   call->values.data(), &count, call->messages.data());
    return call->mean(kCurveCost);
  };
}

std::function<double()> smooth(const std::shared_ptr<Call>& call, const Options& options) {
  call->values.resize(kSmoothFields);
  return [call, fields = std::array<double, kSmoothOptions>{options.number("sigma")}] {
    call->statuses[0] = measureSmooth(call->device.cpu(), 0, fields.data(), call->samples.data(),
                                      nullptr, 0, call->values.data(), call->messages.data());
    return call->mean(kSmoothDistance);
  };
}

// Resampling is Java's part, so this times the norms alone, of one batch of weights again and
// again.
std::function<double()> bootstrap(const std::shared_ptr<Call>& call, const Options& options) {
  constexpr int kAtOnce = 20;
  const auto split = static_cast<size_t>(options.whole("n"));
  std::vector<double> weights;
  for (int replicate = 0; replicate < kAtOnce; ++replicate) {
    weights.insert(weights.end(), split, 1 / options.number("n"));
    weights.insert(weights.end(), call->rows - split, -1 / options.number("m"));
    weights.push_back(0);
  }
  call->values.resize(kAtOnce);
  return [call, weights, count = options.whole("replicates"),
          fields = std::array<double, kSmoothOptions>{options.number("sigma"), 0, 0, 0, 256}] {
    for (int done = 0; done < count && call->statuses[0] == kOk; done += kAtOnce) {
      call->statuses[0] = measureSmoothReplicates(
          call->device.cpu(), 0, fields.data(), call->samples.data(), nullptr, kAtOnce,
          addressOf(weights.data()), call->values.data(), call->messages.data());
    }
    return call->mean(0);
  };
}

std::function<double()> sinkhorn(const std::shared_ptr<Call>& call, const Options& options) {
  const bool isFixed = options.whole("iterations") > 0;
  std::vector<double> entropy;
  for (int problem = 0; problem < call->problems; ++problem) {
    entropy.insert(entropy.end(),
                   {options.number("reg"), options.number("float"), options.number("tolerance"),
                    isFixed ? options.number("iterations") : 50000, isFixed ? 1.0 : 0.0});
  }
  call->values.resize(call->problems * (kSinkhornFields + 2 * call->rows));
  return [call, entropy, gradients = std::vector<int64_t>(size_t{2} * call->problems)] {
    call->device.solveSinkhorn(call->device.handle(), 0, call->measure.data(), entropy.data(),
                               call->problems, call->samples.data(), gradients.data(),
                               call->values.data(), call->statuses.data(), call->messages.data());
    return call->mean(kSinkhornCost);
  };
}

// One-sided, on one batch of d real and d fake scores; n must be 1. A run on data that stays on a
// GPU takes its value from a first run through the host.
std::function<double()> critic(const std::shared_ptr<Call>& call, const Options& options,
                               const Data& data) {
  call->measure[kMeasureTrimSecond] = call->measure[kMeasureIsSymmetric] = 0;
  const size_t count = options.whole("d");
  call->values.resize(kCriticFields + 2 * count);
  const int64_t start = addressOf(call->values.data());
  const auto run = [call, count](const int64_t* scores, int64_t results) {
    const int64_t gradient = results + sizeof(double) * kCriticFields;
    const std::array outputs = {gradient, gradient + static_cast<int64_t>(sizeof(double) * count),
                                results};
    call->statuses[0] =
        call->device.reduceCritic(call->device.handle(), 0, call->measure.data(), kDualObjective,
                                  scores, outputs.data(), call->messages.data());
    call->device.wait();
    return call->mean(kCriticValue);
  };
  run(data.fields().data(), start);
  const std::array<int64_t, kSampleFields> outputs = {start, 0, 0, 1, std::ssize(call->values)};
  const int64_t results =
      options.whole("resident") != 0 ? call->device.upload(outputs.data()) : start;
  return [call, run, results] { return run(call->samples.data(), results); };
}

}  // namespace

std::function<double()> methodFor(const Options& options, const Data& data) {
  const auto call = std::make_shared<Call>(options, data);
  const std::string& method = options.text("method");
  if (method == "exact" && options.whole("d") == 1) return line(call);
  if (method == "sliced") return sliced(call, options);
  if (method == "curve") return curve(call);
  if (method == "smooth") return smooth(call, options);
  if (method == "bootstrap") return bootstrap(call, options);
  if (method == "exact") return exact(call);
  if (method == "sinkhorn") return sinkhorn(call, options);
  if (method == "critic") return critic(call, options, data);
  // These are driven from Java, so the harness only draws their data.
  for (const char* driven : {"test", "independence", "fit", "compare", "max-sliced", "monitor",
                             "matrix", "nearest", "map", "barycentre"}) {
    if (method == driven) return [] { return 0.0; };
  }
  if (method == "lemon") return [&] { return lemonCost(options, data); };
  throw std::invalid_argument("there is no method=" + method);
}

}  // namespace barrow::bench
