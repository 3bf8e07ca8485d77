// The vectors of one Sinkhorn solve, and the formula that ties them to the plan.
//
// Costs are in units of the regularisation. At a temperature τ ≥ 1, the plan's entry for a pair is
//   exp((base[i] + base[j] - cost) / τ + offset[i] + offset[j]),  offset = shift + log(mass).
// A potential is base + τ shift. Bases take the bulk, so that shifts keep their digits.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "runtime/carver.h"
#include "runtime/wide.h"
#include "sinkhorn/task.h"

namespace barrow {

template <class T>
struct Arithmetic {
  static constexpr bool kIsFloat = std::is_same_v<T, float>;
  static constexpr double kEpsilon = std::numeric_limits<T>::epsilon();
  // Costs saturate here, and this is the cost between the two dummies.
  static constexpr T kCeiling = kIsFloat ? 1e36 : 1e100;
  // The offset of a point without mass, and of padding.
  static constexpr T kAbsent = std::numeric_limits<T>::lowest() / 4;
  // Entries this many nats below their row's peak count as 0, which avoids subnormal numbers.
  static constexpr T kCutoff = kIsFloat ? 55 : 400;
  // A stored kernel serves while no shift has moved further than this, and where a column's sum
  // is far above what the cutoff drops.
  static constexpr double kDrift = kIsFloat ? 12 : 100;
  static constexpr double kTrustedSum = kIsFloat ? 1e-13 : 1e-100;
  // Shifts beyond this move into the bases.
  static constexpr double kLargestShift = kIsFloat ? 100 : 1e4;

  // Coordinates are clamped here, so that no sum of squares overflows.
  BARROW_SHARED static double coordinateLimit(int dimension) {
    return (kIsFloat ? 4e17 : 1e150) / std::sqrt(static_cast<double>(dimension));
  }

  // base + other - cost. Doubles keep the low digits beside a far outlier's huge potential.
  BARROW_SHARED static T surplus(T base, T other, T cost) {
    if constexpr (kIsFloat) {
      return (base + other) - cost;
    } else {
      return -reducedCost(cost, {base}, {other});
    }
  }
};

// Sums over one row of the plan, without its dummy column.
struct RowSummary {
  double mass;
  double cost;
  // The same after each column is multiplied by its `shrink`.
  double shrunkMass;
  double shrunkCost;
  // The sum of cost times `fill`, and the least of cost minus `potential`.
  double fillCost;
  double leastSlack;
};

template <class T>
struct Workspace {
  static constexpr int kPadding = 64;
  static constexpr int kHistory = 8;

  struct Side {
    int points;
    int nodes;
    int padded;
    double* mass;
    double* logMass;
    // The cost between the point and the centre, to which rounding errors are proportional.
    double* size;
    T* base;
    double* shift;
    double* earlierShift;
    T* offset;
    // What the last pass over pairs gave for each node.
    double* sums;
  };

  BARROW_SHARED Workspace(const SinkhornTask& task, Carver& carver)
      : inverseScale(std::pow(task.regularisation, -1 / task.order)) {
    for (int index = 0; index < 2; ++index) {
      Side& side = sides[index];
      side.points = task.samples[index].rows;
      side.nodes = task.nodes(index);
      side.padded = roundUp(side.nodes, kPadding);
      takeAll(carver, side.padded, side.mass, side.logMass, side.size, side.base, side.shift,
              side.earlierShift, side.offset, side.sums);
    }
    takeAll(carver, sides[0].padded, peak, summaries);
    const size_t columns = sides[1].padded;
    takeAll(carver, columns, step, storedShift, scaling, shrink, fill, potential);
    takeAll(carver, task.isFixed ? 0 : columns, slope, earlierSlope, metric, direction);
    takeAll(carver, task.isFixed ? 0 : columns * kHistory, moves, turns);
    carver.take(centre, task.samples[0].dimension);
  }

  Side sides[2];
  // Packed coordinates are (coordinate - centre) * inverseScale.
  double* centre;
  double inverseScale;
  // 1 / τ. A team shares one workspace, so only one of its threads may write a scalar.
  double coldness = 1;

  // The change of each column's shift that would make its sum right: Sinkhorn's step.
  double* step;

  // A stored kernel holds exp(exponent - peak[row]) for the columns' storedShift. Since then the
  // columns have been multiplied by `scaling`.
  double* peak;
  double* storedShift;
  T* scaling;

  // For the quasi-Newton method.
  double* slope;
  double* earlierSlope;
  double* metric;
  double* direction;
  double* moves;
  double* turns;

  // For the last pass.
  RowSummary* summaries;
  T* shrink;
  T* fill;
  T* potential;

 private:
  template <class... Arrays>
  BARROW_SHARED static void takeAll(Carver& carver, size_t count, Arrays&... arrays) {
    (carver.take(arrays, count), ...);
  }
};

// p cost^(1 - 2/p): the gradient of a pair's cost is this times the difference of its points.
template <class T>
BARROW_SHARED T gradientFactor(T cost, T order) {
  if (order == 2) return 2;
  return cost > T{1e-30} ? order * std::pow(cost, 1 - 2 / order) : 0;
}

}  // namespace barrow
