#include "exact/solution.h"

#include <algorithm>
#include <numeric>

#include "barrow/exact.h"
#include "runtime/error.h"
#include "runtime/wide.h"

namespace barrow {
namespace {

// Writes the plan by rows, and returns what each row has left.
Sides<std::vector<Mass>> writePlan(const std::vector<Flow>& plan, const Masses& masses, size_t room,
                                   double* amounts, int* indices) {
  std::vector<size_t> next(masses.capacities[0].size() + 1);
  for (const Flow& flow : plan) ++next[flow.rows[0] + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  Sides<std::vector<Mass>> left = masses.capacities;
  const double one = toDouble(masses.totals.one);
  for (const Flow& flow : plan) {
    const size_t place = next[flow.rows[0]]++;
    amounts[place] = toDouble(flow.mass) / one;
    for (size_t side = 0; side < 2; ++side) {
      indices[side * room + place] = flow.rows[side];
      left[side][flow.rows[side]] -= flow.mass;
    }
  }
  return left;
}

}  // namespace

Solution Solution::empty(const Masses& masses) {
  return {{},
          {std::vector<double>(masses.capacities[0].size()),
           std::vector<double>(masses.capacities[1].size())}};
}

void Solution::dropDust(const Masses& masses) {
  std::erase_if(plan, [&](const Flow& flow) {
    return masses.totals.isDust(flow.mass, std::min(masses.capacities[0][flow.rows[0]],
                                                    masses.capacities[1][flow.rows[1]]));
  });
}

double Solution::cost(const Totals& totals) const {
  const double one = toDouble(totals.one);
  Wide total;
  for (const Flow& flow : plan) total = total + Wide{toDouble(flow.mass) / one * flow.cost};
  return total.high;
}

// The distance survives a cost that overflows or underflows.
Value valueOf(double scaledCost, const Ground& ground, const Measure& measure) {
  const double cost = ground.unscale(scaledCost);
  const double length = ground.scale * std::pow(scaledCost, 1 / ground.order);
  const double order = Ground::of(measure).order / (measure.metric == kCosine ? 2 : 1);
  const double distance =
      std::isnormal(cost) ? std::pow(cost, 1 / order) : std::pow(length, ground.order / order);
  return {order == measure.order ? cost : std::pow(distance, measure.order), distance};
}

void writeSolution(const Solution& solution, const Masses& masses, const Ground& ground,
                   Value value, TransportOutput output) {
  const Totals& totals = masses.totals;
  const size_t room = masses.capacities[0].size() + masses.capacities[1].size();
  if (solution.plan.size() > room) fail(kInternalError, "the plan is not a forest");
  double* potentials = output.values + kTransportFields;
  double* trimmed = potentials + room;
  const auto left = writePlan(solution.plan, masses, room, trimmed + room, output.indices);

  // The gap is summed as complementary slackness, whose terms do not cancel.
  const double one = toDouble(totals.one);
  double gap = solution.dualSlack * solution.cost(totals);
  for (const Flow& flow : solution.plan) {
    const double mass = toDouble(flow.mass) / one;

    gap += mass * std::abs(reducedCost(flow.cost, {solution.potentials[0][flow.rows[0]]},
                                       {solution.potentials[1][flow.rows[1]]}));
  }
  const double unit = ground.unscale(1);
  for (int side = 0; side < 2; ++side) {
    const std::vector<double>& own = solution.potentials[side];
    const double highest = *std::max_element(own.begin(), own.end());
    const double capacity = toDouble(totals.capacity[side]);
    for (size_t row = 0; row < own.size(); ++row) {
      const bool isKept = totals.isDust(left[side][row], masses.capacities[side][row]);
      const double unmoved = isKept ? 0 : toDouble(left[side][row]);
      gap += unmoved / one * (highest - own[row]);
      *potentials++ = std::isnormal(unit) ? own[row] * unit : ground.unscale(own[row]);
      *trimmed++ = unmoved == 0 ? 0 : unmoved / capacity;
    }
  }

  output.values[kTransportCost] = value.cost;
  output.values[kTransportDistance] = value.distance;
  output.values[kTransportGap] = ground.unscale(gap);
  output.values[kTransportPlanSize] = static_cast<double>(solution.plan.size());
}

}  // namespace barrow
