#include "exact/support.h"

#include <algorithm>
#include <numeric>

#include "runtime/hash.h"

namespace barrow {

void Groups::addGroup(int row) {
  support_.rows.push_back(row);
  support_.masses.push_back(0);
  firstMember_.push_back(firstMember_.back());
}

void Groups::addMember(int member) {
  support_.masses.back() += masses_[member];
  members_.push_back(member);
  ++firstMember_.back();
}

Groups Groups::ofRepeats(std::span<const int> ordering, const std::vector<Mass>& capacities) {
  Groups groups(capacities);
  bool hasGroup = false;
  for (const int entry : ordering) {
    const int row = entry < 0 ? ~entry : entry;
    hasGroup = hasGroup && entry < 0;
    if (capacities[row] == 0) continue;
    if (!hasGroup) groups.addGroup(row);
    hasGroup = true;
    groups.addMember(row);
  }
  return groups;
}

Groups Groups::ofRuns(const Support& fine, int length) {
  Groups groups(fine.masses);
  const auto size = static_cast<int>(fine.rows.size());
  for (int begin = 0; begin < size; begin += length) {
    const int end = std::min(size, begin + length);
    const Mass total = std::accumulate(&fine.masses[begin], fine.masses.data() + end, Mass{0});
    double draw = unitHash(begin, size) * toDouble(total);
    int drawn = begin;
    while (drawn + 1 < end && (draw -= toDouble(fine.masses[drawn])) > 0) ++drawn;
    groups.addGroup(fine.rows[drawn]);
    groups.addMember(drawn);
    for (int place = begin; place < end; ++place) {
      if (place != drawn) groups.addMember(place);
    }
  }
  return groups;
}

std::vector<Flow> Groups::splitFlows(const std::vector<Flow>& plan, int side) const {
  std::vector<int> next = firstMember_;
  std::vector<Mass> used(support_.rows.size());
  std::vector<Flow> split;
  split.reserve(plan.size() + members_.size() - support_.rows.size());
  for (Flow flow : plan) {
    const int group = flow.rows[side];
    for (Mass left = flow.mass; left > 0; left -= flow.mass) {
      const int member = members_[next[group]];
      flow.mass = std::min(left, masses_[member] - used[group]);
      flow.rows[side] = member;
      split.push_back(flow);
      used[group] += flow.mass;
      if (used[group] == masses_[member]) {
        ++next[group];
        used[group] = 0;
      }
    }
  }
  return split;
}

std::vector<double> Groups::spread(std::span<const double> values) const {
  std::vector<double> byMember(masses_.size());
  for (size_t group = 0; group < values.size(); ++group) {
    for (int i = firstMember_[group]; i < firstMember_[group + 1]; ++i) {
      byMember[members_[i]] = values[group];
    }
  }
  return byMember;
}

}  // namespace barrow
