// The flat API of Sinkhorn on the CPU.
#include "geometry/costs.h"
#include "sinkhorn/cpu_pairs.h"
#include "sinkhorn/preconditioner.h"
#include "sinkhorn/request.h"
#include "sinkhorn/serial_team.h"
#include "sinkhorn/solver.h"

namespace barrow {
namespace {

// A sweep reads a stored kernel, and a draw computes the costs again and ranks them.
PairNanos nanosFor(const SinkhornTask& task) {
  constexpr double kSweepNanos = 0.3;
  return {kSweepNanos, 5 * kSweepNanos + nanosPerPair(task.samples[0].dimension)};
}

template <class T>
int solveIn(const Context& context, const SinkhornTask& task) {
  using Preconditioner = GraphPreconditioner<T, CpuPairs<T>>;
  Carver measure(nullptr);
  const Workspace<T> measured(task, measure);
  const double needed = static_cast<double>(measure.bytes()) + CpuPairs<T>::bytes(context, task);
  const double wanted = needed + Preconditioner::bytes(task);
  // The whole budget decides, and not what is free, so that other calls change no result.
  const bool preconditions = !task.isFixed && wanted <= static_cast<double>(context.budget().limit);
  Reservation memory(context, preconditions ? wanted : needed);
  const Buffer<char> vectors(measure.bytes());
  Carver carver(vectors.data());
  Workspace<T> work(task, carver);
  SerialTeam team(context);
  CpuPairs<T> pairs(context, task, work, memory);
  return SinkhornSolver<T, SerialTeam, CpuPairs<T>, Preconditioner>(
             team, pairs, work, task, {context, pairs, work, nanosFor(task), preconditions})
      .solve();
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
