// A coarse smooth norm in any dimension, for comparing many signed measures on the same points.
#pragma once

#include "smooth/signed_measure.h"

namespace barrow {

// Draws nodes from the smoothed pooled points, and shares each point's weight among them by its
// kernel over the nodes' density. `weights` and `norms` are as in measureSmoothReplicates.
void nodeNorms(const Context& context, const SignedMeasure& measure, int nodeCount, uint64_t seed,
               int count, const double* weights, double* norms);

// The same sharing, for the points of `measure` that follow those of `anchors`, on nodes that
// depend on the anchors alone. Returns the nodes. The other arguments are as in spreadOnNodes.
SignedMeasure spreadPoints(const Context& context, const SignedMeasure& anchors,
                           const SignedMeasure& measure, int nodeCount, uint64_t seed, int count,
                           const double* weights, double* onNodes);

}  // namespace barrow
