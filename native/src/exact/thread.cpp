#include "exact/thread.h"

#include <utility>

namespace barrow {

void Thread::reset(std::span<const TreeNode> nodes, std::span<const int> preorder) {
  for (auto* list : {&next_, &previous_, &last_}) list->resize(nodes.size());
  prices_.assign(nodes.size(), 0);
  const auto root = static_cast<int>(preorder.size());
  int before = root;
  for (size_t place = 0; place < preorder.size(); ++place) {
    const int node = preorder[place];
    link(std::exchange(before, node), node);
    last_[node] = preorder[place + nodes[node].size - 1];
  }
  link(before, root);
  last_[root] = before;
}

std::vector<int> Thread::preorder() const {
  std::vector<int> order(next_.size() - 1);
  auto node = static_cast<int>(order.size());
  for (int& each : order) each = node = next_[node];
  return order;
}

// Shifts the subtree or, if that is smaller, the rest the other way. Walking in from both ends
// halves the chain of dependent loads.
inline void Thread::shiftPrices(int top, int size, uint64_t shift) {
  int front = top;
  int back = last_[top];
  if (size > std::ssize(prices_) / 2) {
    size = static_cast<int>(prices_.size()) - size;
    front = next_[back];
    back = previous_[top];
    shift = -shift;
  }
  for (; size > 1; size -= 2) {
    prices_[front] += shift;
    prices_[back] += shift;
    front = next_[front];
    back = previous_[back];
  }
  if (size == 1) prices_[front] += shift;
}

// In the new preorder each stem node follows its old child's subtree, and brings along what stood
// before and after that subtree in its own. Returns the last node.
inline int Thread::reverse(std::span<const int> stem) {
  int tail = last_[stem[0]];
  int before = previous_[stem[0]];
  int after = next_[tail];
  for (size_t place = 1; place < stem.size(); ++place) {
    const int node = stem[place];
    const bool hasRest = last_[node] != last_[stem[place - 1]];
    const int nextBefore = previous_[node];
    const int nextAfter = hasRest ? next_[last_[node]] : after;
    link(tail, node);
    tail = before;
    if (hasRest) {
      link(tail, after);
      tail = last_[node];
    }
    before = nextBefore;
    after = nextAfter;
  }
  for (const int node : stem) last_[node] = tail;
  return tail;
}

void Thread::move(std::span<const TreeNode> nodes, const SubtreeMove& move) {
  const auto replaceEnds = [&](int node, int end, int newEnd) {
    for (; node >= 0 && last_[node] == end; node = nodes[node].parent) last_[node] = newEnd;
  };
  const int top = move.stem.back();
  shiftPrices(top, nodes[top].size, move.shift);
  const int before = previous_[top];
  link(before, next_[last_[top]]);
  replaceEnds(nodes[top].parent, last_[top], before);
  const int last = reverse(move.stem);
  link(last, next_[move.outer]);
  link(move.outer, move.stem.front());
  replaceEnds(move.outer, move.outer, last);
}

}  // namespace barrow
