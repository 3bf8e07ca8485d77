// How two points become a cost.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "geometry/kernels.h"
#include "geometry/power.h"
#include "geometry/sample.h"

namespace barrow {

// Scaled costs saturate here, so that sums of them stay finite.
constexpr double kCostCeiling = 1e100;

// cost = (length / scale)^order, where length is a norm of the difference of two points.
struct Ground {
  Fold fold = kSquaredDifferences;
  double order = 1;
  double scale = 1;

  // The cosine distance is a squared Euclidean one between the points of a NormedPair.
  static Ground of(const Measure& measure);

  // The power of the fold that gives the cost.
  double exponent() const { return fold == kSquaredDifferences ? order / 2 : order; }

  double costOfFold(double folded) const {
    const double power = exponent();
    const double cost = power == 1     ? folded
                        : power == 0.5 ? std::sqrt(folded)
                                       : powerOf(folded, power);
    return std::min(cost, kCostCeiling);
  }

  // Unscaled. It neither overflows nor underflows unless the result does.
  double length(const Sides<Sample>& samples, int first, int second) const;

  // Converts a scaled cost to the data's own units.
  double unscale(double cost) const;
};

// Two samples in the form that a Ground expects: of one element type and, for the cosine metric,
// on the sphere where squared distance is one minus the cosine.
class NormedPair {
 public:
  NormedPair(const Sides<Sample>& samples, Metric metric);
  NormedPair(const NormedPair&) = delete;
  NormedPair& operator=(const NormedPair&) = delete;

  static double bytes(const Sides<Sample>& samples, Metric metric);

  const Sides<Sample>& samples() const { return samples_; }

  // Adds the gradient with respect to the given points, from that with respect to samples().
  void addGivenGradient(int side, std::span<const double> normed, double* gradient) const;

 private:
  Sides<Sample> samples_;
  Sides<std::vector<double>> copies_;
  Sides<std::vector<double>> norms_;
};

// Adds mass times the gradient of one pair's unscaled cost to both samples' gradients. Where the
// cost has a kink, it takes the subgradient that treats tied axes alike.
void addPairGradient(const Ground& ground, const Sides<Sample>& samples, Sides<int> rows,
                     double mass, Sides<double*> gradients);

}  // namespace barrow
