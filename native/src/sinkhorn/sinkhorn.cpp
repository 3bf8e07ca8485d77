// The flat API of Sinkhorn on the CPU.
#include "sinkhorn/cpu_pairs.h"
#include "sinkhorn/request.h"
#include "sinkhorn/solver.h"

namespace barrow {
namespace {

// Work on vectors is linear and stays on one thread. Only the passes over pairs are shared out.
class SerialTeam {
 public:
  explicit SerialTeam(const Context& context) : context_(context) {}

  template <class Body>
  void forEach(int count, const Body& body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  template <class Term>
  double sum(int count, const Term& term) const {
    return fold(count, 0, term, [](double a, double b) { return a + b; });
  }

  template <class Term>
  double largest(int count, const Term& term) const {
    return fold(count, -HUGE_VAL, term, [](double a, double b) { return greater(a, b); });
  }

  void exponentiate(double* values, int count) const { kernels_.exp(values, count); }
  void takeLogs(double* values, int count) const { kernels_.log(values, count); }

  bool keepsGoing(double progress) const {
    context_.reportProgress(progress);
    return !context_.isCancelled();
  }

 private:
  // Four running results keep the pipeline full.
  template <class Term, class Merge>
  static double fold(int count, double start, const Term& term, const Merge& merge) {
    std::array<double, 4> parts = {start, start, start, start};
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      for (int lane = 0; lane < 4; ++lane) parts[lane] = merge(parts[lane], term(i + lane));
    }
    for (; i < count; ++i) parts[0] = merge(parts[0], term(i));
    return merge(merge(parts[0], parts[1]), merge(parts[2], parts[3]));
  }

  const Context& context_;
  const SinkhornKernels<double>& kernels_ = sinkhornKernels<double>();
};

template <class T>
int solveIn(const Context& context, const SinkhornTask& task) {
  Carver measure(nullptr);
  const Workspace<T> measured(task, measure);
  Reservation memory(context,
                     static_cast<double>(measure.bytes()) + CpuPairs<T>::bytes(context, task));
  const Buffer<char> vectors(measure.bytes());
  Carver carver(vectors.data());
  Workspace<T> work(task, carver);
  SerialTeam team(context);
  CpuPairs<T> pairs(context, task, work, memory);
  return SinkhornSolver<T, SerialTeam, CpuPairs<T>>(team, pairs, work, task).solve();
}

void solveTask(const Context& context, SinkhornTask& task) {
  settleDefaults(task, task.samples);
  int status = kNeedsDoubles;
  if (task.precision != kFloat64) {
    task.precision = kFloat32;
    status = solveIn<float>(context, task);
  }
  if (status == kNeedsDoubles) {
    task.precision = kFloat64;
    status = solveIn<double>(context, task);
  }
  requireSolved(status, task, task.values);
}

}  // namespace

void solveSinkhorn(int64_t cpu, int64_t control, const double* measure, const double* options,
                   int count, const int64_t* samples, const int64_t* gradients, double* values,
                   int* statuses, char* messages) {
  guardedBatch(count, statuses, messages, [&] {
    auto tasks = readSinkhornTasks(measure, options, count, samples, gradients, values);
    Context(cpu, control)
        .forEachProblem(count, statuses, messages,
                        [&](const Context& context, int i) { solveTask(context, tasks[i]); });
  });
}

int suggestRegularisation(const double* measure, const int64_t* sample, double* regularisation,
                          char* message) {
  return guarded(message, [&] {
    const Sample first = Sample::at(sample);
    const Measure asked = Measure::at(measure);
    *regularisation =
        regularisationAbout(medianPoint(first), first, asked.trimming.share[0], asked.order);
  });
}

}  // namespace barrow
