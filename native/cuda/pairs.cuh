// Sinkhorn's passes over all pairs on the GPU. sinkhorn/iteration.h says what each does.
#pragma once

#include "sinkhorn/centring.h"
#include "tiles.cuh"

namespace barrow {

// A small problem's block stores the kernel, in shared memory as far as that goes. Other problems
// compute their costs anew in each pass, in linear memory.
template <class T>
class GpuPairs {
  static constexpr int kColumnsPerLane = 9;
  static constexpr int kMostStoredRows = 1024;

 public:
  // Takes its arrays from the carvers, and for the kernel what is left of `sharedBytes`. On the
  // host, without a team or memory, it only measures.
  BARROW_SHARED GpuPairs(GpuTeam* team, const SinkhornTask& task, Workspace<T>& work,
                         Carver& global, Carver& shared, size_t sharedBytes)
      : team_(team),
        task_(task),
        work_(work),
        tiles_(task, global, shared),
        stride_(roundUp(task.nodes(1), kWarp)),
        stores_(stride_ <= kColumnsPerLane * kWarp && task.nodes(0) <= kMostStoredRows) {
    if (!stores_) return;
    shared.take(partialSums_, kWarps * stride_);
    const size_t room = sharedBytes - lesser(sharedBytes, shared.bytes());
    sharedRows_ = lesser(static_cast<int>(room / (stride_ * sizeof(T))), task.nodes(0));
    shared.take(sharedKernel_, sharedRows_ * stride_);
    global.take(globalKernel_, task.nodes(0) * stride_);
  }

  __device__ void pack() {
    team_->forEach(task_.samples[0].dimension,
                   [&](int axis) { work_.centre[axis] = centreOn(task_, axis); });
    for (int side = 0; side < 2; ++side) {
      const Sample& sample = task_.samples[side];
      team_->forEach(sample.rows, [&](int row) {
        PointSize size;
        for (int axis = 0; axis < sample.dimension; ++axis) {
          size.add(sample.coordinate(row, axis), work_.centre[axis], work_.inverseScale);
        }
        work_.sides[side].size[row] = size.at<T>(task_.order);
      });
    }
    tiles_.pack(*team_, work_);
  }
  __device__ int stepsAtOnce() const { return 16; }
  __device__ bool stores() const { return stores_; }
  __device__ void logSums(int side) { reduce(side, LogSum{work_.sides[side].sums}); }
  __device__ void summarise() { reduce(0, Summarise{&work_}); }

  __device__ void scale(bool rebuild) {
    if (rebuild) {
      reduce(0, LogSum{work_.peak});
      team_->forEach(work_.sides[0].nodes,
                     [&](int i) { work_.peak[i] = static_cast<T>(work_.peak[i]); });
      reduce(0, Store{this});
    }
    const int lane = threadIdx.x % kWarp;
    T scaling[kColumnsPerLane];
    T sums[kColumnsPerLane] = {};
    BARROW_UNROLL
    for (int k = 0; k < kColumnsPerLane; ++k) {
      scaling[k] = k * kWarp < stride_ ? work_.scaling[k * kWarp + lane] : 0;
    }
    for (int row = threadIdx.x / kWarp; row < work_.sides[0].nodes; row += kWarps) {
      const T* stored = kernelRow(row) + lane;
      T entries[kColumnsPerLane];
      T total = 0;
      BARROW_UNROLL
      for (int k = 0; k < kColumnsPerLane; ++k) {
        entries[k] = k * kWarp < stride_ ? stored[k * kWarp] : 0;
        total += entries[k] * scaling[k];
      }
      total = acrossLanes(total, Add());
      if (lane == 0) work_.sides[0].sums[row] = total;
      const T factor = static_cast<T>(work_.sides[0].mass[row]) / total;
      BARROW_UNROLL
      for (int k = 0; k < kColumnsPerLane; ++k) sums[k] += entries[k] * factor;
    }
    BARROW_UNROLL
    for (int k = 0; k < kColumnsPerLane; ++k) {
      if (k * kWarp < stride_)
        partialSums_[threadIdx.x / kWarp * stride_ + k * kWarp + lane] = sums[k];
    }
    __syncthreads();
    team_->forEach(work_.sides[1].nodes, [&](int j) {
      double total = 0;
      for (int warp = 0; warp < kWarps; ++warp) total += partialSums_[warp * stride_ + j];
      work_.sides[1].sums[j] = total;
    });
  }

