#include "lemon_peer.h"

#define LEMON_ONLY_TEMPLATES
#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

#include <cmath>

#include "geometry/sample.h"

namespace barrow::bench {
namespace {

// This many units to 1 keep ten digits without overflow.
constexpr double kUnits = 1e10;

int64_t pairCost(const Sides<Sample>& samples, int first, int second, double order) {
  const double* x = samples[0].row<double>(first);
  const double* y = samples[1].row<double>(second);
  double squares = 0;
  for (int axis = 0; axis < samples[0].dimension; ++axis) {
    squares += (x[axis] - y[axis]) * (x[axis] - y[axis]);
  }
  return std::llround(kUnits * (order == 2 ? squares : std::pow(squares, order / 2)));
}

}  // namespace

double lemonCost(const Options& options, const Data& data) {
  const Sides<Sample> samples = Sample::pairAt(data.fields().data());
  const int rows = samples[0].rows;
  if (rows != samples[1].rows || samples[0].isFloat || samples[0].weights != nullptr) {
    throw std::invalid_argument("method=lemon needs m=n, float=0 and weights=0");
  }
  // Each side's last node is a dummy, which takes the other side's trimmed rows for free.
  const int side = rows + 1;
  std::vector<std::pair<int, int>> ends;
  for (int pair = 0; pair + 1 < side * side; ++pair)
    ends.emplace_back(pair / side, side + pair % side);
  using Graph = lemon::StaticDigraph;
  Graph graph;
  graph.build(2 * side, ends.begin(), ends.end());

  const double order = options.number("p");
  Graph::ArcMap<int64_t> costs(graph);
  for (int arc = 0; arc < graph.arcNum(); ++arc) {
    const int first = ends[arc].first;
    const int second = ends[arc].second - side;
    costs[Graph::arc(arc)] =
        first < rows && second < rows ? pairCost(samples, first, second, order) : 0;
  }
  const auto trimmed = static_cast<int>(std::lround(options.number("eps") * rows));
  Graph::NodeMap<int> supplies(graph);
  for (int node = 0; node < 2 * side; ++node) {
    supplies[Graph::node(node)] = (node < side ? 1 : -1) * (node % side == rows ? trimmed : 1);
  }
  lemon::NetworkSimplex<Graph, int, int64_t> simplex(graph);
  if (simplex.costMap(costs).supplyMap(supplies).run() != decltype(simplex)::OPTIMAL) {
    throw std::runtime_error("LEMON found no optimum");
  }
  return simplex.totalCost<double>() / kUnits / rows;
}

}  // namespace barrow::bench
