#include <algorithm>

#include "effort.cuh"
#include "sinkhorn/remote_pairs.h"
#include "whole_kernels.cuh"
#include "whole_solver.cuh"

namespace barrow {
namespace {

// A solve's arrays on both sides of the bus. Without memory in the carvers it only measures.
template <class T>
struct WholeGpuState {
  WholeGpuState(const SinkhornTask& task, Sides<int> splits, Carver& pinned, Carver& device)
      : host(task, pinned),
        problem(withoutAcceleration(task), splits, device, device,
                sizeof(Ranking<T>) * mostDraws(task)) {
    pinned.take(draws, mostDraws(task));
  }

  // The GPU's copy of the vectors needs none of those that accelerate the iteration.
  static SinkhornTask withoutAcceleration(SinkhornTask task) {
    task.isFixed = true;
    return task;
  }

  static size_t mostDraws(const SinkhornTask& task) {
    return task.isFixed ? 0 : greater(task.nodes(0), task.nodes(1));
  }

  Workspace<T> host;
  GpuProblem<T> problem;
  Draw* draws = nullptr;
};

int logSumWarps(const SinkhornTask& task) {
  return task.usesProducts() && task.precision == kTensorFloat32 ? kLeanWarps : kUsualWarps;
}

// Each pass sends the vectors that it reads, and waits for those that it writes.
template <class T>
class WholeGpuPairs final : public RemotePairs {
 public:
  WholeGpuPairs(const Gpu::Turn& turn, const Lane& lane, WholeGpuState<T>& state)
      : turn_(turn),
        lane_(lane),
        host_(state.host),
        problem_(state.problem),
        draws_(state.draws),
        effort_(turn.gpu(), problem_.task) {}

  void pack() override {
    forEach(problem_.dimension(), FindCentre());
    forEach(int64_t{kWarp} * (problem_.packed[0].tiles + problem_.packed[1].tiles), PackTiles());
    copy({toHost(0, &Side::size), toHost(1, &Side::size)});
    turn_.await(lane_);
  }

  void logSums(int side) override {
    sendExponents(side);
    if (problem_.usesProducts()) forEach(tileRows(1 - side), SetBiases{1 - side});
    sumStrips(side);
    forEach(host_.sides[side].nodes, WriteLogSums{side, host_.sides[side].sums});
    turn_.await(lane_);
  }

  // Doubles serve potentials so large that the solver has to watch their digits at every step.
  int alternate(int most) override {
    if (!Arithmetic<T>::kIsFloat) return 0;
    const auto count =
        static_cast<int>(lesser<double>(most, kLaunchNanos / (2 * nanosOf(effort_.pass))));
    if (count == 0) return 0;
    send({toGpu(0, &Side::base), toGpu(0, &Side::mass), toGpu(0, &Side::logMass),
          toGpu(1, &Side::base), toGpu(1, &Side::mass), toGpu(1, &Side::logMass),
          toGpu(1, &Side::shift)});
    forEach(host_.sides[1].padded, Balance{1, false});
    for (int half = 0; half < 2 * count; ++half) {
      sumStrips(half % 2);
      forEach(host_.sides[half % 2].padded, Balance{half % 2, true});
    }
    copy({toHost(1, &Side::shift)});
    turn_.await(lane_);
    return count;
  }

  // The host's work on the draws takes far longer than this pass, so it needs no splits.
  void draw(int side, int round, Draw* out) override {
    sendExponents(side);
    runPass(side, problem_.nodeTiles(side), 1, effort_.draw, DrawPass{round});
    forEach(host_.sides[side].nodes, WriteDraws{side, round, draws_});
    turn_.await(lane_);
    std::copy_n(draws_, host_.sides[side].nodes, out);
  }

  void summarise() override {
    const Workspace<T>& device = problem_.work;
    const size_t bytes = sizeof(T) * host_.sides[1].padded;
    sendPlan();
    send({{host_.shrink, device.shrink, bytes},
          {host_.fill, device.fill, bytes},
          {host_.potential, device.potential, bytes},
          toGpu(0, &Side::mass)});
    runPass(0, problem_.packed[0].tiles, problem_.splits[0], effort_.pass, SummaryPass());
    forEach(host_.sides[0].points, FinishSummaries());
    copy({{device.summaries, host_.summaries, sizeof(RowSummary) * host_.sides[0].padded}});
    turn_.await(lane_);
  }

  void differentiate(int side, double unit, double* out) override {
    sendPlan();
    runPass(side, problem_.packed[side].tiles, problem_.gradientSplits(side), effort_.gradient,
            GradientPass());
    forEach(host_.sides[side].points, FinishGradients{side, unit, out});
    turn_.await(lane_);
  }

 private:
  using Side = typename Workspace<T>::Side;

  int tileRows(int side) const { return kTile * problem_.packed[side].tiles; }
  double nanosOf(double effort) const { return effort / turn_.gpu().multiprocessors(); }

  template <class Value>
  ArrayCopy toGpu(int side, Value* Side::*array) const {
    return {host_.sides[side].*array, problem_.work.sides[side].*array,
            sizeof(Value) * host_.sides[side].padded};
  }

  template <class Value>
  ArrayCopy toHost(int side, Value* Side::*array) const {
    return {problem_.work.sides[side].*array, host_.sides[side].*array,
            sizeof(Value) * host_.sides[side].padded};
  }

  template <class Argument>
  void launch(void (*kernel)(Argument), int64_t blocks, int threads,
              const Argument& argument) const {
    require(
        launchKernel(kernel, static_cast<int>(blocks), threads, 0, lane_.stream, false, argument),
        "starting Sinkhorn");
  }

