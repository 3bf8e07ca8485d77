#include "line/sorting.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>

#include "barrow/runtime.h"
#include "runtime/error.h"
#include "runtime/memory.h"

namespace barrow {
namespace {

template <class Key>
void sortKeys(Key* keys, size_t count) {
  const hwy::Sorter sorter;
  sorter(keys, count, hwy::SortAscending());
}

}  // namespace

void sortValues(std::span<double> values) { sortKeys(values.data(), values.size()); }

int sortNumbers(int count, double* values, char* message) {
  return guarded(message, [&] { sortKeys(values, count); });
}

// Sorting pairs is several times slower than sorting words. So the row takes the place of a value's
// last bits, and the few runs that differ only there are put right afterwards.
void sortWithRows(std::span<double> values, std::span<int> rows) {
  const size_t count = values.size();
  const int64_t rowMask = static_cast<int64_t>(std::bit_ceil(count)) - 1;
  const Buffer<int64_t> keys(count);
  for (size_t row = 0; row < count; ++row) {
    const auto bits = std::bit_cast<int64_t>(values[row] + 0.0);
    keys[row] = ((bits < 0 ? bits ^ INT64_MAX : bits) & ~rowMask) | static_cast<int64_t>(row);
  }
  sortKeys(keys.data(), count);
  for (size_t i = 0; i < count; ++i) rows[i] = static_cast<int>(keys[i] & rowMask);
  const auto precedes = [&](int a, int b) {
    return values[a] < values[b] || (values[a] == values[b] && a < b);
  };
  for (size_t begin = 0, end = 1; end <= count; ++end) {
    if (end < count && (keys[end] | rowMask) == (keys[begin] | rowMask)) continue;
    const auto run = rows.subspan(begin, end - begin);
    if (!std::is_sorted(run.begin(), run.end(), precedes))
      std::sort(run.begin(), run.end(), precedes);
    begin = end;
  }
  for (size_t i = 0; i < count; ++i) keys[i] = std::bit_cast<int64_t>(values[rows[i]]);
  for (size_t i = 0; i < count; ++i) values[i] = std::bit_cast<double>(keys[i]);
}

}  // namespace barrow