  // A warp takes a query. Its lanes first weigh a target each, and then sum an axis each.
  __device__ void differentiate(int side, double unit, double* out) {
    const PackedPoints<T>& packed = tiles_.packed();
    const int dimension = task_.samples[0].dimension;
    const int lane = threadIdx.x % kWarp;
    for (int query = team_->rank() / kWarp; query < work_.sides[side].points;
         query += team_->size() / kWarp) {
      double* gradient = out + static_cast<size_t>(query) * dimension;
      for (int axis = lane; axis < dimension; axis += kWarp) gradient[axis] = 0;
      for (int first = 0; first < work_.sides[1 - side].points; first += kWarp) {
        const T weight = gradientWeight(side, query, first + lane);
        for (int axis = lane; axis < roundUp(dimension, kWarp); axis += kWarp) {
          const int read = lesser(axis, dimension - 1);
          const T own = packed.point(side, query)[read];
          T pull = 0;
          for (int k = 0; k < kWarp; ++k) {
            pull +=
                __shfl_sync(kAllLanes, weight, k) * (own - packed.point(1 - side, first + k)[read]);
          }
          if (axis < dimension) gradient[axis] += unit * pull;
        }
      }
    }
    team_->sync();
  }

 private:
  // As on the CPU, an entry far below its row's `level` counts as 0.
  __device__ static T expAbove(T level, T exponent) {
    return exponent - level > -Arithmetic<T>::kCutoff ? quickExp(exponent) : 0;
  }

  // What a lane holds of one query in one tile. Exponents lack the query's own offset.
  struct Held {
    int query;
    int firstTarget;
    const T (&costs)[kHeld];
    T exponents[kHeld];
  };

  // Each of these folds a query's tiles with add(), and then the query's four lanes with finish().
  struct LogSum {
    double* out;
    T peak = std::numeric_limits<T>::lowest();
    T sum = 0;

    __device__ void add(const Held& held) {
      T highest = peak;
      for (const T exponent : held.exponents) highest = greater(highest, exponent);
      sum *= quickExp(peak - highest);
      peak = highest;
      for (const T exponent : held.exponents) sum += quickExp(exponent - peak);
    }

    __device__ void finish(int query, bool writes) const {
      const T highest = acrossLanes<4>(peak, Largest());
      const T total = acrossLanes<4>(sum * quickExp(peak - highest), Add());
      if (writes) out[query] = highest + std::log(static_cast<double>(total));
    }
  };

  struct Store {
    const GpuPairs* pairs;

    __device__ void add(const Held& held) const {
      const auto peak = static_cast<T>(pairs->work_.peak[held.query]);
      T* row = pairs->kernelRow(held.query);
      BARROW_UNROLL
      for (int k = 0; k < kHeld; ++k) {
        const int target = held.firstTarget + heldTarget(k);
        const T exponent = held.exponents[k] - peak;
        if (target >= pairs->stride_) continue;
        row[target] = expAbove(0, exponent);
      }
    }

    __device__ void finish(int /*query*/, bool /*writes*/) const {}
  };

  struct Summarise {
    const Workspace<T>* work;
    RowSummary sums = {0, 0, 0, 0, 0, HUGE_VAL};

