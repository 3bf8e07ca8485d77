// The smooth norm on the line: the integral of the absolute smoothed distribution function.
#pragma once

#include "smooth/signed_measure.h"

namespace barrow {

// The relative error that callers allow a norm on the line.
constexpr double kLineTolerance = 1e-9;

// Bins the points into boxes one σ wide. The Hermite moments of the boxes give a polynomial for
// each cell near them, which is integrated in closed form between its roots.
class LineNorm {
 public:
  // The measure outlives this.
  LineNorm(const Context& context, const SignedMeasure& measure);

  // Its relative error is about 1e-11. `slope` may be null.
  double norm(const Context& context, const double* weights, double mixtureWeight,
              Slope* slope) const;

 private:
  const SignedMeasure& measure_;
  std::vector<double> centres_;
  Buffer<int> boxOf_;
};

}  // namespace barrow
