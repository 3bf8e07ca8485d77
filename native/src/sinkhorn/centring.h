// Where a solve puts its origin, and how far each point is from there.
#pragma once

#include "runtime/probes.h"
#include "sinkhorn/workspace.h"

namespace barrow {

BARROW_SHARED inline double centreOn(const SinkhornTask& task, int axis) {
  const double median = medianOfFew([&](int probe) {
    const Sample& sample = task.samples[probe % 2];
    return sample.coordinate(probedPlace(probe, sample.rows), axis);
  });
  return std::isfinite(median) ? median : 0;
}

// Adds up a point's `size`, one axis at a time.
struct PointSize {
  double squares = 0;
  // 0, or NaN once a coordinate is not finite. The squares alone may overflow for a finite point.
  double poison = 0;

  // Returns the centred and scaled coordinate.
  BARROW_SHARED double add(double coordinate, double centre, double inverseScale) {
    const double scaled = (coordinate - centre) * inverseScale;
    squares += scaled * scaled;
    poison += coordinate - coordinate;  // NOLINT(misc-redundant-expression)
    return scaled;
  }

  template <class T>
  BARROW_SHARED double at(double order) const {
    const double size = order == 2 ? squares : std::pow(squares, order / 2);
    return lesser<double>(size, Arithmetic<T>::kCeiling) + poison;
  }
};

}  // namespace barrow