    __device__ void add(const Held& held) {
      const T offset = work->sides[0].offset[held.query];
      const auto level = static_cast<T>(work->sides[0].logMass[held.query]);
      BARROW_UNROLL
      for (int k = 0; k < kHeld; ++k) {
        const int target = held.firstTarget + heldTarget(k);
        if (target >= work->sides[1].points) continue;
        const double cost = held.costs[k];
        const double entry = expAbove(level, held.exponents[k] + offset);
        sums.mass += entry;
        sums.cost += entry * cost;
        sums.shrunkMass += entry * work->shrink[target];
        sums.shrunkCost += entry * work->shrink[target] * cost;
        sums.fillCost += work->fill[target] * cost;
        sums.leastSlack = lesser(sums.leastSlack, cost - work->potential[target]);
      }
    }

    __device__ void finish(int query, bool writes) const {
      const auto total = [](double part) { return acrossLanes<4>(part, Add()); };
      const RowSummary all = {total(sums.mass),       total(sums.cost),
                              total(sums.shrunkMass), total(sums.shrunkCost),
                              total(sums.fillCost),   -acrossLanes<4>(-sums.leastSlack, Largest())};
      if (writes) work->summaries[query] = all;
    }
  };

  __device__ T* kernelRow(int row) const {
    return (row < sharedRows_ ? sharedKernel_ : globalKernel_) + row * stride_;
  }

  struct Exponents {
    const T* queryBases;
    const T* targetBases;
    const T* targetOffsets;
    T coldness;

    __device__ T operator()(int query, int target, T cost) const {
      return Arithmetic<T>::surplus(queryBases[query], targetBases[target], cost) * coldness +
             targetOffsets[target];
    }
  };

  __device__ Exponents exponents(int side) const {
    const auto& other = work_.sides[1 - side];
    return {work_.sides[side].base, other.base, other.offset, static_cast<T>(work_.coldness)};
  }

  template <class Fold>
  BARROW_DEVICE_STEP void reduce(int side, const Fold& start) {
    // Copies can stay in registers across the barriers.
    const CostTiles<T> tiles = tiles_;
    const Exponents exponentOf = exponents(side);
    static_assert(Workspace<T>::kPadding % kTileTargets == 0);
    const int queries = work_.sides[side].nodes;
    for (int first = team_->block() * kTileQueries; first < queries;
         first += team_->blocks() * kTileQueries) {
      Fold folds[2] = {start, start};
      for (int target = 0; target < work_.sides[1 - side].nodes; target += kTileTargets) {
        T costs[2][kHeld];
        tiles.compute(side, first, target, costs);
        BARROW_UNROLL
        for (int half = 0; half < 2; ++half) {
          Held held{first + CostTiles<T>::heldQuery(half), target, costs[half]};
          if (held.query >= queries) continue;
          BARROW_UNROLL
          for (int k = 0; k < kHeld; ++k) {
            held.exponents[k] = exponentOf(held.query, target + heldTarget(k), held.costs[k]);
          }
          folds[half].add(held);
        }
      }
      BARROW_UNROLL
      for (int half = 0; half < 2; ++half) {
        const int query = first + CostTiles<T>::heldQuery(half);
        folds[half].finish(query, query < queries && threadIdx.x % 4 == 0);
      }
    }
    team_->sync();
  }

  __device__ T gradientWeight(int side, int query, int target) const {
    if (target >= work_.sides[1 - side].points) return 0;
    const T* own = tiles_.packed().point(side, query);
    const T* other = tiles_.packed().point(1 - side, target);
    T squares = 0;
    for (int axis = 0; axis < task_.samples[0].dimension; ++axis) {
      squares += (own[axis] - other[axis]) * (own[axis] - other[axis]);
    }
    const T cost = tiles_.costOfSquares(squares);
    const auto& queries = work_.sides[side];
    return expAbove(static_cast<T>(queries.logMass[query]),
                    exponents(side)(query, target, cost) + queries.offset[query]) *
           gradientFactor(cost, static_cast<T>(task_.order));
  }

  GpuTeam* team_;
  const SinkhornTask& task_;
  Workspace<T>& work_;
  CostTiles<T> tiles_;
  int stride_;
  bool stores_;
  int sharedRows_ = 0;
  T* partialSums_ = nullptr;
  T* sharedKernel_ = nullptr;
  T* globalKernel_ = nullptr;
};

}  // namespace barrow
