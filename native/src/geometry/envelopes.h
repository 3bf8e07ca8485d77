// Planes above the potentials of the points in each box. Transport makes potentials steep, so that
// their maximum over a box says little, and the plane's slope nearly cancels the cost's.
#pragma once

#include <span>
#include <vector>

#include "geometry/boxes.h"
#include "runtime/context.h"
#include "runtime/wide.h"

namespace barrow {

class Envelopes {
 public:
  // The bound needs the gradient of a convex cost.
  static bool serves(const Ground& ground) {
    return ground.fold == kSquaredDifferences && ground.order >= 1;
  }

  // A target whose potential is -infinity is left out. Levels start at 1.
  Envelopes(const Context& context, const Ground& ground, const Boxes& targets,
            std::span<const Wide> potentials);

  // A lower bound on cost - the target's potential - allowances[query], over the queries of a panel
  // and the targets in a box. An allowance of -infinity leaves its query out.
  double leastExcess(const Boxes& queries, int panel, const double* allowances, int level,
                     int box) const;

 private:
  void fit(int level, int box, std::span<const Wide> potentials);

  Ground ground_;
  const Boxes& targets_;
  int dimension_;
  // For each level and box: the height at the box's centre, and the slope along each axis.
  std::vector<std::vector<double>> planes_;
};

}  // namespace barrow
