// The integer prices of a large spanning tree's nodes, kept along its Euler tour.
#pragma once

#include <vector>

#include "exact/tree.h"

namespace barrow {

// The tour is a cycle of items: each node once, and two marks for each arc, between which lies the
// subtree below it. It is cut into blocks that each add an offset to their nodes' prices. Moving a
// subtree and shifting its prices then takes about sqrt(n) steps, however large the subtree is.
class Tour {
 public:
  // An item is one word: its price, with the number of its block in the last bits. So prices and
  // their shifts are multiples of this.
  static constexpr int kUnitBits = 15;
  static constexpr uint64_t kUnit = uint64_t{1} << kUnitBits;

  // Differences of prices are right even when the prices wrap around.
  struct Prices {
    const uint64_t* items;
    const uint64_t* offsets;

    uint64_t operator[](int node) const { return items[node] + offsets[items[node] % kUnit]; }
  };

  // The preorder leaves out the root. All prices become 0.
  void reset(std::span<const TreeNode> nodes, std::span<const int> preorder);
  Prices prices() const { return {items_.data(), offsets_.data()}; }
  void zeroPrices();
  // The nodes' parents, and the size of the subtree, are those from before the move.
  void move(std::span<const TreeNode> nodes, const SubtreeMove& move);
  std::vector<int> preorder() const;

 private:
  // Two neighbours together always pass the capacity, which bounds the number of blocks.
  struct Block {
    int previous;
    int next;
    // -1 while the block is unused.
    int size;
  };

  enum End : bool { kFront, kBack };

  std::span<const int> membersOf(int block) const {
    return {&members_[size_t{1} * capacity_ * block], static_cast<size_t>(blocks_[block].size)};
  }

  int blockOf(int item) const { return static_cast<int>(items_[item] % kUnit); }
  int placeOf(int item) const;

  void link(int before, int after) {
    blocks_[before].next = after;
    blocks_[after].previous = before;
  }

  void layOut(std::span<const int> items);
  void add(int block, End end, std::span<const int> items, uint64_t change);
  void remove(int block, End end, int count);
  void transfer(int from, End end, int count, int to);
  int insertAfter(int previous);
  void splitBefore(int item);
  void shiftBlocks(int first, int last, uint64_t shift);
  int mergeWithNext(int block);
  void mergeAround(int block);

  int capacity_ = 0;
  // The first mark of the arc above each node. The second differs in the last bit.
  std::vector<int> openings_;
  std::vector<uint64_t> items_;
  std::vector<Block> blocks_;
  // Each also takes the block's number off again.
  std::vector<uint64_t> offsets_;
  std::vector<int> members_;
  std::vector<int> unused_;
};

}  // namespace barrow
