#include "geometry/panels.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/probes.h"

namespace barrow {
namespace {

template <class T, class Given>
void packPanel(const std::array<const Given*, kPanel>& points, int dimension,
               const Packing& packing, T* __restrict out) {
  const bool isBiased = packing.squareBias != 0 || packing.sizeBias != 0;
  std::array<double, kPanel> squares{};
  std::array<double, kPanel> sizes{};
  const double multiplier = packing.multiplier;
  const double limit = packing.limit;
  for (int axis = 0; axis < dimension; ++axis, out += kPanel) {
    const double centre = packing.centre.empty() ? 0 : packing.centre[axis];
    for (int lane = 0; lane < kPanel; ++lane) {
      double value = (points[lane][axis] - centre) * multiplier;
      value = value < limit ? value : limit;
      value = value > -limit ? value : -limit;
      out[lane] = static_cast<T>(value);
      if (!isBiased) continue;
      squares[lane] += value * value;
      sizes[lane] += std::abs(value);
    }
  }
  for (int lane = 0; lane < kPanel; ++lane) {
    out[lane] = static_cast<T>(packing.squareBias * squares[lane] + packing.sizeBias * sizes[lane] +
                               packing.constantBias);
  }
}

}  // namespace

template <class T>
Panels<T>::Panels(const Context& context, const Sample& sample, std::span<const int> rows,
                  const Packing& packing)
    : panelSize_(ptrdiff_t{kPanel} * (sample.dimension + 1)),
      values_(ceilDiv<size_t>(rows.size(), kPanel) * panelSize_) {
  const auto panels = static_cast<int64_t>(ceilDiv<size_t>(rows.size(), kPanel));
  context.parallelFor(panels, static_cast<double>(panelSize_), [&](int64_t begin, int64_t end) {
    sample.visit([&]<class Given>(const Given*) {
      for (int64_t panel = begin; panel < end; ++panel) {
        std::array<const Given*, kPanel> points{};
        for (size_t lane = 0; lane < kPanel; ++lane) {
          points[lane] = sample.row<Given>(rows[std::min(panel * kPanel + lane, rows.size() - 1)]);
        }
        packPanel(points, sample.dimension, packing, values_.data() + panel * panelSize_);
      }
    });
  });
}

template <class T>
Panels<T>::Panels(const Context& context, const Sample& sample, const Packing& packing)
    : Panels(context, sample, rowsUpTo(sample.rows), packing) {}

template class Panels<float>;
template class Panels<double>;

std::vector<double> centreOf(const Sample& sample) {
  std::vector<double> centre(sample.dimension);
  for (int axis = 0; axis < sample.dimension; ++axis) {
    centre[axis] = medianOfFew(
        [&](int probe) { return sample.coordinate(probedPlace(probe, sample.rows), axis); });
  }
  return centre;
}

std::vector<double> robustCentre(const Sides<Sample>& samples, Sides<std::span<const int>> rows) {
  std::vector<double> centre(samples[0].dimension);

  for (int axis = 0; axis < samples[0].dimension; ++axis) {
    centre[axis] = medianOfFew([&](int probe) {
      const int side = probe % 2;
      const int place = probedPlace(probe, static_cast<int>(rows[side].size()));
      return samples[side].coordinate(rows[side][place], axis);
    });
  }
  return centre;
}

}  // namespace barrow
