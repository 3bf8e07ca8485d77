// The spanning tree of the network simplex method, with its flows and integer prices.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "exact/masses.h"
#include "exact/thread.h"
#include "exact/tour.h"

namespace barrow {

struct Arc {
  int from;
  int to;
  double cost;
};

struct ArcFlow {
  Mass mass;
  Arc arc;
};

// The arc between a node of a forest and its parent. The top of a tree has none.
struct Branch {
  Mass flow = 0;
  double cost = 0;
  int parent = -1;
};

// Arcs have no upper bounds, so only tree arcs carry flow, and each is stored at its lower node.
// Nodes start joined to an artificial root by arcs that carry their whole supply or demand, and
// that never come back once they have left. The tree stays strongly feasible (every arc without
// flow points towards the root), which rules out cycling.
class Basis {
 public:
  // Demands are negative supplies. It starts with as much as it can use of `forest`, which may be
  // empty. The forest's arcs run from the lower node to the higher, and its flows are not read.
  void reset(std::span<const Mass> supplies, std::span<const Branch> forest);

  int root() const { return static_cast<int>(nodes_.size()) - 1; }
  int parent(int node) const { return nodes_[node].parent; }
  // All nodes but the root, each followed by its subtree. A pivot invalidates it.
  std::span<const int> preorder();

  // These describe the arc between a node and its parent.
  bool pointsUp(int node) const { return arcs_[node].pointsUp; }
  Mass flow(int node) const { return arcs_[node].flow; }
  double cost(int node) const { return arcs_[node].cost; }

  // Calls visit(arc, mass) for each real arc that carries mass.
  template <class Visit>
  void forEachFlow(const Visit& visit) const {
    for (int node = 0; node < root(); ++node) {
      const int above = parent(node);
      if (above == root() || flow(node) == 0) continue;
      visit(Arc{std::min(node, above), std::max(node, above), cost(node)}, flow(node));
    }
  }

  void setCost(int node, double cost) { arcs_[node].cost = cost; }

  // Calls use(prices). An arc's integer reduced cost is its cost + prices[from] - prices[to], even
  // when prices wrap around. Integer costs are multiples of 2^unitBits().
  template <class Use>
  void withPrices(const Use& use) const {
    std::visit([&](const auto& order) { use(order.prices()); }, order_);
  }
  // A tree of a few thousand nodes has them in one array, which stays in place, with no unit bits.
  const uint64_t* smallTreePrices() const { return std::get<Thread>(order_).prices(); }
  int unitBits() const {
    return std::visit([](const auto& order) { return order.kUnitBits; }, order_);
  }
  void zeroPrices() {
    std::visit([](auto& order) { order.zeroPrices(); }, order_);
  }

  // Brings in an arc whose reduced cost is negative.
  void pivot(const Arc& entering, int64_t reducedCost);

 private:
  struct TreeArc {
    Mass flow;
    double cost;
    bool pointsUp;
  };

  // The nodes from an end of the entering arc up to the apex of its cycle, without the apex.
  using Path = std::span<const int>;

  struct Blocking {
    Mass flow;
    size_t place;
  };

  void walk();
  Sides<Path> climb(const Arc& entering);
  template <bool isAboveHead>
  Blocking blockingOn(Path path) const;
  void push(Path path, Mass upwards);
  void reverse(Path stem, int outer, const TreeArc& hook);

  std::vector<TreeNode> nodes_;
  std::vector<TreeArc> arcs_;
  std::variant<Thread, Tour> order_;
  Sides<std::vector<int>> paths_;
  // Empty after a pivot.
  std::vector<int> preorder_;
};

}  // namespace barrow
