// Costs between points on the GPU, a tile at a time.
#pragma once

#include "geometry/power.h"
#include "sinkhorn/workspace.h"
#include "team.cuh"

namespace barrow {

// Each warp takes 16 queries of a tile. In the tensor cores' layout a lane then holds two queries,
// 8 apart, against kHeld targets.
constexpr int kTileQueries = 16 * kWarps;
constexpr int kTileTargets = 64;
constexpr int kHeld = kTileTargets / 4;

// The place in a tile of a lane's `held`th target.
__device__ inline int heldTarget(int held) { return held / 2 * 8 + threadIdx.x % 4 * 2 + held % 2; }

// Rounds to the 11 significant bits that tensor cores read.
__device__ inline float toTensorFloat(float value) {
  return __uint_as_float((__float_as_uint(value) + 0x1000U) & ~0x1fffU);
}

// Both samples centred, scaled and padded with zeros to whole tiles.
template <class T>
struct PackedPoints {
  static constexpr int kMostAxesAtOnce = 256 / sizeof(T);

  BARROW_SHARED PackedPoints(const SinkhornTask& task, Carver& carver)
      : axes(roundUp(task.samples[0].dimension, 8)),
        axesAtOnce(lesser(axes, int{kMostAxesAtOnce})),
        // This padding puts the rows that a warp reads together into different banks.
        sharedStride(axesAtOnce + 16 / static_cast<int>(sizeof(T))) {
    for (int side = 0; side < 2; ++side) {
      rows[side] = roundUp(task.nodes(side), kTileQueries);
      carver.take(points[side], static_cast<size_t>(rows[side]) * axes);
      carver.take(norms[side], rows[side]);
    }
  }

  BARROW_SHARED T* point(int side, int row) const {
    return points[side] + static_cast<size_t>(row) * axes;
  }

  int axes;
  int axesAtOnce;
  int sharedStride;
  int rows[2];
  T* points[2];
  T* norms[2];
};

template <class T>
class CostTiles {
 public:
  BARROW_SHARED CostTiles(const SinkhornTask& task, Carver& global, Carver& shared)
      : task_(task),
        order_(static_cast<T>(task.order)),
        usesProducts_(task.usesProducts()),
        packed_(task, global) {
    shared.take(queries_, kTileQueries * packed_.sharedStride);
    shared.take(targets_, kTileTargets * packed_.sharedStride);
  }

  __device__ const PackedPoints<T>& packed() const { return packed_; }

  __device__ void pack(const GpuTeam& team, const Workspace<T>& work) const {
    const double limit = Arithmetic<T>::coordinateLimit(task_.samples[0].dimension);
    const bool isRounded = usesProducts_ && task_.precision == kTensorFloat32;
    for (int side = 0; side < 2; ++side) {
      const Sample& sample = task_.samples[side];
      for (int row = team.rank() / kWarp; row < packed_.rows[side]; row += team.size() / kWarp) {
        T squares = 0;
        for (int axis = threadIdx.x % kWarp; axis < packed_.axes; axis += kWarp) {
          const bool isReal = row < sample.rows && axis < sample.dimension;
          const double scaled =
              isReal ? (sample.coordinate(row, axis) - work.centre[axis]) * work.inverseScale : 0;
          auto value = static_cast<T>(greater(-limit, lesser(scaled, limit)));
          if (isRounded) value = toTensorFloat(static_cast<float>(value));
          packed_.point(side, row)[axis] = value;
          squares += value * value;
        }
        squares = acrossLanes(squares, Add());
        if (threadIdx.x % kWarp == 0) packed_.norms[side][row] = squares;
      }
    }
    team.sync();
  }

  __device__ T costOfSquares(T squares) const {
    const T cost = order_ == 2   ? squares
                   : order_ == 1 ? std::sqrt(squares)
                                 : power(squares, order_ / 2);
    return lesser(cost, T{Arithmetic<T>::kCeiling});
  }

  __device__ static int heldQuery(int half) {
    return threadIdx.x / kWarp * 16 + threadIdx.x % kWarp / 4 + 8 * half;
  }

  // The whole block calls this, for the targets of one run of queries in order from the first.
  __device__ void compute(int side, int firstQuery, int firstTarget, T (&costs)[2][kHeld]) const {
    for (auto& half : costs) {
      for (T& cost : half) cost = 0;
    }
    for (int axis = 0; axis < packed_.axes; axis += packed_.axesAtOnce) {
      const int count = lesser(packed_.axesAtOnce, packed_.axes - axis);
      __syncthreads();
      if (firstTarget == 0 || packed_.axes > packed_.axesAtOnce) {
        stage(packed_.point(side, firstQuery) + axis, kTileQueries, count, queries_);
      }
      stage(packed_.point(1 - side, firstTarget) + axis, kTileTargets, count, targets_);
      __syncthreads();
      if (usesProducts_) {
        addProducts(count, costs);
      } else {
        addSquaredDifferences(count, costs);
      }
    }
    finish(side, firstQuery, firstTarget, costs);
  }

