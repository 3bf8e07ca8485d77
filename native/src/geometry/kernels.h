// Vectorised loops over points and pairs, for the instruction set in use.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

namespace barrow {

// Points are packed in panels of this many: all their first coordinates, all their second ones and
// so on, and last a bias for each point.
constexpr int kPanel = 32;

// How the coordinates of two points fold into one number.
enum Fold { kSquaredDifferences, kAbsoluteDifferences, kLargestDifference, kNegatedProducts };

template <class T>
struct GeometryKernels {
  // For the first `queryCount` points of one panel (rounded up to a multiple of 4) and all those of
  // `panels` others: out[query * stride + target] = fold + both biases.
  using Tile = void (*)(const T* queries, int queryCount, const T* targets, int panels,
                        int dimension, T* out, ptrdiff_t stride);
  std::array<Tile, 4> tile;

  // value = min((max(value, 0) * factor)^exponent, ceiling), on whole panels. Exponents 1/2, 1 and
  // 2 round correctly. Others err by a few units in the last place of the logarithm.
  void (*power)(T* values, ptrdiff_t count, T factor, T exponent, T ceiling);

  // The fold of (a - b) * inverseScale in double precision. Not for kNegatedProducts.
  using Pair = double (*)(const T* a, const T* b, int dimension, double inverseScale);
  std::array<Pair, 3> pair;
};

template <class T>
const GeometryKernels<T>& geometryKernels();

}  // namespace barrow
