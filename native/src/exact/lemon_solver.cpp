#include "exact/lemon_solver.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace barrow {
namespace {

thread_local const Context* runningContext = nullptr;

// LEMON's loop has no hook, but each pivot asks whether an amount of flow is `> 0`.
struct PolledMass {
  PolledMass(Mass amount = 0) : value(amount) {}  // NOLINT(google-explicit-constructor)
  operator Mass() const { return value; }         // NOLINT(google-explicit-constructor)
  PolledMass operator-(PolledMass other) const { return value - other.value; }
  void operator+=(Mass amount) { value += amount; }
  void operator-=(Mass amount) { value -= amount; }
  bool operator>(int amount) const {
    runningContext->checkCancelled();
    return value > amount;
  }

  Mass value;
};

}  // namespace
}  // namespace barrow

template <>
struct std::numeric_limits<barrow::PolledMass> : std::numeric_limits<barrow::Mass> {
  static barrow::PolledMass infinity() { return max(); }
};

#define LEMON_ONLY_TEMPLATES
#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

namespace barrow {
namespace {

using Graph = lemon::SmartDigraph;
using Cost = __int128;

// A cost at the cap is 2^kCostBits, which leaves room for paths through 2^31 nodes.
constexpr int kCostBits = 92;

template <class Function>
struct ComputedMap {
  Function function;
  template <class Item>
  auto operator[](Item item) const {
    return function(Graph::id(item));
  }
};
template <class Function>
ComputedMap(Function) -> ComputedMap<Function>;

// The augmented problem, with a hub through which any mass can pass at a cost above every path.
// What it carries at the optimum has no other way.
class Network {
 public:
  Network(const PairList& pairs, const Masses& masses)
      : pairs_(pairs),
        masses_(masses),
        sizes_{static_cast<int>(masses.capacities[0].size()),
               static_cast<int>(masses.capacities[1].size())},
        hub_(sizes_[0] + sizes_[1] + 2) {
    for (int each = 0; each <= hub_; ++each) graph_.addNode();
    graph_.reserveArc(static_cast<int>(pairs.costs.size()) + 2 * hub_);
    for (size_t pair = 0; pair < pairs.costs.size(); ++pair) {
      addArc(node(0, pairs.rows[0][pair]), node(1, pairs.rows[1][pair]));
    }
    for (int row = 0; row < sizes_[0]; ++row) addArc(node(0, row), node(1, sizes_[1]));
    for (int row = 0; row < sizes_[1]; ++row) addArc(node(0, sizes_[0]), node(1, row));
    firstHubArc_ = graph_.arcNum();
    for (int row = 0; row < sizes_[0]; ++row) addArc(node(0, row), hub_);
    for (int row = 0; row < sizes_[1]; ++row) addArc(hub_, node(1, row));
  }

  // Costs above 2^capExponent count as that much.
  Solution solve(int capExponent) {
    lemon::NetworkSimplex<Graph, PolledMass, Cost> simplex(graph_);
    const auto costOf = [&](int arc) -> Cost {
      if (arc >= firstHubArc_) return (Cost{1} << kCostBits) * hub_;
      if (arc >= std::ssize(pairs_.costs)) return 0;
      return static_cast<Cost>(
          std::ldexp(std::min(1.0, std::ldexp(pairs_.costs[arc], -capExponent)), kCostBits));
    };
    simplex.costMap(ComputedMap{costOf}).supplyMap(ComputedMap{[&](int id) { return supply(id); }});
    if (simplex.run() != decltype(simplex)::OPTIMAL) fail(kInternalError, "LEMON found no optimum");
    const auto flowOn = [&](int arc) -> Mass { return simplex.flow(Graph::arcFromId(arc)); };
    for (int side = 0, arc = firstHubArc_; side < 2; ++side) {
      for (int row = 0; row < sizes_[side]; ++row) requireRouted(side, row, flowOn(arc++));
    }

    Solution solution = Solution::empty(masses_);
    for (int pair = 0; pair < std::ssize(pairs_.costs); ++pair) {
      if (flowOn(pair) == 0) continue;
      solution.plan.push_back(
          {flowOn(pair), {pairs_.rows[0][pair], pairs_.rows[1][pair]}, pairs_.costs[pair]});
    }
    solution.dropDust(masses_);
    if (solution.plan.empty()) return solution;
    const auto priceAt = [&](int id) { return simplex.potential(Graph::nodeFromId(id)); };
    const Cost origin = priceAt(node(0, solution.plan[0].rows[0]));
    for (int side = 0; side < 2; ++side) {
      for (int row = 0; row < sizes_[side]; ++row) {
        const auto price = static_cast<double>(priceAt(node(side, row)) - origin);
        solution.potentials[side][row] =
            std::ldexp(side == 0 ? -price : price, capExponent - kCostBits);
      }
    }
    return solution;
  }

