// The spanning tree of the network simplex method, with its flows and integer prices.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "exact/masses.h"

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
  // The next node in preorder. After the last comes the root.
  int next(int node) const { return next_[node]; }

  // These describe the arc between a node and its parent.
  bool pointsUp(int node) const { return nodes_[node].pointsUp; }
  Mass flow(int node) const { return nodes_[node].flow; }
  double cost(int node) const { return costs_[node]; }

  void setCost(int node, double cost) { costs_[node] = cost; }

  // An arc's integer reduced cost is its cost + price[from] - price[to]. Differences are right even
  // when prices wrap around.
  const uint64_t* prices() const { return prices_.data(); }
  void zeroPrices();

  // Brings in an arc whose reduced cost is negative.
  void pivot(const Arc& entering, int64_t reducedCost);

 private:
  struct Node {
    Mass flow;
    int parent;
    int size;
    int last;
    bool pointsUp;
  };

  struct Cycle {
    int apex;
    // The lower node of the leaving arc, and whether it lies above the entering arc's head.
    int cut;
    bool cutAboveHead;
    Mass flow;
  };

  void thread();
  Cycle findCycle(const Arc& entering) const;
  void pushFlow(const Arc& entering, const Cycle& cycle);
  void detach(int top, int apex);
  void reroot(int top, int newTop, Node hook, double cost);
  void attach(int top, int apex);
  void shiftPrices(int top, uint64_t shift);

  void link(int before, int after) {
    next_[before] = after;
    previous_[after] = before;
  }

  std::vector<Node> nodes_;
  std::vector<double> costs_;
  std::vector<int> next_;
  std::vector<int> previous_;
  std::vector<uint64_t> prices_;
};

}  // namespace barrow
