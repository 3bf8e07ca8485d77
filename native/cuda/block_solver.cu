#include <new>

#include "block_solver.cuh"
#include "effort.cuh"
#include "log_sums.cuh"
#include "packing.cuh"
#include "plan_passes.cuh"
#include "sinkhorn/solver.h"
#include "stored_kernel.cuh"

namespace barrow {
namespace {

// The work on vectors in one iteration, whatever their length.
constexpr float kVectorNanos = 15e3;
// A look at the host takes as long as a small problem's iteration, so it is rare.
constexpr float kNanosBetweenPolls = 1e6;
// Watchdogs allow two seconds or more, and the estimates may be some times too low.
constexpr float kWatchdogNanos = 4e8;

// The block's first thread keeps this. It counts estimated time, so that a solve repeats exactly.
struct BlockClock {
  Signals* signals;
  float passNanos;
  float nanosLeft;
  float nanosSincePoll;
};

// The start of a block's shared memory. Threads keep nothing of their own between two steps, since
// their stacks would not fit the cache that a stored kernel leaves.
struct BlockHeader {
  BlockScratch scratch;
  BlockClock clock;
};

// What follows the header. Without memory it only measures.
template <class T>
struct BlockState {
  BARROW_SHARED BlockState(const BlockJob& job, int warps, size_t mostSharedBytes, Carver& shared,
                           Carver& global)
      : problem(job.task, job.splits, job.areVectorsShared ? shared : global, global),
        kernel(job.task, warps, shared, mostSharedBytes, global) {}

  // A carver for the rest of shared memory, and the place of this state.
  BARROW_SHARED static Carver carve(char* memory, BlockState*& state) {
    Carver shared(memory);
    BlockHeader* header = nullptr;
    shared.take(header, 1);
    shared.take(state, 1);
    return shared;
  }

  GpuProblem<T> problem;
  StoredKernel<T> kernel;
};

__device__ BlockClock& blockClock() {
  return reinterpret_cast<BlockHeader*>(sharedMemory())->clock;
}

__device__ void spend(float nanos) {
  if (threadIdx.x != 0) return;
  blockClock().nanosLeft -= nanos;
  blockClock().nanosSincePoll += nanos;
}

class BlockTeam : public GpuTeam<BlockThreads> {
 public:
  __device__ void exponentiate(double* values, int count) const {
    forEach(count, [&](int i) { values[i] = std::exp(greater(-700.0, lesser(values[i], 700.0))); });
  }

  __device__ void takeLogs(double* values, int count) const {
    forEach(count, [&](int i) { values[i] = std::log(values[i]); });
  }

  __device__ static bool keepsGoing(double progress) {
    spend(kVectorNanos);
    bool stops = false;
    if (threadIdx.x == 0) {
      BlockClock& clock = blockClock();
      if (clock.nanosSincePoll > kNanosBetweenPolls) {
        volatile Signals* signals = clock.signals;
        if (gridDim.x == 1) signals->progress = static_cast<float>(progress);
        // A stop holds: the next call finds the poll still due.
        stops = signals->cancel != 0;
        if (!stops) clock.nanosSincePoll = 0;
      }
      stops = stops || clock.nanosLeft < 0;
    }
    return __syncthreads_or(stops) == 0;
  }
};

// sinkhorn/iteration.h says what each pass does.
template <class T>
class BlockPairs {
 public:
  __device__ static BlockState<T>& state() {
    constexpr size_t kOffset = Carver::padded(sizeof(BlockHeader));
    return *reinterpret_cast<BlockState<T>*>(sharedMemory() + kOffset);
  }

  BARROW_DEVICE_STEP static void pack() {
    const GpuProblem<T>& problem = state().problem;
    BlockTeam().forEach(problem.dimension(), [&](int axis) {
      problem.work.centre[axis] = centreOn(problem.task, axis);
    });
    const int tiles = problem.packed[0].tiles + problem.packed[1].tiles;
    for (int tile = warpIndex(); tile < tiles; tile += warpCount()) packTile(problem, tile);
    __syncthreads();
  }

