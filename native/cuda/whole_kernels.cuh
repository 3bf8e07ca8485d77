// The kernels with which the whole GPU works on one problem.
#pragma once

#include "draws.cuh"
#include "log_sums.cuh"
#include "packing.cuh"
#include "plan_passes.cuh"
#include "sinkhorn/iteration.h"

namespace barrow {

// A multiprocessor runs one block of a pass, whose warps read the same targets at about the same
// time. It has as many warps as the pass leaves registers for.
constexpr int kLeanWarps = 16;
constexpr int kUsualWarps = 12;
constexpr int kHeavyWarps = 8;
constexpr int kNodeThreads = 128;

template <class T, class Pass>
struct StripLaunch {
  GpuProblem<T> problem;
  PassRange range;
  int queryTiles;
  Pass pass;
};

template <class T, class Pass>
__global__ void __launch_bounds__(Pass::kWarps* kWarp, 1)
    forEachStrip(const __grid_constant__ StripLaunch<T, Pass> launch) {
  const int groups = ceilDiv(launch.queryTiles, Pass::kWarps);
  const auto block = static_cast<int>(blockIdx.x);
  // After a shuffle the compiler knows that a warp's lanes agree, and keeps one loop counter for
  // all.
  const int tile = block % groups * Pass::kWarps + __shfl_sync(kAllLanes, warpIndex(), 0);
  if (tile < launch.queryTiles)
    launch.pass(launch.problem, launch.range.strip(tile, block / groups));
}

template <class Exponents, int warps>
struct LogSumPass {
  static constexpr int kWarps = warps;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, const Strip& strip) const {
    sumStrip<Exponents>(problem, strip);
  }
};

struct DrawPass {
  static constexpr int kWarps = kHeavyWarps;
  int round;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, const Strip& strip) const {
    rankStrip(problem, strip, round);
  }
};

struct SummaryPass {
  static constexpr int kWarps = kHeavyWarps;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, const Strip& strip) const {
    summariseStrip(problem, strip);
  }
};

struct GradientPass {
  static constexpr int kWarps = kHeavyWarps;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, const Strip& strip) const {
    differentiateStrip(problem, strip);
  }
};

template <class T, class Step>
struct IndexLaunch {
  GpuProblem<T> problem;
  int64_t count;
  Step step;
};

template <class T, class Step>
__global__ void __launch_bounds__(kNodeThreads)
    forEachIndex(const __grid_constant__ IndexLaunch<T, Step> launch) {
  const int64_t index = int64_t{kNodeThreads} * blockIdx.x + threadIdx.x;
  if (index < launch.count) launch.step(launch.problem, index);
}

struct FindCentre {
  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int axis) const {
    problem.work.centre[axis] = centreOn(problem.task, axis);
  }
};

struct PackTiles {
  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int64_t thread) const {
    packTile(problem, static_cast<int>(thread / kWarp));
  }
};

struct SetBiases {
  int side;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int target) const {
    setBias(problem, side, target);
  }
};

struct WriteLogSums {
  int side;
  double* out;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int node) const {
    out[node] = logSumOf(problem, side, node);
  }
};

struct WriteDraws {
  int side;
  int round;
  Draw* out;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int node) const {
    out[node] = drawOf(problem, side, round, node);
  }
};

// Half a plain step: it shifts a side by the sums just taken, and readies it to be the targets.
struct Balance {
  int side;
  bool hasSums;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int node) const {
    const auto& own = problem.work.sides[side];
    if (node < own.nodes) {
      if (hasSums) {
        const double sum = logSumOf(problem, side, node);
        own.shift[node] =
            side == 0 ? -sum : own.shift[node] + columnStep(own.mass[node], sum, own.shift[node]);
      }
      own.offset[node] = offsetOf<T>(own, node);
    }
    if (problem.usesProducts() && node < kTile * problem.packed[side].tiles) {
      setBias(problem, side, node);
    }
  }
};

struct FinishSummaries {
  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int row) const {
    finishSummary(problem, row);
  }
};

struct FinishGradients {
  int side;
  double unit;
  double* out;

  template <class T>
  __device__ void operator()(const GpuProblem<T>& problem, int point) const {
    finishGradient(problem, side, point, unit, out);
  }
};

// Between pinned memory and the GPU's. Arrays are whole multiples of a Fragment.
struct ArrayCopy {
  const void* from;
  void* to;
  size_t bytes;
};

struct ArrayCopies {
  ArrayCopy arrays[8];
  int count;
};

static __global__ void __launch_bounds__(kNodeThreads)
    copyArrays(const __grid_constant__ ArrayCopies copies) {
  const ArrayCopy& array = copies.arrays[blockIdx.x % copies.count];
  const size_t index = size_t{kNodeThreads} * (blockIdx.x / copies.count) + threadIdx.x;
  if (index < array.bytes / sizeof(Fragment)) {
    static_cast<Fragment*>(array.to)[index] = static_cast<const Fragment*>(array.from)[index];
  }
}

}  // namespace barrow
