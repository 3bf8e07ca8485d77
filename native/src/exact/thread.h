// The integer prices of a small spanning tree's nodes, with a linked list of them in preorder.
#pragma once

#include <algorithm>
#include <vector>

#include "exact/tree.h"

namespace barrow {

// A move visits every node whose price changes. It has the methods of a Tour.
class Thread {
 public:
  static constexpr int kUnitBits = 0;

  void reset(std::span<const TreeNode> nodes, std::span<const int> preorder);
  const uint64_t* prices() const { return prices_.data(); }
  void zeroPrices() { std::ranges::fill(prices_, 0); }
  void move(std::span<const TreeNode> nodes, const SubtreeMove& move);
  std::vector<int> preorder() const;

 private:
  void link(int before, int after) {
    next_[before] = after;
    previous_[after] = before;
  }

  void shiftPrices(int top, int size, uint64_t shift);
  int reverse(std::span<const int> stem);

  std::vector<int> next_;
  std::vector<int> previous_;
  // The end of each node's subtree.
  std::vector<int> last_;
  std::vector<uint64_t> prices_;
};

}  // namespace barrow
