// Projects a sample on many directions at once.
#pragma once

#include <span>
#include <vector>

#include "geometry/sample.h"
#include "runtime/context.h"

namespace barrow {

// Holds one sample's coordinates along some directions, a line for each. They are measured from a
// centre, so that a common offset costs no digits.
class Projections {
 public:
  Projections(const Sample& sample, std::span<const double> centre, int mostDirections);

  static double bytes(const Sample& sample, int mostDirections);

  // `directions` lie one after another.
  void project(const Context& context, const double* directions, int count);
  void copyColumns(const Context& context, int first, int count);

  std::span<double> line(int direction) const {
    return {values_.data() + direction * stride_, static_cast<size_t>(sample_.rows)};
  }

 private:
  Sample sample_;
  std::span<const double> centre_;
  ptrdiff_t stride_;
  Buffer<double> values_;
};

}  // namespace barrow
