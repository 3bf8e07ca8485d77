// Products, costs and exponents between a tile of queries and a tile of targets.
//
// Warps read their operands through the first-level cache, in the order in which lanes need them.
// So they never wait for each other, and one's products overlap another's exponentials.
#pragma once

#include <numbers>

#include "geometry/power.h"
#include "problem.cuh"

namespace barrow {

// Floats count exponents in bits, which the hardware raises in one instruction.
template <class T>
constexpr T kUnitsPerNat = Arithmetic<T>::kIsFloat ? std::numbers::log2e_v<T> : 1;

__device__ inline float expOfUnits(float exponent) { return quickExp2(exponent); }
__device__ inline double expOfUnits(double exponent) { return std::exp(exponent); }

// As on the CPU, an entry far below its row's `level` counts as 0.
template <class T>
__device__ T expAbove(T level, T exponent) {
  return exponent - level > -Arithmetic<T>::kCutoff ? expOfUnits(exponent * kUnitsPerNat<T>) : 0;
}

// Products of the points' halves, on the tensor cores. With `heldSteps` equal to the problem's
// steps the queries stay in registers. With 0 they are read anew, and any dimension will do.
template <int parts, int heldSteps>
class ProductTiles {
  using Operand = Fragment[parts][2];
  static constexpr int kStepFragments = 2 * parts * kWarp;

 public:
  __device__ ProductTiles(const GpuProblem<float>& problem, int side, int queryTile)
      : queries_(problem.halvesOf(side, queryTile)),
        targets_(problem.halvesOf(1 - side, 0)),
        steps_(heldSteps > 0 ? heldSteps : problem.steps) {
    BARROW_UNROLL
    for (int step = 0; step < heldSteps; ++step) load(queries_, step, held_[step]);
  }

  __device__ void compute(int targetTile, Held<float>& products) const {
    const Fragment* targets = targets_ + size_t{kStepFragments} * steps_ * targetTile;
    // By pair of queries, and by target among four.
    float sums[2][4][4] = {};
    if constexpr (heldSteps > 0) {
      BARROW_UNROLL
      for (int step = 0; step < heldSteps; ++step) addStep(held_[step], targets, step, sums);
    } else {
      for (int step = 0; step < steps_; ++step) {
        Operand queries;
        load(queries_, step, queries);
        addStep(queries, targets, step, sums);
      }
    }
    BARROW_UNROLL
    for (int query = 0; query < kHeldQueries; ++query) {
      BARROW_UNROLL
      for (int target = 0; target < kHeldTargets; ++target) {
        products[query][target] = sums[query / 2][target % 4][query % 2 * 2 + target / 4];
      }
    }
  }

 private:
  __device__ static void load(const Fragment* tile, int step, Operand& operand) {
    BARROW_UNROLL
    for (int k = 0; k < 2 * parts; ++k)
      operand[k / 2][k % 2] = tile[step * kStepFragments + k * kWarp];
  }

  __device__ static void addStep(const Operand& queries, const Fragment* targetTile, int step,
                                 float (&sums)[2][4][4]) {
    Operand targets;
    load(targetTile, step, targets);
    BARROW_UNROLL
    for (int target = 0; target < 4; ++target) {
      BARROW_UNROLL
      for (int pair = 0; pair < 2; ++pair) {
        const auto add = [&](float(&total)[4], int queryPart, int targetPart) {
          const Fragment& a = queries[queryPart][pair];
          const Fragment& b = targets[targetPart][target / 2];
          multiplyHalves(total, {a[0], a[2], a[1], a[3]},
                         {b[target % 2 * 2], b[target % 2 * 2 + 1]});
        };
        if constexpr (parts == 1) {
          add(sums[pair][target], 0, 0);
        } else {
          // Tensor cores truncate, so a long running sum would drift towards 0 on them.
          float total[4] = {};
          add(total, 1, 0);
          add(total, 0, 1);
          add(total, 0, 0);
          BARROW_UNROLL
          for (int k = 0; k < 4; ++k) {
            float& sum = sums[pair][target][k];
            sum = heldSteps > 0 && step == 0 ? total[k] : sum + total[k];
          }
        }
      }
    }
  }

  const Fragment* queries_;
  const Fragment* targets_;
  int steps_;
  Operand held_[greater(heldSteps, 1)];
};

// Calls body(axis, differences) for each axis, with the queries' coordinates minus the targets'.
template <class T, class Body>
__device__ void forEachAxis(const GpuProblem<T>& problem, int side, int queryTile, int targetTile,
                            const Body& body) {
  const T* queries = problem.coordinatesOf(side, queryTile) + firstHeldQuery();
  const T* targets = problem.coordinatesOf(1 - side, targetTile) + firstHeldTarget();
  const int dimension = problem.dimension();
  for (int axis = 0; axis < dimension; ++axis, queries += kTile, targets += kTile) {
    const auto own = Run<T, kHeldQueries>::at(queries);
    const auto others = Run<T, kHeldTargets>::at(targets);
    body(axis, [&](int query, int target) { return own[query] - others[target]; });
  }
}

template <class Body>
__device__ void forEachHeld(const Body& body) {
  BARROW_UNROLL
  for (int query = 0; query < kHeldQueries; ++query) {
    BARROW_UNROLL
    for (int target = 0; target < kHeldTargets; ++target) body(query, target);
  }
}

// The costs and exponents of one tile of queries, at any order and precision.
template <class T>
class CostTiles {
 public:
  __device__ CostTiles(const GpuProblem<T>& problem, int side, int queryTile)
      : problem_(problem), side_(side), queryTile_(queryTile) {}

