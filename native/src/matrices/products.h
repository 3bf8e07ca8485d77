// All dot products between the rows of two matrices.
#pragma once

#include "geometry/panels.h"

namespace barrow {

// Holds the right-hand matrix, packed once for any number of left-hand ones.
class RowProducts {
 public:
  RowProducts(const Context& context, const double* rows, int count, int width);

  // The distance between two rows of a result.
  ptrdiff_t stride() const { return roundUp(count_, kPanel); }

  // Takes at most kPanel rows. `out` is aligned, and has room for kPanel rows of a result.
  void multiply(const double* rows, int count, double* out) const;

 private:
  const Context& context_;
  int count_;
  int width_;
  Panels<double> packed_;
};

}  // namespace barrow
