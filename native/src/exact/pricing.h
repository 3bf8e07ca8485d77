// Finds, among all pairs, those of least reduced cost, without storing the pairs.
#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "exact/simplex.h"
#include "geometry/costs.h"
#include "runtime/hash.h"

namespace barrow {

struct Candidate {
  int target = -1;
  double cost = 0;
  // The reduced cost plus one to two tolerances: negative only for a violated arc. The spread is
  // pseudo-random, so that queries do not all choose the same one of many tied targets.
  double key = 0;
};

struct Search {
  // The side whose points are the queries.
  int side = 0;
  // A target whose potential is -infinity is left out.
  Sides<std::span<const Wide>> potentials;
  int perQuery = 1;
  double keyBelow = HUGE_VAL;
  Tolerance tolerance;
  // The progress to report at its start and at its end.
  Sides<double> progress = {0, 0};

  // `rows` are the pair's rows in the first sample and in the second.
  double keyOf(double cost, int query, int target, Sides<int> rows) const {
    return reducedCost(cost, potentials[side][query], potentials[1 - side][target]) +
           tolerance.at(cost) * (1 + unitHash(rows[0], rows[1]));
  }
};

// Screens pairs in single precision and takes the exact cost of all that the screen cannot rule
// out, so what it returns does not depend on the screen.
class Pricer {
 public:
  // `floatsSuffice` is shared by the pricers of one problem. It turns false, and the screen changes
  // to double precision, once too many pairs need their exact cost.
  Pricer(const Context& context, const Costs& costs, Selection selection, bool& floatsSuffice);

  // Trades memory for the arithmetic of later searches, if that pays and fits.
  void storeIfWorthwhile(Reservation& memory, bool searchesOften);
  bool isStored() const { return stored_; }

  const Context& context() const { return context_; }
  const Costs& costs() const { return costs_; }
  const Selection& selection() const { return selection_; }
  // A pricer of other rows of the same problem.
  Pricer among(Selection selection) const { return {context_, costs_, selection, floatsSuffice_}; }

  // perQuery places for each query, best first. Unused ones have target -1.
  std::vector<Candidate> search(const Search& search);

  // What the screens of a problem and of its coarser versions may take.
  static double bytesPerPoint(int dimension) {
    return 12.0 * dimension + (dimension <= Boxes::kMostAxes ? 16.0 * dimension : 0) + 24;
  }

 private:
  Context context_;
  const Costs& costs_;
  Selection selection_;
  bool& floatsSuffice_;
  bool stored_ = false;
  std::unique_ptr<Screen<float>> floats_;
  std::unique_ptr<Screen<double>> doubles_;
};

}  // namespace barrow
