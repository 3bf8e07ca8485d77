#include "exact/support.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "runtime/hash.h"

namespace barrow {
namespace {

double massOf(const Support& support, int begin, int end) {
  return toDouble(std::accumulate(&support.masses[begin], support.masses.data() + end, Mass{0}));
}

int drawnByMass(const Support& support, int begin, int end) {
  double draw =
      unitHash(begin, static_cast<int>(support.rows.size())) * massOf(support, begin, end);
  int drawn = begin;
  while (drawn + 1 < end && (draw -= toDouble(support.masses[drawn])) > 0) ++drawn;
  return drawn;
}

int mostCentral(const Support& support, int begin, int end, const Sample& points) {
  std::vector<double> centre(points.dimension);
  const double total = massOf(support, begin, end);
  for (int place = begin; place < end; ++place) {
    const double share = toDouble(support.masses[place]) / total;
    for (int axis = 0; axis < points.dimension; ++axis) {
      centre[axis] += share * points.coordinate(support.rows[place], axis);
    }
  }
  std::pair nearest = {HUGE_VAL, begin};
  for (int place = begin; place < end; ++place) {
    double squares = 0;
    for (int axis = 0; axis < points.dimension; ++axis) {
      const double gap = points.coordinate(support.rows[place], axis) - centre[axis];
      squares += gap * gap;
    }
    if (squares < nearest.first) nearest = {squares, place};
  }
  return nearest.second;
}

}  // namespace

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

Groups Groups::ofRuns(const Support& fine, int length, const Sample* points) {
  Groups groups(fine.masses);
  const auto size = static_cast<int>(fine.rows.size());
  for (int begin = 0; begin < size; begin += length) {
    const int end = std::min(size, begin + length);
    const int chosen =
        points != nullptr ? mostCentral(fine, begin, end, *points) : drawnByMass(fine, begin, end);
    groups.addGroup(fine.rows[chosen]);
    groups.addMember(chosen);
    for (int place = begin; place < end; ++place) {
      if (place != chosen) groups.addMember(place);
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