  BARROW_DEVICE_STEP static void logSums(int side) {
    const GpuProblem<T>& problem = state().problem;
    const auto sumAll = [&]<class Exponents>() {
      forEachStrip(side, problem.nodeTiles(side), problem.splits[side],
                   [&](const Strip& strip) { sumStrip<Exponents>(problem, strip); });
    };
    if (!problem.usesProducts()) {
      sumAll.template operator()<DifferenceExponents<T>>();
    } else if constexpr (Arithmetic<T>::kIsFloat) {
      BlockTeam().forEach(kTile * problem.packed[1 - side].tiles,
                          [&](int target) { setBias(problem, 1 - side, target); });
      if (problem.parts == 1) {
        sumAll.template operator()<ProductExponents<1, 0>>();
      } else {
        sumAll.template operator()<ProductExponents<2, 0>>();
      }
    }
    const auto& queries = problem.work.sides[side];
    BlockTeam().forEach(queries.nodes,
                        [&](int i) { queries.sums[i] = logSumOf(problem, side, i); });
  }

  __device__ static bool stores() { return state().kernel.isUsed(); }

  __device__ static void scale(bool rebuild) {
    if (rebuild) fillKernel();
    rescale(0);
  }

  BARROW_DEVICE_STEP static int rescale(int most) {
    const int taken = state().kernel.scale(state().problem.work, most);
    constexpr float kNanosPerStoredRow = 10;
    spend(kNanosPerStoredRow *
          static_cast<float>((taken + 1) * state().problem.work.sides[0].nodes));
    return taken;
  }

  // Streamed steps come one at a time anyway, and so many stored ones take under a millisecond.
  __device__ static int stepsAtOnce() { return 64; }

  BARROW_DEVICE_STEP static void summarise() {
    const GpuProblem<T>& problem = state().problem;
    forEachStrip(0, problem.packed[0].tiles, problem.splits[0],
                 [&](const Strip& strip) { summariseStrip(problem, strip); });
    BlockTeam().forEach(problem.work.sides[0].points, [&](int i) { finishSummary(problem, i); });
  }

  BARROW_DEVICE_STEP static void differentiate(int side, double unit, double* out) {
    const GpuProblem<T>& problem = state().problem;
    forEachStrip(side, problem.packed[side].tiles, problem.gradientSplits(side),
                 [&](const Strip& strip) { differentiateStrip(problem, strip); });
    BlockTeam().forEach(problem.work.sides[side].points,
                        [&](int i) { finishGradient(problem, side, i, unit, out); });
  }

 private:
  template <class Body>
  __device__ static void forEachStrip(int side, int queryTiles, int splits, const Body& body) {
    const PassRange range{side, splits, 0, state().problem.packed[1 - side].tiles};
    for (int strip = warpIndex(); strip < queryTiles * splits; strip += warpCount()) {
      body(range.strip(strip % queryTiles, strip / queryTiles));
    }
    if (threadIdx.x == 0) spend(blockClock().passNanos);
    __syncthreads();
  }

