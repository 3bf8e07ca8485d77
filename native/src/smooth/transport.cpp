#include "smooth/transport.h"

#include "exact/dense.h"

namespace barrow {

SignedTransport transportSigned(const Context& context, const SignedMeasure& points,
                                std::span<const int> rows, std::span<const double> weights,
                                double order) {
  Sides<std::vector<int>> places;
  Sides<std::vector<double>> coordinates;
  Sides<std::vector<double>> sizes;
  double mass = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (weights[i] == 0) continue;
    const int side = weights[i] > 0 ? 0 : 1;
    places[side].push_back(rows[i]);
    coordinates[side].insert(coordinates[side].end(), points.point(rows[i]),
                             points.point(rows[i] + 1));
    sizes[side].push_back(std::abs(weights[i]));
    mass += std::abs(weights[i]) / 2;
  }
  if (places[0].empty() || places[1].empty()) return {};
  Sides<Sample> samples;
  for (int side = 0; side < 2; ++side) {
    samples[side] = {.points = coordinates[side].data(),
                     .weights = sizes[side].data(),
                     .rows = static_cast<int>(places[side].size()),
                     .dimension = points.dimension};
  }
  const Measure measure{kEuclidean, order, {}};
  // The caller has reserved the room for one such solve on each thread.
  Reservation growth(context, 0);
  const auto costs = pointCosts(samples, Ground::of(measure));
  const DenseSolution found =
      solveDense(context.step(0, 0), measure, kTunedSolver, samples, *costs, growth);
  SignedTransport transport{mass * found.value.cost, {}, places[1]};
  for (const Flow& flow : found.solution.plan) {
    transport.moves.push_back({places[0][flow.rows[0]], places[1][flow.rows[1]],
                               mass * toDouble(flow.mass) / toDouble(found.masses.totals.one)});
  }
  for (const double potential : found.solution.potentials[1]) {
    transport.potentials.push_back(costs->ground().unscale(potential));
  }
  return transport;
}

SignedTransport transportSigned(const Context& context, const SignedMeasure& points,
                                const double* weights, double order) {
  const std::vector<int> rows = rowsUpTo(points.size);
  return transportSigned(context, points, rows, {weights, rows.size()}, order);
}

}  // namespace barrow
