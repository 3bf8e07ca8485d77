// The two keepers of a spanning tree's prices, against a plain array.
#include <numeric>

#include "exact/thread.h"
#include "exact/tour.h"
#include "problems.h"

namespace barrow::test {
namespace {

class PlainTree {
 public:
  PlainTree(int count, std::mt19937& random) : nodes(count + 1, {-1, 1}), prices(count + 1) {
    // Near parents make long paths, and the root gets several children.
    for (int node = 0; node < count; ++node) {
      nodes[node].parent = std::min<int>(count, node + 1 + static_cast<int>(random() % 6));
    }
    countSizes();
  }

  int root() const { return static_cast<int>(nodes.size()) - 1; }

  bool isBelow(int node, int top) const {
    while (node >= 0 && node != top) node = nodes[node].parent;
    return node == top;
  }

  std::vector<int> preorder() const {
    std::vector<int> order;
    for (std::vector<int> stack = {root()}; !stack.empty();) {
      const int node = stack.back();
      stack.pop_back();
      if (node != root()) order.push_back(node);
      for (int child = 0; child < root(); ++child) {
        if (nodes[child].parent == node) stack.push_back(child);
      }
    }
    return order;
  }

  void move(const SubtreeMove& move) {
    for (int node = 0; node < root(); ++node) {
      if (isBelow(node, move.stem.back())) prices[node] += move.shift;
    }
    int parent = move.outer;
    for (const int node : move.stem) nodes[node].parent = std::exchange(parent, node);
    countSizes();
  }

  std::vector<TreeNode> nodes;
  std::vector<uint64_t> prices;

 private:
  void countSizes() {
    for (TreeNode& node : nodes) node.size = 0;
    for (int node = 0; node <= root(); ++node) {
      for (int above = node; above >= 0; above = nodes[above].parent) ++nodes[above].size;
    }
  }
};

void expectPreorderOf(const PlainTree& tree, const std::vector<int>& order) {
  ASSERT_EQ(std::ssize(order), tree.root());
  int open = tree.root();
  for (const int node : order) {
    ASSERT_TRUE(tree.isBelow(open, tree.nodes[node].parent));
    open = node;
  }
  std::vector<int> sorted = order;
  std::ranges::sort(sorted);
  EXPECT_EQ(sorted, rowsUpTo(tree.root()));
}

template <class Order>
class TreeOrder : public testing::Test {};
using Orders = testing::Types<Thread, Tour>;
TYPED_TEST_SUITE(TreeOrder, Orders, );

TYPED_TEST(TreeOrder, PricesAndPreorderFollowRandomMoves) {
  for (int seed = 0; seed < trials(30) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    PlainTree tree(1 + below(seed % 2 == 0 ? 6 : 150), random);
    TypeParam order;
    order.reset(tree.nodes, tree.preorder());
    for (int step = 0; step < 200; ++step) {
      std::vector<int> stem = {below(tree.root())};
      while (tree.nodes[stem.back()].parent != tree.root() && below(8) != 0) {
        stem.push_back(tree.nodes[stem.back()].parent);
      }
      int outer = below(tree.root() + 1);
      while (tree.isBelow(outer, stem.back())) outer = below(tree.root() + 1);
      const SubtreeMove move{stem, outer, (random() - uint64_t{1 << 30}) << TypeParam::kUnitBits};
      order.move(tree.nodes, move);
      tree.move(move);
      const auto prices = order.prices();
      for (int node = 0; node < tree.root(); ++node) {
        ASSERT_EQ(prices[node] - prices[tree.root()], tree.prices[node]);
      }
    }
    expectPreorderOf(tree, order.preorder());
  }
}

}  // namespace
}  // namespace barrow::test
