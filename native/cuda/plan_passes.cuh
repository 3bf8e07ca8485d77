// The passes over a finished plan: Pairs::summarise and Pairs::differentiate.
#pragma once

#include "strips.cuh"
#include "tiles.cuh"

namespace barrow {

// Calls body(query, target, entry) for the plan's entries among the held pairs.
template <class T, class Body>
__device__ void forEachEntry(const GpuProblem<T>& problem, const Strip& strip, int targetTile,
                             Held<T>& costs, const Body& body) {
  const CostTiles<T> tiles(problem, strip.side, strip.queryTile);
  tiles.compute(targetTile, costs);
  const auto& own = problem.work.sides[strip.side];
  const auto offsets = Run<T, kHeldQueries>::at(own.offset + tiles.firstQuery());
  T levels[kHeldQueries];
  BARROW_UNROLL
  for (int query = 0; query < kHeldQueries; ++query) {
    levels[query] = static_cast<T>(own.logMass[lesser(tiles.firstQuery() + query, own.points - 1)]);
  }
  tiles.forEachExponent(targetTile, costs, [&](int query, int target, T exponent) {
    body(query, target, expAbove(levels[query], exponent + offsets[query]));
  });
}

// A RowSummary in the problem's own precision.
template <class T>
struct RowSums {
  T mass = 0;
  T cost = 0;
  T shrunkMass = 0;
  T shrunkCost = 0;
  T fillCost = 0;
  T leastSlack = std::numeric_limits<T>::max();

  struct Merge {
    __device__ RowSums operator()(const RowSums& a, const RowSums& b) const {
      return {a.mass + b.mass,
              a.cost + b.cost,
              a.shrunkMass + b.shrunkMass,
              a.shrunkCost + b.shrunkCost,
              a.fillCost + b.fillCost,
              std::fmin(a.leastSlack, b.leastSlack)};
    }
  };
};

template <class T>
__device__ void summariseStrip(const GpuProblem<T>& problem, const Strip& strip) {
  const Workspace<T>& work = problem.work;
  RowSums<T> rows[kHeldQueries];
  for (int tile = strip.firstTile; tile < strip.endTile; ++tile) {
    const int first = tile * kTile + firstHeldTarget();
    const T* shrink = work.shrink + first;
    const T* fill = work.fill + first;
    const T* potential = work.potential + first;
    Held<T> costs = {};
    forEachEntry(problem, strip, tile, costs, [&](int query, int target, T entry) {
      RowSums<T>& sums = rows[query];
      const T cost = costs[query][target];
      const T shrunk = entry * shrink[target];
      sums.mass += entry;
      sums.cost += entry * cost;
      sums.shrunkMass += shrunk;
      sums.shrunkCost += shrunk * cost;
      sums.fillCost += fill[target] * cost;
      sums.leastSlack = std::fmin(sums.leastSlack, cost - potential[target]);
    });
  }
  keepPartials(problem, strip, rows, typename RowSums<T>::Merge());
}

// This pass rounds differently from the one that balanced the rows, so it scales each to its mass.
template <class T>
__device__ void finishSummary(const GpuProblem<T>& problem, int row) {
  const Workspace<T>& work = problem.work;
  const auto sums = mergedPartials<RowSums<T>>(problem, 0, row, typename RowSums<T>::Merge());
  double total = sums.mass;
  if (problem.hasDummy(1)) {
    total += std::exp(static_cast<double>(dummyExponent(work, 0, row, work.sides[1].points)) +
                      work.sides[0].offset[row]);
  }
  const double unit = total > 0 ? work.sides[0].mass[row] / total : 1;
  work.summaries[row] = {unit * sums.mass,       unit * sums.cost, unit * sums.shrunkMass,
                         unit * sums.shrunkCost, sums.fillCost,    sums.leastSlack};
}

// A split's partial gradient for a tile, by axis and point.
template <class T>
__device__ double* pullsOf(const GpuProblem<T>& problem, int side, int split, int tile) {
  const size_t before = size_t{1} * split * problem.packed[side].tiles + tile;
  return reinterpret_cast<double*>(inGlobalMemory(problem.partials)) +
         before * kTile * problem.dimension();
}

template <class T>
BARROW_DEVICE_STEP T generalGradientFactor(T cost, T order) {
  return gradientFactor(cost, order);
}

template <class T>
__device__ void differentiateStrip(const GpuProblem<T>& problem, const Strip& strip) {
  double* pulls = pullsOf(problem, strip.side, strip.split, strip.queryTile) + laneIndex();
  for (int axis = 0; axis < problem.dimension() && !strip.continues; ++axis) {
    pulls[size_t{kTile} * axis] = 0;
  }
  const auto order = static_cast<T>(problem.task.order);
  for (int tile = strip.firstTile; tile < strip.endTile; ++tile) {
    Held<T> weights = {};
    forEachEntry(problem, strip, tile, weights, [&](int query, int target, T entry) {
      T& weight = weights[query][target];
      weight = order == 2  ? 2 * entry
               : entry > 0 ? entry * generalGradientFactor(weight, order)
                           : 0;
    });
    forEachAxis(problem, strip.side, strip.queryTile, tile, [&](int axis, const auto& difference) {
      const double before = pulls[size_t{kTile} * axis];
      T sums[kHeldQueries] = {};
      forEachHeld([&](int query, int target) {
        sums[query] += weights[query][target] * difference(query, target);
      });
      pulls[size_t{kTile} * axis] = before + intoQuarters<4>(sums, Add());
    });
  }
}

template <class T>
__device__ void finishGradient(const GpuProblem<T>& problem, int side, int point, double unit,
                               double* out) {
  for (int axis = 0; axis < problem.dimension(); ++axis) {
    double pull = 0;
    for (int split = 0; split < problem.gradientSplits(side); ++split) {
      pull += pullsOf(problem, side, split, point / kTile)[size_t{kTile} * axis + point % kTile];
    }
    out[size_t{1} * point * problem.dimension() + axis] = unit * pull;
  }
}

}  // namespace barrow
