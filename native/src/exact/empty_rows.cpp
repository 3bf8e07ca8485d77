#include "exact/empty_rows.h"

#include <algorithm>

#include "exact/pricing.h"

namespace barrow {

void fillEmptyRows(const Context& context, const Costs& costs, const Masses& masses,
                   Selection orderings, Solution& solution) {
  if (solution.cost(masses.totals) == 0) return;
  for (int side = 0; side < 2; ++side) {
    const std::vector<Mass>& capacities = masses.capacities[side];
    if (std::find(capacities.begin(), capacities.end(), 0) == capacities.end()) continue;
    Sides<std::vector<int>> rows;
    double ceiling = -HUGE_VAL;
    for (const int entry : orderings[side]) {
      const int row = entry < 0 ? ~entry : entry;
      if (capacities[row] == 0) rows[side].push_back(row);
      if (capacities[row] != 0) ceiling = std::max(ceiling, solution.potentials[side][row]);
    }
    // The first sample's empty rows have their potentials by the time that the second's need them.
    Sides<std::vector<Wide>> potentials;
    potentials[side].resize(rows[side].size());
    for (const int entry : orderings[1 - side]) {
      const int row = entry < 0 ? ~entry : entry;
      if (side == 0 && masses.capacities[1][row] == 0) continue;
      rows[1 - side].push_back(row);
      potentials[1 - side].push_back({solution.potentials[1 - side][row]});
    }
    bool floatsSuffice = true;
    const auto found = Pricer(context, costs, {rows[0], rows[1]}, floatsSuffice)
                           .search({side, {potentials[0], potentials[1]}});
    for (size_t i = 0; i < found.size(); ++i) {
      solution.potentials[side][rows[side][i]] =
          std::min(ceiling, found[i].cost - potentials[1 - side][found[i].target].high);
    }
  }
}

}  // namespace barrow
