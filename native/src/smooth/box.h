// The moments of the weighted points in one box on the line.
#pragma once

#include "runtime/wide.h"
#include "smooth/polynomial.h"

namespace barrow {

struct Box {
  // Σ weight × offset^k. The first is taken from `net`.
  Polynomial moments{};
  Wide net;
  double gross = 0;
  double farthest = 0;

  void add(const Box& other) {
    for (int k = 0; k < kTerms; ++k) moments[k] += other.moments[k];
    net = net + other.net;
    gross += other.gross;
    farthest = greater(farthest, other.farthest);
  }

  // Equal samples in different orders leave only rounding.
  void settle() {
    moments[0] = net.high + net.low;
    double noise = 0x1p-50 * gross;
    for (double& moment : moments) {
      if (std::abs(moment) <= noise) moment = 0;
      noise *= farthest;
    }
  }
};

}  // namespace barrow
