// The shape of the simplex's spanning tree, as a Thread or a Tour follows it. The root is the last
// node.
#pragma once

#include <cstdint>
#include <span>

namespace barrow {

// Each step up the tree waits for the one before, so this is as small as it can be.
struct TreeNode {
  int parent;
  // Of its subtree.
  int size;
};

// The subtree of the stem's last node hangs below `outer` instead, by the stem's first node. Its
// prices rise by `shift`.
struct SubtreeMove {
  std::span<const int> stem;
  int outer;
  uint64_t shift;
};

}  // namespace barrow
