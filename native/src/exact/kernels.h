// Vectorised loops of the exact solvers. Arrays are aligned, and counts are multiples of kPanel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace barrow {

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

}  // namespace barrow