 private:
  BARROW_DEVICE_STEP static T power(T base, T exponent) { return powerOf(base, exponent); }

  struct alignas(16) Quad {
    T values[16 / sizeof(T)];
  };

  __device__ void stage(const T* from, int rows, int count, T* to) const {
    constexpr int kEach = 16 / sizeof(T);
    const int quads = count / kEach;
    for (int i = threadIdx.x; i < rows * quads; i += kThreads) {
      const int row = i / quads;
      const int axis = i % quads * kEach;
      *reinterpret_cast<Quad*>(to + row * packed_.sharedStride + axis) =
          *reinterpret_cast<const Quad*>(from + static_cast<size_t>(row) * packed_.axes + axis);
    }
  }

  __device__ void addSquaredDifferences(int count, T (&sums)[2][kHeld]) const {
    const int stride = packed_.sharedStride;
    for (int axis = 0; axis < count; ++axis) {
      const T own[2] = {queries_[heldQuery(0) * stride + axis],
                        queries_[heldQuery(1) * stride + axis]};
      BARROW_UNROLL
      for (int held = 0; held < kHeld; ++held) {
        const T other = targets_[heldTarget(held) * stride + axis];
        BARROW_UNROLL
        for (int half = 0; half < 2; ++half) {
          sums[half][held] += (own[half] - other) * (own[half] - other);
        }
      }
    }
  }

  template <int count>
  struct Split {
    __device__ explicit Split(const float (&values)[count]) {
      for (int i = 0; i < count; ++i) {
        high[i] = toTensorFloat(values[i]);
        low[i] = toTensorFloat(values[i] - high[i]);
      }
    }
    float high[count];
    float low[count];
  };

  // Three products of halves give about the accuracy of one product of floats.
  __device__ void addProducts(int count, T (&sums)[2][kHeld]) const {
    if constexpr (Arithmetic<T>::kIsFloat) {
      const int stride = packed_.sharedStride;
      const bool isExact = task_.precision == kFloat32;
      for (int axis = threadIdx.x % 4; axis < count; axis += 8) {
        const float* upper = queries_ + heldQuery(0) * stride + axis;
        const float* lower = queries_ + heldQuery(1) * stride + axis;
        const Split<4> a({upper[0], lower[0], upper[4], lower[4]});
        BARROW_UNROLL
        for (int held = 0; held < kHeld; held += 2) {
          const float* target = targets_ + (held * 4 + threadIdx.x % kWarp / 4) * stride + axis;
          const Split<2> b({target[0], target[4]});
          if (isExact) {
            multiplyTensorFloats(&sums[0][held], &sums[1][held], a.low, b.high);
            multiplyTensorFloats(&sums[0][held], &sums[1][held], a.high, b.low);
          }
          multiplyTensorFloats(&sums[0][held], &sums[1][held], a.high, b.high);
        }
      }
    }
  }

  // A dummy takes mass for free, but never from the other dummy.
  __device__ void finish(int side, int firstQuery, int firstTarget, T (&costs)[2][kHeld]) const {
    const int dummyTarget = task_.samples[1 - side].rows;
    const T* targetNorms = packed_.norms[1 - side];
    BARROW_UNROLL
    for (int half = 0; half < 2; ++half) {
      const int query = firstQuery + heldQuery(half);
      const T queryNorm = packed_.norms[side][query];
      const bool isDummyQuery = query == task_.samples[side].rows;
      BARROW_UNROLL
      for (int held = 0; held < kHeld; ++held) {
        const int target = firstTarget + heldTarget(held);
        T squares = costs[half][held];
        if (usesProducts_) squares = queryNorm + targetNorms[target] - 2 * squares;
        const bool isDummyTarget = target == dummyTarget;
        costs[half][held] = isDummyQuery && isDummyTarget   ? T{Arithmetic<T>::kCeiling}
                            : isDummyQuery || isDummyTarget ? 0
                                                            : costOfSquares(greater(squares, T{0}));
      }
    }
  }

  const SinkhornTask& task_;
  T order_;
  bool usesProducts_;
  PackedPoints<T> packed_;
  T* queries_;
  T* targets_;
};

}  // namespace barrow
