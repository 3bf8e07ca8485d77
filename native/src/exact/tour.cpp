#include "exact/tour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "runtime/shared.h"

namespace barrow {

void Tour::reset(std::span<const TreeNode> nodes, std::span<const int> preorder) {
  const auto root = static_cast<int>(preorder.size());
  const int firstMark = roundUp(root + 1, 2);
  openings_.resize(root);
  std::vector<int> items = {root};
  items.reserve(3 * nodes.size());
  int open = root;
  const auto closeBelow = [&](int node) {
    for (; open != node; open = nodes[open].parent) items.push_back(openings_[open] ^ 1);
  };
  for (const int node : preorder) {
    closeBelow(nodes[node].parent);
    openings_[node] = firstMark + 2 * node;
    items.push_back(openings_[node]);
    items.push_back(open = node);
  }
  closeBelow(root);
  items_.assign(firstMark + 2 * root, 0);
  layOut(items);
}

void Tour::layOut(std::span<const int> items) {
  // A move makes four splits, and may need a block for each mark.
  constexpr int kSpareBlocks = 7;
  const auto count = static_cast<int>(items.size());
  // This balances the items that change their block against the blocks that a shift visits.
  capacity_ = 8 + static_cast<int>(0.15 * std::sqrt(count));
  capacity_ = std::max(capacity_, ceilDiv<int>(count, kUnit / 2 - kSpareBlocks));
  const int used = ceilDiv(count, capacity_);
  const int most = 2 * used + kSpareBlocks;
  blocks_.assign(most, {0, 0, -1});
  offsets_.assign(most, 0);
  members_.resize(size_t{1} * capacity_ * most);
  unused_.clear();
  for (int block = most - 1; block >= used; --block) unused_.push_back(block);
  for (int block = 0; block < used; ++block) {
    const auto rest = items.subspan(size_t{1} * capacity_ * block);
    blocks_[block].size = 0;
    add(block, kBack, rest.first(std::min<size_t>(capacity_, rest.size())), block);
    offsets_[block] = -block;
    link(block, (block + 1) % used);
  }
}

void Tour::zeroPrices() {
  for (uint64_t& item : items_) item %= kUnit;
  for (size_t block = 0; block < offsets_.size(); ++block) offsets_[block] = -block;
}

std::vector<int> Tour::preorder() const {
  const auto root = static_cast<int>(openings_.size());
  std::vector<int> below(items_.size(), -1);
  for (int node = 0; node < root; ++node) below[openings_[node]] = node;
  std::vector<int> order(root + 1);
  size_t count = 0;
  const auto read = [&](std::span<const int> items) {
    for (const int item : items) {
      order[count] = below[item];
      count += static_cast<size_t>(below[item] >= 0);
    }
  };
  const int start = blockOf(root);
  read(membersOf(start).subspan(placeOf(root)));
  for (int block = blocks_[start].next; block != start; block = blocks_[block].next) {
    read(membersOf(block));
  }
  read(membersOf(start).first(placeOf(root)));
  order.pop_back();
  return order;
}

int Tour::placeOf(int item) const {
  const auto members = membersOf(blockOf(item));
  // A whole pass is vectorised, and costs less than the mispredicted exit from a search.
  int found = 0;
  for (int place = 0; place < static_cast<int>(members.size()); ++place) {
    found |= members[place] == item ? place : 0;
  }
  return found;
}

// `change` is added to the items' words.
inline void Tour::add(int block, End end, std::span<const int> items, uint64_t change) {
  int* members = &members_[size_t{1} * capacity_ * block];
  int& size = blocks_[block].size;
  if (end == kFront) std::copy_backward(members, members + size, members + size + items.size());
  if (end == kBack) members += size;
  size += static_cast<int>(items.size());
  uint64_t* words = items_.data();
  for (const int item : items) {
    *members++ = item;
    words[item] += change;
  }
}

inline void Tour::remove(int block, End end, int count) {
  int* members = &members_[size_t{1} * capacity_ * block];
  if (end == kFront) std::copy(members + count, members + blocks_[block].size, members);
  blocks_[block].size -= count;
}

// Hands the items at one end of a block to its neighbour there. Their prices stay as they are.
inline void Tour::transfer(int from, End end, int count, int to) {
  const auto members = membersOf(from);
  add(to, end == kFront ? kBack : kFront,
      end == kFront ? members.first(count) : members.last(count), offsets_[from] - offsets_[to]);
  remove(from, end, count);
}

// Returns the new block, which is empty.
inline int Tour::insertAfter(int previous) {
  const int block = unused_.back();
  unused_.pop_back();
  blocks_[block].size = 0;
  offsets_[block] = -block;
  link(block, blocks_[previous].next);
  link(previous, block);
  return block;
}

// The smaller part moves to a new block.
void Tour::splitBefore(int item) {
  const int place = placeOf(item);
  if (place == 0) return;
  const int block = blockOf(item);
  const int rest = blocks_[block].size - place;
  if (place < rest) {
    transfer(block, kFront, place, insertAfter(blocks_[block].previous));
  } else {
    transfer(block, kBack, rest, insertAfter(block));
  }
}

// Walking in from both ends halves the chain of dependent loads.
inline void Tour::shiftBlocks(int first, int last, uint64_t shift) {
  for (;; last = blocks_[last].previous) {
    offsets_[first] += shift;
    if (first == last) return;
    offsets_[last] += shift;
    first = blocks_[first].next;
    if (first == last) return;
  }
}

// Returns the block that has the items of both, or -1 if they do not fit one.
inline int Tour::mergeWithNext(int block) {
  const int next = blocks_[block].next;
  if (next == block || blocks_[block].size + blocks_[next].size > capacity_) return -1;
  const bool isFirstSmaller = blocks_[block].size < blocks_[next].size;
  const auto [from, to] = isFirstSmaller ? std::pair(block, next) : std::pair(next, block);
  transfer(from, isFirstSmaller ? kBack : kFront, blocks_[from].size, to);
  link(blocks_[from].previous, blocks_[from].next);
  blocks_[from].size = -1;
  unused_.push_back(from);
  return to;
}

inline void Tour::mergeAround(int block) {
  while (block >= 0 && blocks_[block].size >= 0) {
    const int merged = mergeWithNext(blocks_[block].previous);
    block = merged >= 0 ? merged : mergeWithNext(block);
  }
}

void Tour::move(std::span<const TreeNode> nodes, const SubtreeMove& move) {
  // The new arc takes the marks of the old one, and the stem's arcs turn round.
  const int opening = openings_[move.stem.back()];
  int mark = opening;
  for (const int node : move.stem) mark = std::exchange(openings_[node], mark) ^ 1;

  enum { kOpening, kClosing, kInner, kOuter };
  std::array after = {opening, opening ^ 1, move.stem.front(), move.outer};
  for (const int item : after) splitBefore(item);
  for (int& item : after) item = blockOf(item);
  std::array<int, after.size()> before{};
  std::ranges::transform(after, before.begin(), [&](int block) { return blocks_[block].previous; });
  if (nodes[move.stem.back()].size > std::ssize(nodes) / 2) {
    shiftBlocks(after[kClosing], before[kOpening], -move.shift);
  } else {
    shiftBlocks(after[kOpening], before[kClosing], move.shift);
  }
  // The subtree's own cycle is closed, opened again at the stem's start, and set before `outer`.
  link(before[kOpening], after[kClosing]);
  link(before[kClosing], after[kOpening]);
  link(before[kOuter], after[kInner]);
  link(before[kInner], after[kOuter]);
  for (const int cut : {kOpening, kClosing}) remove(after[cut], kFront, 1);
  for (const auto& [cut, item] : {std::pair(kOuter, opening), {kInner, opening ^ 1}}) {
    int& block = before[cut];
    if (blocks_[block].size == capacity_) block = insertAfter(block);
    items_[item] = 0;
    add(block, kBack, {&item, 1}, block);
  }
  for (const auto& blocks : {before, after}) {
    for (const int block : blocks) mergeAround(block);
  }
}

}  // namespace barrow
