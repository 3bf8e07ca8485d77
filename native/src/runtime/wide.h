// A sum of two doubles, good to about 32 digits.
#pragma once

#include "runtime/shared.h"

namespace barrow {

struct Wide {
  double high = 0;
  double low = 0;

  // Knuth's error-free addition.
  BARROW_SHARED static Wide sum(double a, double b) {
    const double high = a + b;
    const double fromB = high - a;
    return {high, (a - (high - fromB)) + (b - fromB)};
  }

  BARROW_SHARED Wide operator-() const { return {-high, -low}; }

  BARROW_SHARED friend Wide operator+(Wide a, Wide b) {
    const Wide leading = sum(a.high, b.high);
    return sum(leading.high, leading.low + (a.low + b.low));
  }
  BARROW_SHARED friend Wide operator-(Wide a, Wide b) { return a + -b; }
  BARROW_SHARED friend bool operator<(Wide a, Wide b) {
    return a.high < b.high || (a.high == b.high && a.low < b.low);
  }
};

// cost - a - b, accurate even where a and b are huge and cancel.
BARROW_SHARED inline double reducedCost(double cost, Wide a, Wide b) {
  const Wide both = Wide::sum(a.high, b.high);
  return (cost - both.high) - (both.low + (a.low + b.low));
}

}  // namespace barrow