  BARROW_DEVICE_STEP static void fillKernel() {
    const GpuProblem<T>& problem = state().problem;
    forEachStrip(0, problem.packed[0].tiles, problem.splits[0],
                 [&](const Strip& strip) { state().kernel.storeExponents(problem, strip); });
    state().kernel.exponentiate(problem.work);
    __syncthreads();
  }
};

struct BlockArguments {
  const BlockJob* jobs;
  int* statuses;
  size_t mostSharedBytes;
  Signals* signals;
  float mostNanos;
};

template <class T>
BARROW_DEVICE_STEP void setUpBlock(const BlockArguments& arguments) {
  const BlockJob job = arguments.jobs[blockIdx.x];
  BlockState<T>* state = nullptr;
  Carver shared = BlockState<T>::carve(sharedMemory(), state);
  Carver global(job.workspace);
  new (state) BlockState<T>(job, warpCount(), arguments.mostSharedBytes, shared, global);
  // Even a solve without iterations makes some passes, so a large one first asks whether to start.
  blockClock() = {arguments.signals, job.passNanos, arguments.mostNanos, 8 * job.passNanos};
}

template <class T>
__global__ void __launch_bounds__(kMostThreads<T>, 1)
    solveInBlocks(const __grid_constant__ BlockArguments arguments) {
  if (threadIdx.x == 0) setUpBlock<T>(arguments);
  __syncthreads();
  BlockTeam team;
  BlockPairs<T> pairs;
  GpuProblem<T>& problem = BlockPairs<T>::state().problem;
  using Solver = SinkhornSolver<T, BlockTeam, BlockPairs<T>>;
  const int status = BlockTeam::keepsGoing(0)
                         ? Solver(team, pairs, problem.work, problem.task).solve()
                         : kCancelled;
  if (threadIdx.x != 0) return;
  const bool isOverdue = status == kCancelled && blockClock().nanosLeft < 0;
  arguments.statuses[blockIdx.x] = isOverdue ? kNeedsWholeGpu : status;
}

template <class T>
void measure(const Gpu& gpu, BlockPlan& plan) {
  const auto& samples = plan.job.task.samples;
  // Small problems get small blocks, of which a multiprocessor runs several.
  const int rows = greater(samples[0].rows, samples[1].rows);
  plan.threads = rows <= 64 ? 128 : rows <= 128 && Arithmetic<T>::kIsFloat ? 256 : kMostThreads<T>;
  for (int side = 0; side < 2; ++side) {
    plan.job.splits[side] = chooseSplits(ceilDiv(samples[side].rows, kTile), plan.threads / kWarp,
                                         ceilDiv(samples[1 - side].rows, kTile));
  }
  Carver vectors(nullptr);
  const Workspace<T> work(plan.job.task, vectors);
  // A stored kernel, or else the cache for the tiles, needs the other half.
  plan.job.areVectorsShared = vectors.bytes() <= gpu.mostSharedBytes() / 2;
  BlockState<T>* unused = nullptr;
  Carver shared = BlockState<T>::carve(nullptr, unused);
  Carver global(nullptr);
  const BlockState<T> state(plan.job, plan.threads / kWarp, gpu.mostSharedBytes(), shared, global);
  plan.sharedBytes = shared.bytes();
  plan.workspaceBytes = global.bytes();
}

}  // namespace

BlockPlan::BlockPlan(const Gpu& gpu, const SinkhornTask& task)
    : job{task, {}, static_cast<float>(Effort(gpu, task).pass)} {
  (task.precision == kFloat64 ? measure<double> : measure<float>)(gpu, *this);
}

// A stored kernel is filled about every fourth iteration while the solver cools.
double BlockPlan::iterationNanos(const Gpu& gpu, const SinkhornTask& task) {
  return kVectorNanos + Effort(gpu, task).pass * (StoredKernel<float>::fits(task) ? 0.25 : 2);
}

void prepareBlockSolver(Gpu& gpu) {
  for (const auto kernel : {solveInBlocks<float>, solveInBlocks<double>}) {
    gpu.budgetStackOf(kernel);
    require(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 static_cast<int>(gpu.mostSharedBytes())),
            "loading a kernel");
  }
}

void startBlocks(const Gpu& gpu, cudaStream_t stream, const BlockLaunch& launch) {
  const BlockArguments arguments{launch.jobs, launch.statuses, gpu.mostSharedBytes(), gpu.signals(),
                                 gpu.hasWatchdog() ? kWatchdogNanos : HUGE_VALF};
  require(launchKernel(launch.isDouble ? solveInBlocks<double> : solveInBlocks<float>, launch.count,
                       launch.threads, launch.sharedBytes, stream, false, arguments),
          "starting Sinkhorn");
}

}  // namespace barrow