 private:
  int node(int side, int row) const { return side == 0 ? row : sizes_[0] + 1 + row; }
  void addArc(int from, int to) { graph_.addArc(Graph::nodeFromId(from), Graph::nodeFromId(to)); }

  Mass supply(int id) const {
    if (id == hub_) return 0;
    const int side = id > sizes_[0] ? 1 : 0;
    const int row = id - node(side, 0);
    const Mass mass =
        row == sizes_[side] ? masses_.totals.unmoved(1 - side) : masses_.capacities[side][row];
    return side == 0 ? mass : -mass;
  }

  void requireRouted(int side, int row, Mass stranded) const {
    if (masses_.totals.isDust(stranded, masses_.capacities[side][row])) return;
    fail(kInfeasible, "the allowed pairs cannot carry the untrimmed mass: the row at index ", row,
         " of the ", side == 0 ? "first" : "second", " sample is left with ",
         toDouble(stranded) / toDouble(masses_.totals.one), "; allow more pairs or trim more");
  }

  const PairList& pairs_;
  const Masses& masses_;
  Sides<int> sizes_;
  int hub_;
  int firstHubArc_ = 0;
  Graph graph_;
};

}  // namespace

Solution solveWithLemon(const Context& context, const PairList& pairs, const Masses& masses) {
  runningContext = &context;
  Network network(pairs, masses);
  const auto rows = static_cast<double>(masses.capacities[0].size() + masses.capacities[1].size());
  const auto exponentAbove = [](double cost) { return cost > 0 ? std::ilogb(cost) + 1 : 0; };
  const auto larger = [](double a, double b) { return std::max(a, b); };
  int cap = exponentAbove(std::accumulate(pairs.costs.begin(), pairs.costs.end(), 0.0, larger));
  for (;;) {
    Solution solution = network.solve(cap);
    double largestUsed = 0;
    for (const Flow& flow : solution.plan) largestUsed = std::max(largestUsed, flow.cost);
    if (largestUsed == 0) return {std::move(solution.plan), Solution::empty(masses).potentials};
    // A pair that costs more than a whole path of used ones is never needed, so a cap there
    // changes no optimum and gives the digits back to the costs that count.
    const int needed = exponentAbove(largestUsed) + exponentAbove(rows);
    if (cap <= needed) return solution;
    cap = needed;
  }
}

Solution solveWithLemon(const Context& context, const Costs& costs, const Masses& masses) {
  Sides<std::vector<int>> rows;
  std::vector<double> values;
  values.reserve(masses.capacities[0].size() * masses.capacities[1].size());
  for (auto& side : rows) side.reserve(values.capacity());
  for (int first = 0; first < std::ssize(masses.capacities[0]); ++first) {
    context.checkCancelled();
    for (int second = 0; second < std::ssize(masses.capacities[1]); ++second) {
      rows[0].push_back(first);
      rows[1].push_back(second);
      values.push_back(costs.cost(first, second));
    }
  }
  return solveWithLemon(context, {{rows[0], rows[1]}, values}, masses);
}

double lemonBytes(double pairs, double rows) {
  if (pairs + 5 * rows >= std::numeric_limits<int>::max()) {
    fail(kOutOfMemory, "LEMON holds fewer than 2^31 pairs in memory, and this problem has ", pairs);
  }
  return 128 * pairs + 800 * rows;
}

}  // namespace barrow
