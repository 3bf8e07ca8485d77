#include "geometry/ordering.h"

#include <algorithm>
#include <bit>
#include <span>

#include "runtime/hash.h"

namespace barrow {
namespace {

struct Keyed {
  double key;
  int row;
};

template <class T>
uint64_t hashOf(const T* point, int dimension) {
  uint64_t hash = 0;
  for (int axis = 0; axis < dimension; ++axis) {
    // Adding zero turns -0 into 0. The terms are independent, so they overlap in the pipeline.
    hash += scramble(std::bit_cast<uint64_t>(point[axis] + 0.0) ^ (0x2545f4914f6cdd1dU * axis));
  }
  return hash;
}

template <class T>
Repeats repeatsOf(const Sample& sample) {
  const size_t slots = std::bit_ceil(2 * static_cast<size_t>(sample.rows));
  std::vector<int> lastCopy(slots, -1);
  Repeats repeats{{}, std::vector<int>(sample.rows, -1)};
  for (int row = 0; row < sample.rows; ++row) {
    const T* point = sample.row<T>(row);
    size_t slot = hashOf(point, sample.dimension) & (slots - 1);
    while (lastCopy[slot] >= 0 &&
           !std::equal(point, point + sample.dimension, sample.row<T>(lastCopy[slot]))) {
      slot = (slot + 1) & (slots - 1);
    }
    if (lastCopy[slot] < 0) {
      repeats.firstRows.push_back(row);
    } else {
      repeats.nextCopy[lastCopy[slot]] = row;
    }
    lastCopy[slot] = row;
  }
  return repeats;
}

// Judges by a few rows, and by their gaps to each other rather than to a mean.
template <class T>
int widestAxis(const Sample& sample, std::span<const Keyed> cell, std::vector<double>& spread) {
  const size_t stride = ceilDiv<size_t>(cell.size(), 32);
  std::fill(spread.begin(), spread.end(), 0);
  for (size_t i = stride; i < cell.size(); i += stride) {
    const T* a = sample.row<T>(cell[i].row);
    const T* b = sample.row<T>(cell[i / stride / 2 * stride].row);
    for (int axis = 0; axis < sample.dimension; ++axis) {
      spread[axis] += std::abs(static_cast<double>(a[axis]) - b[axis]);
    }
  }
  return static_cast<int>(std::max_element(spread.begin(), spread.end()) - spread.begin());
}

template <class T>
void splitCell(const Context& context, const Sample& sample, std::span<Keyed> cell,
               std::vector<double>& spread) {
  if (cell.size() <= 4) return;
  context.checkCancelled();
  const int axis = widestAxis<T>(sample, cell, spread);
  for (Keyed& each : cell) each.key = sample.row<T>(each.row)[axis];
  const size_t lower = std::bit_floor(cell.size() - 1);
  std::nth_element(cell.begin(), cell.begin() + static_cast<ptrdiff_t>(lower), cell.end(),
                   [](const Keyed& a, const Keyed& b) { return a.key < b.key; });
  splitCell<T>(context, sample, cell.first(lower), spread);
  splitCell<T>(context, sample, cell.subspan(lower), spread);
}

}  // namespace

Repeats findRepeats(const Sample& sample) {
  return sample.visit([&]<class T>(const T*) { return repeatsOf<T>(sample); });
}

std::vector<int> spatialOrdering(const Context& context, const Sample& sample) {
  const Repeats repeats = findRepeats(sample);
  const std::vector<int>& nextCopy = repeats.nextCopy;
  const std::vector<Keyed> distinct = sample.visit([&]<class T>(const T*) {
    std::vector<Keyed> rows;
    rows.reserve(repeats.firstRows.size());
    for (const int row : repeats.firstRows) rows.push_back({0, row});
    std::vector<double> spread(sample.dimension);
    splitCell<T>(context, sample, rows, spread);
    return rows;
  });
  std::vector<int> ordering;
  ordering.reserve(sample.rows);
  for (const Keyed& each : distinct) {
    ordering.push_back(each.row);
    for (int copy = nextCopy[each.row]; copy >= 0; copy = nextCopy[copy]) ordering.push_back(~copy);
  }
  return ordering;
}

}  // namespace barrow
