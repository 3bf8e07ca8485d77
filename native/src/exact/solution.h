// What every exact solver returns, and how it reaches the caller.
#pragma once

#include <vector>

#include "exact/masses.h"
#include "geometry/ground.h"

namespace barrow {

struct Flow {
  Mass mass;
  Sides<int> rows;
  double cost;
};

// Costs and potentials are in the scaled units of a Ground.
struct Solution {
  std::vector<Flow> plan;
  // f and g, with f[i] + g[j] <= cost(i, j).
  Sides<std::vector<double>> potentials;
  // How far that may fail, summed over any plan, as a share of the cost.
  double dualSlack = 0;

  // With potentials of 0, which prove optimal any plan that costs nothing.
  static Solution empty(const Masses& masses);

  void dropDust(const Masses& masses);
  double cost(const Totals& totals) const;
};

// In the data's own units.
struct Value {
  double cost = 0;
  double distance = 0;
};

Value valueOf(double scaledCost, const Ground& ground, const Measure& measure);

// The place of one solution in the flat API's arrays.
struct TransportOutput {
  double* values;
  int* indices;
};

void writeSolution(const Solution& solution, const Masses& masses, const Ground& ground,
                   Value value, TransportOutput output);

}  // namespace barrow
