// A symmetric problem in which moving mass earns a price, so that the price sets the trimming.
#pragma once

#include "exact/masses.h"

namespace barrow {

// In the scaled units of a Ground.
struct PricedPoint {
  Mass trimmed;
  double cost;
  double largestCost;
  double price;
};

class PricedSolver {
 public:
  virtual ~PricedSolver() = default;

  // Solves the problem at its own trimming.
  virtual PricedPoint start() = 0;

  // Goes on from the last solution, to a higher price.
  virtual PricedPoint at(double price) = 0;
};

}  // namespace barrow
