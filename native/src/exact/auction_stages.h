// Where an auction starts a level sooner than pivots would, and how far it goes. Steps are in
// spacings: the usual gap in reduced cost between a point's best few arcs.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "exact/auction.h"
#include "geometry/boxes.h"
#include "runtime/probes.h"

namespace barrow {

// A coarser level's prices are off by about this much over long distances, and smaller steps crawl.
constexpr double kFirstStep = 1000;
constexpr int kMostRepeats = 8;

struct AuctionStage {
  double lastStep;
  // From how many sides a pricing pass then looks for better arcs.
  int pricedSides;
  // The stage is repeated if a larger share of the points had missed an arc by over two steps.
  double toleratedShare;
};

// The mass that nearly all nodes of both sides have, or 0 if there is none.
inline Mass commonMass(std::span<const Mass> masses, int sources) {
  const auto isMostly = [](std::span<const Mass> side, Mass unit) {
    return std::ranges::count(side, unit) * 10 >= std::ssize(side) * 9;
  };
  for (int probe = 0; probe < 3; ++probe) {
    const Mass unit = masses[probedPlace(probe, sources)];
    if (isMostly(masses.first(sources), unit) && isMostly(masses.subspan(sources), unit))
      return unit;
  }
  return 0;
}

// None if the simplex is faster alone. As the dimension rises its cycles shorten, and the further
// pricing passes cost more. Unequal masses take several times as many bids, each of them slower.
inline std::vector<AuctionStage> auctionStages(std::span<const Mass> masses, int sources,
                                               int dimension) {
  constexpr size_t kLeastNodes = 6000;
  if (masses.size() < kLeastNodes || dimension > Boxes::kMostAxes) return {};
  if (commonMass(masses, sources) == 0) return {};
  if (dimension > 3) return {{0.4, 2, 0.2}, {0.01}};
  return {{10, 1, 0.1}, {0.4, 2, 0.05}, {0.08, 1, 0.003}, {0.003}};
}

}  // namespace barrow
