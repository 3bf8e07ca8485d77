#include "exact/forest.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace barrow {
namespace {

class Forest {
 public:
  explicit Forest(int nodes) : branches_(nodes), marks_(nodes, -1) {}

  // Grows trees breadth first, which keeps cycles short. Returns the flows that they leave out.
  std::vector<int> span(std::span<const ArcFlow> flows) {
    std::vector<int> ends(branches_.size() + 1);
    for (const ArcFlow& flow : flows) {
      for (const int node : {flow.arc.from, flow.arc.to}) ++ends[node];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<int> incident(2 * flows.size());
    for (int i = 0; i < std::ssize(flows); ++i) {
      for (const int node : {flows[i].arc.from, flows[i].arc.to}) incident[--ends[node]] = i;
    }
    std::vector<bool> isReached(branches_.size());
    std::vector<bool> isUsed(flows.size());
    std::vector<int> queue;
    std::vector<int> rest;
    for (int top = 0; top < std::ssize(branches_); ++top) {
      if (isReached[top]) continue;
      isReached[top] = true;
      queue.assign(1, top);
      for (size_t next = 0; next < queue.size(); ++next) {
        const int node = queue[next];
        for (int place = ends[node]; place < ends[node + 1]; ++place) {
          const int i = incident[place];
          if (isUsed[i]) continue;
          isUsed[i] = true;
          const int other = flows[i].arc.from + flows[i].arc.to - node;
          if (isReached[other]) {
            rest.push_back(i);
          } else {
            isReached[other] = true;
            branches_[other] = {flows[i].mass, flows[i].arc.cost, node};
            queue.push_back(other);
          }
        }
      }
    }
    return rest;
  }

  // Sends mass round the cycle that the arc closes, in the cheaper direction, until an arc is
  // empty.
  void absorb(const ArcFlow& flow, int mark) {
    const std::array<int, 2> ends = {flow.arc.from, flow.arc.to};
    const int apex = apexOf(ends, mark);
    // Signs alternate along a cycle. They are for more mass on the new arc.
    const auto forEachBranch = [&](const auto& visit) {
      for (int side = 0; side < 2; ++side) {
        int sign = -1;
        for (int node = ends[side]; node != apex; node = branches_[node].parent, sign = -sign) {
          visit(side, node, sign);
        }
      }
    };
    double change = flow.arc.cost;
    forEachBranch([&](int, int node, int sign) { change += sign * branches_[node].cost; });
    const int direction = change < 0 ? 1 : -1;
    Mass amount = direction < 0 ? flow.mass : Mass{1} << 126;
    int cut = -1;
    int cutSide = 0;
    forEachBranch([&](int side, int node, int sign) {
      if (sign == direction || branches_[node].flow >= amount) return;
      amount = branches_[node].flow;
      cut = node;
      cutSide = side;
    });
    forEachBranch([&](int, int node, int sign) {
      branches_[node].flow += sign == direction ? amount : -amount;
    });
    if (cut < 0) return;
    Branch hook{flow.mass + direction * amount, flow.arc.cost, ends[1 - cutSide]};
    for (int node = ends[cutSide], last = -1; last != cut;) {
      std::swap(hook, branches_[node]);
      last = std::exchange(node, std::exchange(hook.parent, node));
    }
  }

  std::vector<Branch> withoutEmptyArcs() && {
    for (Branch& branch : branches_) {
      if (branch.flow == 0) branch = {};
    }
    return std::move(branches_);
  }

 private:
  // Both ends climb in turn, until one comes to where the other has been.
  int apexOf(std::array<int, 2> climbers, int mark) {
    for (int side = 0;; side = 1 - side) {
      int& node = climbers[side];
      if (node < 0) continue;
      if (std::exchange(marks_[node], mark) == mark) return node;
      node = branches_[node].parent;
    }
  }

  std::vector<Branch> branches_;
  std::vector<int> marks_;
};

}  // namespace

std::vector<Branch> forestOf(int nodes, std::span<const ArcFlow> flows) {
  Forest forest(nodes);
  for (const int i : forest.span(flows)) forest.absorb(flows[i], i);
  return std::move(forest).withoutEmptyArcs();
}

}  // namespace barrow
