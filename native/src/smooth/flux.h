// Upper bounds. Any flow from one distribution to the other stays a flow when it is smoothed, and
// the integral of its magnitude, in which opposite currents cancel, bounds the distance.
#pragma once

#include "smooth/transport.h"

namespace barrow {

// For the flow that takes each move along a straight line. Its draws visit about `visits` moves in
// all.
double straightFluxBound(const Context& context, const SignedMeasure& measure,
                         const std::vector<Move>& moves, double visits, uint64_t seed);

// From points to a mixture, for a flow that is still if the points follow the mixture.
double mixtureFluxBound(const Context& context, const SignedMeasure& measure, uint64_t seed);

}  // namespace barrow
