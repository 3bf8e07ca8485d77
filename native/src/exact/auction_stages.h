// Where an auction starts a level sooner than pivots would, and how far it goes. Steps are in
// spacings: the usual gap in reduced cost between a point's best few arcs.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "exact/auction.h"

namespace barrow {

// A coarser level's prices are off by about this much over long distances, and smaller steps crawl.
constexpr double kFirstStep = 250;
constexpr int kMostRepeats = 8;

struct AuctionStage {
  double lastStep;
  // From how many sides a pricing pass then looks for better arcs.
  int pricedSides;
  // The stage is repeated if a larger share of the points had missed an arc by over two steps.
  double toleratedShare;
};

// On heavy tails, a step that suits the centre is far too small for the outskirts.
inline bool isOneStepEnough(std::span<const double> spacings, double usual) {
  constexpr double kWide = 20;
  const auto wide =
      std::ranges::count_if(spacings, [&](double gap) { return gap > kWide * usual; });
  return usual > 0 && wide < std::ssize(spacings) / 10;
}

// None if the simplex is faster alone. As the dimension rises its cycles shorten, and the further
// pricing passes cost more. Unequal masses take several times as many bids, and so stop early.
inline std::vector<AuctionStage> auctionStages(std::span<const Mass> masses, int sources,
                                               int dimension) {
  constexpr size_t kLeastMatchedNodes = 6000;
  constexpr size_t kLeastNodes = 120000;
  if (masses.size() < kLeastMatchedNodes || dimension > 8) return {};
  if (Auction::isMatching(masses, sources)) {
    if (dimension > 3) return {{0.4, 2, 0.2}, {0.01}};
    return {{10, 1, 0.1}, {0.4, 2, 0.05}, {0.08, 1, 0.003}, {0.003}};
  }
  if (masses.size() < kLeastNodes || dimension > 3) return {};
  return {{10, 1, 0.1}, {2, 2, 0.02}, {1}};
}

}  // namespace barrow
