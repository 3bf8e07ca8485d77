#include "exact/basis.h"

#include <algorithm>
#include <utility>

namespace barrow {

void Basis::reset(std::span<const Mass> supplies, std::span<const Branch> forest) {
  const auto count = static_cast<int>(supplies.size());
  nodes_.resize(count + 1);
  costs_.assign(count + 1, 0);
  next_.resize(count + 1);
  previous_.resize(count + 1);
  prices_.assign(count + 1, 0);
  nodes_[count] = {0, -1, 1, count, true};
  for (int node = 0; node < count; ++node) {
    const bool isTop = forest.empty() || forest[node].parent < 0;
    nodes_[node] = {supplies[node], isTop ? count : forest[node].parent};
    if (!isTop) costs_[node] = forest[node].cost;
  }
  thread();
  // From the leaves up, each node sends on what its subtree has left. An arc that would carry
  // nothing, or run backwards, gives way to an artificial one.
  for (int node = previous_[count]; node != count; node = previous_[node]) {
    Node& own = nodes_[node];
    const Mass left = own.flow;
    own.pointsUp = left >= 0;
    own.flow = own.pointsUp ? left : -left;
    if (left == 0 || own.pointsUp != (node < own.parent)) own.parent = count;
    if (own.parent != count) nodes_[own.parent].flow += left;
  }
  if (!forest.empty()) thread();
}

// Finds the preorder, and each subtree's size and end, from the parents.
void Basis::thread() {
  std::vector<int> firstChild(nodes_.size(), -1);
  std::vector<int> sibling(root());
  for (int node = root() - 1; node >= 0; --node) {
    sibling[node] = std::exchange(firstChild[parent(node)], node);
  }
  int last = root();
  nodes_[last].size = 1;
  for (int node = root(); node >= 0;) {
    if (const int child = firstChild[node]; child >= 0) {
      firstChild[node] = sibling[child];
      nodes_[child].size = 1;
      link(last, child);
      last = node = child;
    } else {
      nodes_[node].last = last;
      if (node != root()) nodes_[parent(node)].size += nodes_[node].size;
      node = parent(node);
    }
  }
  link(last, root());
}

void Basis::zeroPrices() { std::fill(prices_.begin(), prices_.end(), 0); }

void Basis::pivot(const Arc& entering, int64_t reducedCost) {
  const Cycle cycle = findCycle(entering);
  if (cycle.flow != 0) pushFlow(entering, cycle);
  const int inner = cycle.cutAboveHead ? entering.to : entering.from;
  const int outer = cycle.cutAboveHead ? entering.from : entering.to;
  detach(cycle.cut, cycle.apex);
  reroot(cycle.cut, inner, {cycle.flow, outer, 0, 0, !cycle.cutAboveHead}, entering.cost);
  attach(inner, cycle.apex);
  shiftPrices(inner, static_cast<uint64_t>(cycle.cutAboveHead ? reducedCost : -reducedCost));
}

// Of the arcs that block the flow, the last one met from the apex keeps the tree strongly feasible.
Basis::Cycle Basis::findCycle(const Arc& entering) const {
  constexpr Mass kUnbounded = Mass{1} << 126;
  Mass tailFlow = kUnbounded;
  Mass headFlow = kUnbounded;
  int tailCut = -1;
  int headCut = -1;
  int tail = entering.from;
  int head = entering.to;
  while (tail != head) {
    if (nodes_[tail].size < nodes_[head].size) {
      const Node& node = nodes_[tail];
      if (node.pointsUp && node.flow < tailFlow) {
        tailFlow = node.flow;
        tailCut = tail;
      }
      tail = node.parent;
    } else {
      const Node& node = nodes_[head];
      if (!node.pointsUp && node.flow <= headFlow) {
        headFlow = node.flow;
        headCut = head;
      }
      head = node.parent;
    }
  }
  if (headFlow <= tailFlow) return {tail, headCut, true, headFlow};
  return {tail, tailCut, false, tailFlow};
}

void Basis::pushFlow(const Arc& entering, const Cycle& cycle) {
  for (int node = entering.from; node != cycle.apex; node = parent(node)) {
    nodes_[node].flow += pointsUp(node) ? -cycle.flow : cycle.flow;
  }
  for (int node = entering.to; node != cycle.apex; node = parent(node)) {
    nodes_[node].flow += pointsUp(node) ? cycle.flow : -cycle.flow;
  }
}

void Basis::detach(int top, int apex) {
  const Node subtree = nodes_[top];
  const int before = previous_[top];
  link(before, next_[subtree.last]);
  for (int node = subtree.parent; node >= 0 && nodes_[node].last == subtree.last;
       node = parent(node)) {
    nodes_[node].last = before;
  }
  for (int node = subtree.parent; node != apex; node = parent(node)) {
    nodes_[node].size -= subtree.size;
  }
}

// Reverses the stem from newTop up to top. In the new preorder each stem node follows its old
// child's subtree, and brings along what stood before and after that subtree in its own.
void Basis::reroot(int top, int newTop, Node hook, double cost) {
  const int size = nodes_[top].size;
  const int outer = hook.parent;
  int tail = nodes_[newTop].last;
  int before = previous_[newTop];
  int after = next_[tail];
  hook.size = size;
  for (int node = newTop;;) {
    const Node old = std::exchange(nodes_[node], hook);
    std::swap(cost, costs_[node]);
    if (node == top) break;
    hook = {old.flow, node, size - old.size, 0, !old.pointsUp};
    node = old.parent;
    const int last = nodes_[node].last;
    const int nextBefore = previous_[node];
    const int nextAfter = last == old.last ? after : next_[last];
    link(tail, node);
    tail = before;
    if (last != old.last) {
      link(tail, after);
      tail = last;
    }
    before = nextBefore;
    after = nextAfter;
  }
  for (int node = top; node != outer; node = parent(node)) nodes_[node].last = tail;
}

void Basis::attach(int top, int apex) {
  const Node subtree = nodes_[top];
  link(subtree.last, next_[subtree.parent]);
  link(subtree.parent, top);
  for (int node = subtree.parent; node >= 0 && nodes_[node].last == subtree.parent;
       node = parent(node)) {
    nodes_[node].last = subtree.last;
  }
  for (int node = subtree.parent; node != apex; node = parent(node)) {
    nodes_[node].size += subtree.size;
  }
}

// Shifts the subtree or, if that is smaller, the rest the other way. Walking in from both ends
// halves the chain of dependent loads.
void Basis::shiftPrices(int top, uint64_t shift) {
  int count = nodes_[top].size;
  int front = top;
  int back = nodes_[top].last;
  if (count > root() / 2) {
    count = root() + 1 - count;
    front = next_[back];
    back = previous_[top];
    shift = -shift;
  }
  for (; count > 1; count -= 2) {
    prices_[front] += shift;
    prices_[back] += shift;
    front = next_[front];
    back = previous_[back];
  }
  if (count == 1) prices_[front] += shift;
}

}  // namespace barrow
