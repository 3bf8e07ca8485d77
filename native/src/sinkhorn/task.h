// One Sinkhorn problem, in the form that both back ends solve.
#pragma once

#include "barrow/sinkhorn.h"
#include "geometry/sample.h"

namespace barrow {

// A status for the back end alone: solve again in double precision.
constexpr int kNeedsDoubles = -1;

struct SinkhornTask {
  Sides<Sample> samples;
  double order;
  Trimming trimming;
  double regularisation;
  double tolerance;
  int iterations;
  bool isFixed;
  Precision precision;
  double* values;
  Sides<double*> gradients;

  // A side's points and, if the other side is trimmed, its dummy.
  BARROW_SHARED int nodes(int side) const {
    return samples[side].rows + (trimming.unmoved(1 - side) > 0 ? 1 : 0);
  }

  BARROW_SHARED size_t valueCount() const {
    return kSinkhornFields + 2 * (static_cast<size_t>(samples[0].rows) + samples[1].rows);
  }

  // Floats find squared distances from products, which a GPU's tensor cores can take.
  BARROW_SHARED bool usesProducts() const { return precision != kFloat64 && order == 2; }
};

}  // namespace barrow