  // One kernel moves all the arrays, which starts sooner than a transfer for each.
  void copy(std::initializer_list<ArrayCopy> arrays) const {
    ArrayCopies copies{};
    size_t longest = 0;
    for (const ArrayCopy& array : arrays) {
      copies.arrays[copies.count++] = array;
      longest = greater(longest, array.bytes);
    }
    launch(copyArrays, copies.count * ceilDiv<size_t>(longest, sizeof(Fragment) * kNodeThreads),
           kNodeThreads, copies);
  }

  void send(std::initializer_list<ArrayCopy> arrays) {
    problem_.work.coldness = host_.coldness;
    copy(arrays);
  }

  void sendExponents(int side) {
    send({toGpu(side, &Side::base), toGpu(1 - side, &Side::base), toGpu(1 - side, &Side::offset)});
  }

  void sendPlan() {
    send({toGpu(0, &Side::base), toGpu(0, &Side::offset), toGpu(0, &Side::logMass),
          toGpu(1, &Side::base), toGpu(1, &Side::offset), toGpu(1, &Side::logMass)});
  }

  template <class Step>
  void forEach(int64_t count, const Step& step) const {
    launch(forEachIndex<T, Step>, ceilDiv<int64_t>(count, kNodeThreads), kNodeThreads,
           {problem_, count, step});
  }

  // A long pass comes in several launches, with a look at the caller between them.
  template <class Pass>
  void runPass(int side, int queryTiles, int splits, double effort, const Pass& pass) const {
    const int tiles = problem_.packed[1 - side].tiles;
    const int blocks = ceilDiv(queryTiles, Pass::kWarps) * splits;
    const double nanos = effort / lesser(blocks, turn_.gpu().multiprocessors());
    const auto atOnce =
        static_cast<int>(std::clamp<double>(tiles * kLaunchNanos / nanos, splits, tiles));
    for (int first = 0; first < tiles; first += atOnce) {
      if (first > 0) turn_.await(lane_);
      launch(forEachStrip<T, Pass>, blocks, Pass::kWarps * kWarp,
             {problem_, {side, splits, first, lesser(first + atOnce, tiles)}, queryTiles, pass});
    }
  }

  template <class Exponents, int warps>
  void sumStripsOf(int side) const {
    runPass(side, problem_.nodeTiles(side), problem_.splits[side], effort_.pass,
            LogSumPass<Exponents, warps>());
  }

  template <int parts, int warps>
  void sumProductStrips(int side) const {
    switch (problem_.steps) {
      case 1:
        return sumStripsOf<ProductExponents<parts, 1>, warps>(side);
      case 2:
        return sumStripsOf<ProductExponents<parts, 2>, warps>(side);
      case 3:
        return sumStripsOf<ProductExponents<parts, 3>, warps>(side);
      case 4:
        return sumStripsOf<ProductExponents<parts, 4>, warps>(side);
      default:
        return sumStripsOf<ProductExponents<parts, 0>, warps>(side);
    }
  }

  void sumStrips(int side) const {
    if (!problem_.usesProducts()) return sumStripsOf<DifferenceExponents<T>, kUsualWarps>(side);
    if constexpr (Arithmetic<T>::kIsFloat) {
      if (problem_.parts == 1) return sumProductStrips<1, kLeanWarps>(side);
      sumProductStrips<2, kUsualWarps>(side);
    }
  }

  const Gpu::Turn& turn_;
  const Lane& lane_;
  Workspace<T>& host_;
  GpuProblem<T>& problem_;
  Draw* draws_;
  Effort effort_;
};

template <class T>
void measureMemory(const SinkhornTask& task, WholeGpuPlan& plan) {
  Carver pinned(nullptr);
  Carver device(nullptr);
  const WholeGpuState<T> state(task, plan.splits, pinned, device);
  plan.pinnedBytes = pinned.bytes();
  plan.deviceBytes = device.bytes();
}

template <class T>
int solveIn(const Gpu::Turn& turn, const Context& context, const SinkhornTask& task,
            const WholeGpuMemory& memory) {
  Carver pinned(memory.pinned);
  Carver device(memory.device);
  const Gpu& gpu = turn.gpu();
  WholeGpuState<T> state(task, WholeGpuPlan(gpu, task).splits, pinned, device);
  WholeGpuPairs<T> pairs(turn, memory.lane, state);
  const double count = 1.0 * task.nodes(0) * task.nodes(1);
  return solveWith(pairs, context, state.host, task,
                   {WholeGpuPlan::iterationNanos(gpu, task) / count,
                    Effort(gpu, task).draw / gpu.multiprocessors() / count});
}

}  // namespace

WholeGpuPlan::WholeGpuPlan(const Gpu& gpu, const SinkhornTask& task) {
  for (int side = 0; side < 2; ++side) {
    const int blocks = ceilDiv(ceilDiv(task.samples[side].rows, kTile) + 1, logSumWarps(task));
    splits[side] =
        chooseSplits(blocks, gpu.multiprocessors(), ceilDiv(task.samples[1 - side].rows, kTile));
  }
  (task.precision == kFloat64 ? measureMemory<double> : measureMemory<float>)(task, *this);
}

double WholeGpuPlan::iterationNanos(const Gpu& gpu, const SinkhornTask& task) {
  // Launches and waits. Plain steps in floats follow each other without a wait.
  const double overhead = task.isFixed && task.precision != kFloat64 ? 25e3 : 80e3;
  return overhead + 2 * Effort(gpu, task).pass / gpu.multiprocessors();
}

int solveOnWholeGpu(const Gpu::Turn& turn, const Context& context, const SinkhornTask& task,
                    const WholeGpuMemory& memory) {
  return (task.precision == kFloat64 ? solveIn<double> : solveIn<float>)(turn, context, task,
                                                                         memory);
}

}  // namespace barrow
