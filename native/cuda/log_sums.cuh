// The pass behind Pairs::logSums, in linear memory.
#pragma once

#include "strips.cuh"
#include "tiles.cuh"

namespace barrow {

// A sum of exponentials, as `sum` times the exponential of `level`. Exponents are in T's units.
template <class T>
struct LogSum {
  T level = std::numeric_limits<T>::lowest();
  T sum = 0;

  struct Merge {
    __device__ LogSum operator()(LogSum a, LogSum b) const {
      const T top = std::fmax(a.level, b.level);
      return {top, a.sum * expOfUnits(a.level - top) + b.sum * expOfUnits(b.level - top)};
    }
  };
};

// A level is an earlier exponent, so no sum underflows. It rises only when a tile's terms pass this
// bound, which saves finding the largest of each tile.
constexpr float kLargestTerms = 0x1p16F;

template <class T>
__device__ void addTile(const Held<T>& exponents, LogSum<T> (&sums)[kHeldQueries]) {
  T terms[kHeldQueries] = {};
  const auto exponentiate = [&] {
    forEachHeld([&](int query, int target) {
      const T term = expOfUnits(exponents[query][target] - sums[query].level);
      terms[query] = target == 0 ? term : terms[query] + term;
    });
  };
  exponentiate();
  if (!((terms[0] + terms[1]) + (terms[2] + terms[3]) < kLargestTerms)) {
    BARROW_UNROLL
    for (int query = 0; query < kHeldQueries; ++query) {
      T level = sums[query].level;
      BARROW_UNROLL
      for (const T exponent : exponents[query]) level = std::fmax(level, exponent);
      sums[query] = {level, sums[query].sum * expOfUnits(sums[query].level - level)};
    }
    exponentiate();
  }
  BARROW_UNROLL
  for (int query = 0; query < kHeldQueries; ++query) sums[query].sum += terms[query];
}

// What a point adds to each of its exponents, when products stand for the rest of the cost.
template <class T>
__device__ double ownExponent(const GpuProblem<T>& problem, int side, int point) {
  const double base = problem.work.sides[side].base[point];
  return (base - problem.termsOf(side, point / kTile).norm[point % kTile]) * problem.work.coldness;
}

// Products need this for each target, padding included, once its base or offset has changed.
template <class T>
__device__ void setBias(const GpuProblem<T>& problem, int side, int target) {
  const auto& targets = problem.work.sides[side];
  const double bias = target < targets.points
                          ? ownExponent(problem, side, target) + targets.offset[target]
                          : Arithmetic<T>::kAbsent;
  problem.termsOf(side, target / kTile).bias[target % kTile] =
      static_cast<float>(bias * std::numbers::log2e);
}

// The exponents of a strip at order 2 in floats, without each query's ownExponent.
template <int parts, int heldSteps>
class ProductExponents {
 public:
  __device__ ProductExponents(const GpuProblem<float>& problem, int side, int queryTile)
      : tiles_(problem, side, queryTile),
        factors_(Run<float, kHeldQueries>::at(problem.termsOf(side, queryTile).scale +
                                              firstHeldQuery())),
        targets_(&problem.termsOf(1 - side, 0)) {
    const auto unit = static_cast<float>(2 * problem.work.coldness * std::numbers::log2e);
    BARROW_UNROLL
    for (float& factor : factors_.values) factor *= unit;
  }

  __device__ void compute(int targetTile, Held<float>& exponents) const {
    tiles_.compute(targetTile, exponents);
    const auto scales =
        Run<float, kHeldTargets>::at(targets_[targetTile].scale + firstHeldTarget());
    const auto biases = Run<float, kHeldTargets>::at(targets_[targetTile].bias + firstHeldTarget());
    forEachHeld([&](int query, int target) {
      float& value = exponents[query][target];
      value = std::fma(value * scales[target], factors_[query], biases[target]);
    });
  }

 private:
  ProductTiles<parts, heldSteps> tiles_;
  Run<float, kHeldQueries> factors_;
  const TileTerms* targets_;
};

// The exponents of a strip at any other order, or in doubles.
template <class T>
class DifferenceExponents {
 public:
  __device__ DifferenceExponents(const GpuProblem<T>& problem, int side, int queryTile)
      : tiles_(problem, side, queryTile) {}

  __device__ void compute(int targetTile, Held<T>& exponents) const {
    tiles_.fromDifferences(targetTile, exponents);
    tiles_.forEachExponent(targetTile, exponents, [&](int query, int target, T exponent) {
      exponents[query][target] = exponent * kUnitsPerNat<T>;
    });
  }

 private:
  CostTiles<T> tiles_;
};

template <class T>
__device__ void sumDummyStrip(const GpuProblem<T>& problem, const Strip& strip) {
  const typename LogSum<T>::Merge merge;
  const int dummy = problem.work.sides[strip.side].points;
  const int end = lesser(strip.endTile * kTile, problem.work.sides[1 - strip.side].points);
  LogSum<T> sum;
  for (int target = strip.firstTile * kTile + laneIndex(); target < end; target += kWarp) {
    sum = merge(sum, {dummyExponent(problem.work, strip.side, dummy, target) * kUnitsPerNat<T>, 1});
  }
  sum = acrossLanes(sum, merge);
  if (laneIndex() == 0) keepPartial(problem, strip, dummy, sum, merge);
}

template <class Exponents, class T>
__device__ void sumStrip(const GpuProblem<T>& problem, const Strip& strip) {
  if (strip.queryTile == problem.packed[strip.side].tiles) return sumDummyStrip(problem, strip);
  const Exponents source(problem, strip.side, strip.queryTile);
  LogSum<T> sums[kHeldQueries];
  for (int tile = strip.firstTile; tile < strip.endTile; ++tile) {
    Held<T> exponents;
    source.compute(tile, exponents);
    addTile(exponents, sums);
  }
  keepPartials(problem, strip, sums, typename LogSum<T>::Merge());
}

// A node's result, once all strips are done.
template <class T>
__device__ double logSumOf(const GpuProblem<T>& problem, int side, int query) {
  const auto all = mergedPartials<LogSum<T>>(problem, side, query, typename LogSum<T>::Merge());
  constexpr double kNatsPerUnit = Arithmetic<T>::kIsFloat ? std::numbers::ln2 : 1;
  double real = all.level * kNatsPerUnit + std::log(static_cast<double>(all.sum));
  if (query == problem.work.sides[side].points) return real;
  if (problem.usesProducts()) real += ownExponent(problem, side, query);
  if (!problem.hasDummy(1 - side)) return real;
  const double dummy =
      dummyExponent(problem.work, side, query, problem.work.sides[1 - side].points);
  return greater(real, dummy) + std::log1p(std::exp(-std::abs(real - dummy)));
}

}  // namespace barrow
