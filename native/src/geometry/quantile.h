// Weighted quantiles, and the spread of a sample that they give.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "geometry/sample.h"

namespace barrow {

struct Weighted {
  double value;
  double weight;
};

// The least value with at least `share` of the weight at or below it. Reorders the entries.
inline double weightedQuantile(std::span<Weighted> entries, double share) {
  const auto weightOf = [](std::span<Weighted> part) {
    double total = 0;
    for (const Weighted& entry : part) total += entry.weight;
    return total;
  };
  double wanted = share * weightOf(entries);
  while (entries.size() > 1) {
    const size_t half = entries.size() / 2;
    std::nth_element(entries.begin(), entries.begin() + half, entries.end(),
                     [](const Weighted& a, const Weighted& b) { return a.value < b.value; });
    const double below = weightOf(entries.first(half));
    entries = below >= wanted ? entries.first(half) : entries.subspan(half);
    if (below < wanted) wanted -= below;
  }
  return entries[0].value;
}

// The median of each axis.
inline std::vector<double> medianPoint(const Sample& sample) {
  std::vector<double> centre(sample.dimension);
  std::vector<Weighted> entries(sample.rows);
  for (int axis = 0; axis < sample.dimension; ++axis) {
    for (int row = 0; row < sample.rows; ++row) {
      entries[row] = {sample.coordinate(row, axis), sample.weight(row)};
    }
    centre[axis] = weightedQuantile(entries, 0.5);
  }
  return centre;
}

// A quantile of the distances from `centre` to the rows that are not at it; 0 if all are.
inline double radiusAbout(const std::vector<double>& centre, const Sample& sample, double share) {
  std::vector<Weighted> entries;
  for (int row = 0; row < sample.rows; ++row) {
    long double squares = 0;
    for (int axis = 0; axis < sample.dimension; ++axis) {
      const long double gap = sample.coordinate(row, axis) - centre[axis];
      squares += gap * gap;
    }
    if (squares == 0 || sample.weight(row) == 0) continue;
    entries.push_back({static_cast<double>(std::sqrt(squares)), sample.weight(row)});
  }
  return entries.empty() ? 0 : weightedQuantile(entries, share);
}

}  // namespace barrow
