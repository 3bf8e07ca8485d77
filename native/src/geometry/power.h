// Powers of a length, for the host and the GPU.
#pragma once

#include <cmath>

#include "runtime/shared.h"

namespace barrow {

// The quarters in an exponent that roots and a few products can raise to, or 0 for any other.
BARROW_SHARED inline int quartersOf(double exponent) {
  const int quarters = exponent <= 4 ? static_cast<int>(4 * exponent) : 0;
  return quarters == 4 * exponent ? quarters : 0;
}

// Roots are faster than a logarithm, and round alike on every back end.
template <class T>
BARROW_SHARED T powerOf(T base, T exponent) {
  const int quarters = quartersOf(exponent);
  if (quarters == 0) return std::pow(base, exponent);
  T power = 1;
  if (quarters % 4 != 0) {
    const T root = std::sqrt(base);
    if (quarters % 4 >= 2) power = root;
    if (quarters % 2 == 1) power *= std::sqrt(root);
  }
  for (int i = 0; i < quarters / 4; ++i) power *= base;
  return power;
}

}  // namespace barrow
