// All the costs of a small problem, for the solvers that read them again and again.
#pragma once

#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

class CostTable {
 public:
  // `shape` counts the selected points and then dummies, which take trimmed mass for free and never
  // take each other's.
  CostTable(const Context& context, const Costs& costs, Selection selection, Sides<int> shape);

  static double bytes(Sides<int> shape) {
    return 8.0 * (shape[0] + 2 * kPanel) * (shape[1] + kPanel);
  }

  // Each is aligned, and holds finite values up to width().
  const double* row(int index) const { return storage_.data() + index * stride_; }
  int width() const { return width_; }

  // Among the points.
  double largest() const;

 private:
  Sides<int> points_;
  int width_;
  ptrdiff_t stride_;
  Buffer<double> storage_;
};

// Sets the dual slack of a solution that was found in plain doubles. Returns whether their rounding
// is lost in its costs. If not, the problem needs the network simplex.
bool certify(Solution& solution, const Totals& totals);

}  // namespace barrow
