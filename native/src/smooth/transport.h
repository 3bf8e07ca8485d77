// Exact transport from the positive part of some weighted points to the negative part.
#pragma once

#include "smooth/signed_measure.h"

namespace barrow {

struct Move {
  int from;
  int to;
  double mass;
};

struct SignedTransport {
  double cost = 0;
  std::vector<Move> moves;
  // For each point of negative weight. At order 1, min(distance - potential) over them attains the
  // cost.
  std::vector<int> sinks;
  std::vector<double> potentials;
};

// The weights add up to 0. Moves name points of `points`, among those that `rows` lists.
SignedTransport transportSigned(const Context& context, const SignedMeasure& points,
                                std::span<const int> rows, std::span<const double> weights,
                                double order);

SignedTransport transportSigned(const Context& context, const SignedMeasure& points,
                                const double* weights, double order);

}  // namespace barrow
