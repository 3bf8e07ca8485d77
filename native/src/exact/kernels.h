// Vectorised loops of the exact solvers. Arrays are aligned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace barrow {

// Counts are multiples of kPanel.
template <class T>
struct PricingKernels {
  // Subtracts potentials[target] from each of kPanel lines of a tile. Returns a bit for each line
  // that then has a value at or below its threshold.
  uint32_t (*subtractAndFlag)(T* tile, ptrdiff_t stride, int count, const T* potentials,
                              const T* thresholds);

  // The place of the least value, or of the first from `begin` on, that is at or below the
  // threshold. Both return `count` if there is none.
  int (*leastAtMost)(const T* values, int count, T threshold);
  int (*nextAtMost)(const T* values, int begin, int count, T threshold);
};

template <class T>
const PricingKernels<T>& pricingKernels();

// The searches below take a multiple of this many columns.
constexpr int kColumnStep = 8;

struct NearestColumn {
  int column;
  double distance;
};

// One step of Dijkstra's search over a dense matrix:
// distances = min(distances, offset + costs - potentials). A column's rank is its index, plus
// `count` if it is taken. Returns the nearest column of the lowest rank, and takes it out of the
// search by making its distance and potential infinite.
using RelaxKernel = NearestColumn (*)(const double* costs, double* potentials, const double* ranks,
                                      double offset, int count, double* distances);

RelaxKernel relaxKernel();

struct PricedPair {
  int row;
  int column;
  int64_t reducedCost;
};

// The least of costs[row * width + column] + rowPrices[row] - columnPrices[column], with prices
// that may wrap around and need no alignment. Its place is found only if it is negative.
using PriceRowsKernel = PricedPair (*)(const int64_t* costs, int width,
                                       std::span<const uint64_t> rowPrices,
                                       const uint64_t* columnPrices);

PriceRowsKernel priceRowsKernel();

}  // namespace barrow