  __device__ int firstQuery() const { return queryTile_ * kTile + firstHeldQuery(); }

  __device__ void compute(int targetTile, Held<T>& costs) const {
    if constexpr (Arithmetic<T>::kIsFloat) {
      if (problem_.usesProducts()) return fromProducts(targetTile, costs);
    }
    fromDifferences(targetTile, costs);
  }

  __device__ void fromDifferences(int targetTile, Held<T>& costs) const {
    forEachHeld([&](int query, int target) { costs[query][target] = 0; });
    forEachAxis(problem_, side_, queryTile_, targetTile, [&](int, const auto& difference) {
      forEachHeld([&](int query, int target) {
        costs[query][target] += difference(query, target) * difference(query, target);
      });
    });
    const auto order = static_cast<T>(problem_.task.order);
    const auto raise = [&](const auto& power) {
      forEachHeld([&](int query, int target) {
        costs[query][target] = lesser(power(costs[query][target]), T{Arithmetic<T>::kCeiling});
      });
    };
    if (order == 2) {
      raise([](T squares) { return squares; });
    } else if (order == 1) {
      raise([](T squares) { return rootOf(squares); });
    } else {
      raise([&](T squares) { return generalPower(squares, order / 2); });
    }
  }

  // Calls body(query, target, exponent) for the held pairs. An exponent lacks the query's own
  // offset, and is absent beyond the real targets.
  template <class Body>
  __device__ void forEachExponent(int targetTile, const Held<T>& costs, const Body& body) const {
    const auto& other = problem_.work.sides[1 - side_];
    const int first = targetTile * kTile + firstHeldTarget();
    const auto own = Run<T, kHeldQueries>::at(problem_.work.sides[side_].base + firstQuery());
    const auto bases = Run<T, kHeldTargets>::at(other.base + first);
    const auto offsets = Run<T, kHeldTargets>::at(other.offset + first);
    const auto coldness = static_cast<T>(problem_.work.coldness);
    const int real = other.points - first;
    BARROW_UNROLL
    for (int target = 0; target < kHeldTargets; ++target) {
      const T offset = target < real ? offsets[target] : T{Arithmetic<T>::kAbsent};
      BARROW_UNROLL
      for (int query = 0; query < kHeldQueries; ++query) {
        const T surplus = Arithmetic<T>::surplus(own[query], bases[target], costs[query][target]);
        body(query, target, surplus * coldness + offset);
      }
    }
  }

 private:
  __device__ static float rootOf(float squares) { return quickSqrt(squares); }
  __device__ static double rootOf(double squares) { return std::sqrt(squares); }
  BARROW_DEVICE_STEP static T generalPower(T base, T exponent) { return powerOf(base, exponent); }

  __device__ void fromProducts(int targetTile, Held<float>& costs) const {
    if (problem_.parts == 1) {
      ProductTiles<1, 0>(problem_, side_, queryTile_).compute(targetTile, costs);
    } else {
      ProductTiles<2, 0>(problem_, side_, queryTile_).compute(targetTile, costs);
    }
    const TileTerms& own = problem_.termsOf(side_, queryTile_);
    const TileTerms& other = problem_.termsOf(1 - side_, targetTile);
    const auto queryScales = Run<float, kHeldQueries>::at(own.scale + firstHeldQuery());
    const auto queryNorms = Run<float, kHeldQueries>::at(own.norm + firstHeldQuery());
    const auto scales = Run<float, kHeldTargets>::at(other.scale + firstHeldTarget());
    const auto norms = Run<float, kHeldTargets>::at(other.norm + firstHeldTarget());
    forEachHeld([&](int query, int target) {
      const float product = costs[query][target] * scales[target] * (2 * queryScales[query]);
      costs[query][target] = std::fmax(queryNorms[query] + norms[target] - product, 0.0F);
    });
  }

  const GpuProblem<T>& problem_;
  int side_;
  int queryTile_;
};

// The exponent between two nodes of which one is a dummy, without the query's own offset. A dummy
// takes mass for free, but never from the other dummy.
template <class T>
__device__ T dummyExponent(const Workspace<T>& work, int side, int query, int target) {
  const auto& own = work.sides[side];
  const auto& other = work.sides[1 - side];
  const T cost = query == own.points && target == other.points ? T{Arithmetic<T>::kCeiling} : 0;
  return Arithmetic<T>::surplus(own.base[query], other.base[target], cost) *
             static_cast<T>(work.coldness) +
         other.offset[target];
}

}  // namespace barrow
