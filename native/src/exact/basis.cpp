#include "exact/basis.h"

#include <algorithm>
#include <utility>

namespace barrow {
namespace {

// In smaller trees, a Tour's blocks cost more than they save.
constexpr int kLeastTourNodes = 12000;

}  // namespace

void Basis::reset(std::span<const Mass> supplies, std::span<const Branch> forest) {
  const auto count = static_cast<int>(supplies.size());
  nodes_.resize(count + 1);
  arcs_.resize(count);
  for (std::vector<int>& path : paths_) path.resize(count);
  nodes_[count].parent = -1;
  for (int node = 0; node < count; ++node) {
    const bool isTop = forest.empty() || forest[node].parent < 0;
    nodes_[node].parent = isTop ? count : forest[node].parent;
    arcs_[node] = {supplies[node], isTop ? 0 : forest[node].cost};
  }
  walk();
  // From the leaves up, each node sends on what its subtree has left. An arc that would carry
  // nothing, or run backwards, gives way to an artificial one.
  for (auto place = preorder_.rbegin(); place != preorder_.rend(); ++place) {
    TreeArc& arc = arcs_[*place];
    int& above = nodes_[*place].parent;
    const Mass left = arc.flow;
    arc.pointsUp = left >= 0;
    arc.flow = arc.pointsUp ? left : -left;
    if (left == 0 || arc.pointsUp != (*place < above)) above = count;
    // A source must never draw on the root, or a pivot could find a cycle that nothing blocks.
    if (above != count && left < 0 && arcs_[above].flow + left < 0) above = count;
    if (above != count) arcs_[above].flow += left;
  }
  if (!forest.empty()) walk();
  if (count >= kLeastTourNodes) order_ = Tour();
  std::visit([&](auto& order) { order.reset(nodes_, preorder_); }, order_);
}

// Finds the preorder and each subtree's size from the parents.
void Basis::walk() {
  std::vector<int> firstChild(nodes_.size(), -1);
  std::vector<int> sibling(root());
  for (int node = root() - 1; node >= 0; --node) {
    sibling[node] = std::exchange(firstChild[parent(node)], node);
  }
  preorder_.clear();
  nodes_[root()].size = 1;
  for (int node = root(); node != root() || firstChild[node] >= 0;) {
    if (const int child = firstChild[node]; child >= 0) {
      firstChild[node] = sibling[child];
      nodes_[child].size = 1;
      preorder_.push_back(node = child);
    } else {
      nodes_[parent(node)].size += nodes_[node].size;
      node = parent(node);
    }
  }
}

std::span<const int> Basis::preorder() {
  if (preorder_.empty())
    preorder_ = std::visit([](auto& order) { return order.preorder(); }, order_);
  return preorder_;
}

inline Sides<Basis::Path> Basis::climb(const Arc& entering) {
  int* tails = paths_[0].data();
  int* heads = paths_[1].data();
  const TreeNode* nodes = nodes_.data();
  for (int tail = entering.from, head = entering.to; tail != head;) {
    if (nodes[tail].size < nodes[head].size) {
      __builtin_prefetch(&arcs_[tail]);
      *tails++ = std::exchange(tail, nodes[tail].parent);
    } else {
      __builtin_prefetch(&arcs_[head]);
      *heads++ = std::exchange(head, nodes[head].parent);
    }
  }
  return {Path(paths_[0].data(), tails), Path(paths_[1].data(), heads)};
}

// Of the arcs that block the flow, the last one met from the apex keeps the tree strongly feasible.
template <bool isAboveHead>
inline Basis::Blocking Basis::blockingOn(Path path) const {
  Blocking least{Mass{1} << 126, 0};
  const auto consider = [&](size_t place) {
    const Mass flow = arcs_[path[place]].flow;
    if (isAboveHead ? flow <= least.flow : flow < least.flow) least = {flow, place};
  };
  if (path.empty()) return least;
  // Sources and sinks alternate, so every other arc runs against the flow. The last may be
  // artificial.
  const size_t last = path.size() - 1;
  for (size_t place = 0; place < last; place += 2) consider(place);
  if (pointsUp(path[last]) != isAboveHead) consider(last);
  return least;
}

inline void Basis::push(Path path, Mass upwards) {
  for (const int node : path) arcs_[node].flow += pointsUp(node) ? upwards : -upwards;
}

// Makes the stem's first node the top of the subtree that its last one had, below `outer`.
inline void Basis::reverse(Path stem, int outer, const TreeArc& hook) {
  const int size = nodes_[stem.back()].size;
  for (size_t place = stem.size() - 1; place > 0; --place) {
    const int child = stem[place - 1];
    const TreeArc& arc = arcs_[child];
    arcs_[stem[place]] = {arc.flow, arc.cost, !arc.pointsUp};
    nodes_[stem[place]] = {child, size - nodes_[child].size};
  }
  arcs_[stem.front()] = hook;
  nodes_[stem.front()] = {outer, size};
}

void Basis::pivot(const Arc& entering, int64_t reducedCost) {
  const Sides<Path> paths = climb(entering);
  const Sides<Blocking> blocking = {blockingOn<false>(paths[0]), blockingOn<true>(paths[1])};
  const int side = blocking[1].flow <= blocking[0].flow ? 1 : 0;
  const auto [flow, place] = blocking[side];
  if (flow != 0) {
    push(paths[0], -flow);
    push(paths[1], flow);
  }
  const int cut = paths[side][place];
  const int size = nodes_[cut].size;
  const int outer = side == 0 ? entering.to : entering.from;
  for (const int node : paths[side].subspan(place + 1)) nodes_[node].size -= size;
  for (const int node : paths[1 - side]) nodes_[node].size += size;
  const SubtreeMove move{paths[side].first(place + 1), outer,
                         static_cast<uint64_t>(side == 0 ? -reducedCost : reducedCost)};
  std::visit([&](auto& order) { order.move(nodes_, move); }, order_);
  reverse(move.stem, outer, {flow, entering.cost, side == 0});
  preorder_.clear();
}

}  // namespace barrow
