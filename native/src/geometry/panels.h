// Points packed for the tile kernels.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "geometry/kernels.h"
#include "geometry/sample.h"
#include "runtime/context.h"

namespace barrow {

// packed = clamp((coordinate - centre) * multiplier, -limit, limit). Clamping never lengthens a
// difference.
struct Packing {
  std::vector<double> centre;
  double multiplier = 1;
  double limit = 0;
  // A point's bias is squareBias times its squared norm, plus sizeBias times its 1-norm, plus
  // constantBias.
  double squareBias = 0;
  double sizeBias = 0;
  double constantBias = 0;
};

template <class T>
class Panels {
 public:
  Panels(const Context& context, const Sample& sample, std::span<const int> rows,
         const Packing& packing);

  // All rows, in their order.
  Panels(const Context& context, const Sample& sample, const Packing& packing);

  const T* panel(int index) const { return values_.data() + index * panelSize_; }

 private:
  ptrdiff_t panelSize_;
  Buffer<T> values_;
};

// Rows that lie one after another, as they are.
inline Panels<double> panelsOf(const Context& context, const double* rows, int count, int width) {
  return {context, {.points = rows, .rows = count, .dimension = width}, {.limit = HUGE_VAL}};
}

// The median of each axis over a few rows of one sample, so that it suits a prepared reference.
std::vector<double> centreOf(const Sample& sample);

// The median of each axis over a few of the listed rows of both samples.
std::vector<double> robustCentre(const Sides<Sample>& samples, Sides<std::span<const int>> rows);

}  // namespace barrow
