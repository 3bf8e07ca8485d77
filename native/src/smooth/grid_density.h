// The smoothed density of a signed measure in two or three dimensions, on a sparse grid.
#pragma once

#include "smooth/lattice.h"
#include "smooth/signed_measure.h"

namespace barrow {

// Bins the points into boxes one σ wide, whose Hermite moments then serve for any spacing.
class GridDensity {
 public:
  // The measure outlives this.
  explicit GridDensity(const SignedMeasure& measure);

  // The volume in σ^d that a grid has to cover, or infinity if the points are too far flung.
  double volume() const { return volume_; }

  std::vector<double> moments(const double* weights) const;

  // Nodes with their shares of the mass. Each box and Gaussian keeps its mass exactly, since a leak
  // between far clusters would be charged their whole distance. Light nodes are merged.
  SignedMeasure nodes(const Context& context, const std::vector<double>& moments,
                      double mixtureWeight, double spacing) const;

 private:
  const SignedMeasure& measure_;
  int terms_;
  size_t momentsPerBox_;
  std::vector<Place> centres_;
  std::vector<int> boxOf_;
  double volume_ = 0;
};

}  // namespace barrow
