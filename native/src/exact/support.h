// The points that a level of the solver works on, and the groups of rows that they stand for.
#pragma once

#include <span>
#include <vector>

#include "exact/solution.h"

namespace barrow {

struct Support {
  // A row of the sample for each point, and the mass there.
  std::vector<int> rows;
  std::vector<Mass> masses;
};

// Members with masses, gathered into groups that one member each stands for.
class Groups {
 public:
  // Merges a sample's repeated rows, and leaves out those without mass. `ordering` is as
  // spatialOrdering gives it. Members are rows.
  static Groups ofRepeats(std::span<const int> ordering, const std::vector<Mass>& capacities);

  // Lets one point stand for each run of `length`: the nearest to its centre of mass or, without
  // `points`, one drawn by mass. Members are places in `fine`.
  static Groups ofRuns(const Support& fine, int length, const Sample* points);

  const Support& support() const { return support_; }
  int representative(size_t group) const { return members_[firstMember_[group]]; }

  // Shares each flow among the members at its end on this side, filling one after another.
  std::vector<Flow> splitFlows(const std::vector<Flow>& plan, int side) const;

  // Gives each member its group's value.
  std::vector<double> spread(std::span<const double> values) const;

 private:
  explicit Groups(std::span<const Mass> masses) : masses_(masses) {}
  void addGroup(int row);
  void addMember(int member);

  std::span<const Mass> masses_;
  Support support_;
  std::vector<int> members_;
  std::vector<int> firstMember_ = {0};
};

}  // namespace barrow
