// Lower bounds from 1-Lipschitz functions, fitted on some draws and judged on fresh ones.
#pragma once

#include "smooth/cones.h"
#include "smooth/draws.h"

namespace barrow {

// Draws a point of each smoothed distribution with the same noise, so that most of it cancels.
class PairDraws {
 public:
  // `moves` couple the points, unless the measure has a mixture. Both outlive this.
  PairDraws(const SignedMeasure& measure, const std::vector<Move>& moves);

  int dimension() const { return measure_.dimension; }

  // Fills `ends` with both points. The norm is the largest mean of the returned weight times the
  // difference of a function between them.
  double draw(Draws& draws, double share, std::span<double> ends) const;

 private:
  const SignedMeasure& measure_;
  const std::vector<Move>& moves_;
  Picker picker_;
  Picker components_;
};

Cones fitWitness(const Context& context, const PairDraws& pairs, uint64_t seed);

double witnessBound(const Context& context, const PairDraws& pairs, const Cones& witness,
                    uint64_t seed);

}  // namespace barrow
