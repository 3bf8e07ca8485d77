// The exact solver on the line.
#pragma once

#include <functional>
#include <span>

#include "curve/priced.h"
#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

// One sample's values in rising order, and the row of each.
struct SortedValues {
  std::span<const double> values;
  // May be empty if no moves are asked for, and any weights are in this order too.
  std::span<const int> rows;
};

// A sample of one column, sorted.
class SortedSample {
 public:
  SortedSample() = default;
  SortedSample(const Sample& sample, bool withRows);

  SortedValues view() const { return {{values_.data(), size_}, rows_}; }

 private:
  size_t size_ = 0;
  Buffer<double> values_;
  std::vector<int> rows_;
};

Sides<SortedSample> sortBoth(const Context& context, const Sides<Sample>& samples, bool withRows);

// Solves problems that share their masses and differ in their values, from any number of threads.
class LineSolver {
 public:
  // Only the samples' sizes and weights count.
  LineSolver(const Sides<Sample>& samples, const Measure& measure);

  // What one solve may take, its sorting included.
  static double bytes(const Sides<Sample>& samples, const Trimming& trimming, bool withMoves);

  using MoveVisitor = std::function<void(Sides<int> rows, double mass, double difference)>;

  // The cost and the distance. Then it tells `visitor`, if there is one, of each move.
  Value value(const Context& context, const Sides<SortedValues>& sorted,
              const std::function<MoveVisitor(const Value&)>& visitor = {}) const;

  // The plan and its potentials, in the units of `ground`. Rows without mass get no potential.
  Solution solve(const Context& context, const Sides<SortedValues>& sorted,
                 const Ground& ground) const;

  // Calls `use` with a solver of this problem at rising prices.
  void sweep(const Context& context, const Sides<SortedValues>& sorted, const Ground& ground,
             const std::function<void(PricedSolver&)>& use) const;

 private:
  template <class Body>
  auto withLine(const Sides<SortedValues>& sorted, const Body& body) const;
  template <class Int, class Body>
  auto withWeightedLine(const Sides<SortedValues>& sorted, const Body& body) const;

  Measure measure_;
  Totals totals_;
  // Whether the masses are equal and exact in 64 bits, and whether none is trimmed besides.
  bool isNarrow_ = false;
  bool isPairing_ = false;
  // Whether other masses may be tried in 64 bits, which is twice as fast.
  bool mayRound_ = false;
  Sides<std::vector<Mass>> capacities_;
};

}  // namespace barrow
