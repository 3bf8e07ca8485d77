#include "line/solver.h"

#include "exact/scale_search.h"
#include "line/potentials.h"
#include "line/price_search.h"
#include "line/sorting.h"

namespace barrow {
namespace {

// Masses in 64 bits count in units this many bits larger.
constexpr int kNarrowing = 59;

// Rounded masses serve while they leave the cost in doubt by less than this share.
constexpr double kMostDoubt = 0x1p-44;

struct Tally : CostTally {
  // About what the cost would change by if each move were off by a unit of mass.
  double doubt = 0;
};

// A Line with the storage behind it, and the way back to rows and to true masses.
template <class Int>
struct Frame {
  static constexpr int kShift = sizeof(Int) == sizeof(Mass) ? 0 : kNarrowing;

  const Totals& totals;
  Line<Int> line{};
  Sides<std::span<const int>> rows{};

  LinePlan<Int> plan(const Context& context, const Ground& ground) const {
    return planOnLine(context, line, ground, static_cast<Int>(totals.moved >> kShift),
                      static_cast<Int>(totals.dust >> kShift));
  }

  Mass capacity(int side, int point) const {
    return Mass{line.ends[side][point] - line.startOf(side, point)} << kShift;
  }

  double difference(int i, int j) const { return line.values[0][i] - line.values[1][j]; }

  double shareOf(Int mass) const {
    if constexpr (kShift == 0) {
      return toDouble(mass) * unit;
    } else {
      return static_cast<double>(mass) * unit;
    }
  }

  // Leaves out dust.
  template <class Visit>
  void forEachMove(const std::vector<Block<Int>>& blocks, const Visit& visit) const {
    const auto dust = static_cast<Int>(totals.dust >> kShift);
    line.forEachMove(blocks, [&](int i, int j, Int mass) {
      if (mass > dust ||
          !totals.isDust(Mass{mass} << kShift, std::min(capacity(0, i), capacity(1, j)))) {
        visit(i, j, mass);
      }
    });
  }

  Tally tally(const std::vector<Block<Int>>& blocks, const Ground& ground) const {
    return LineCost(ground).visit([&](auto costOf) {
      double cost = 0;
      double longest = 0;
      double squares = 0;
      forEachMove(blocks, [&](int i, int j, Int mass) {
        const double each = costOf(difference(i, j));
        cost += shareOf(mass) * each;
        squares += each * each;
        longest = greater(longest, std::abs(difference(i, j)));
      });
      return Tally{{cost, costOf(longest), longest}, unit * std::sqrt(squares)};
    });
  }

  double unit = std::ldexp(1 / toDouble(totals.one), kShift);
};

// Equal masses with none trimmed. Each row of the larger sample meets one or two of the other's.
CostTally tallyPairing(const Sides<SortedValues>& sorted, const Ground& ground) {
  const bool isFirstLarger = sorted[0].values.size() > sorted[1].values.size();
  const std::span<const double> many = sorted[isFirstLarger ? 0 : 1].values;
  const std::span<const double> few = sorted[isFirstLarger ? 1 : 0].values;
  const LineCost costOf(ground);
  CostTally sum;
  const auto costOfMove = [&](double difference) {
    sum.longest = greater(sum.longest, std::abs(difference));
    return costOf(difference);
  };
  // A row of either sample holds as many units as the other has rows.
  const auto each = std::ssize(few);
  const double unit = 1 / static_cast<double>(each);
  const double* partner = few.data();
  auto room = std::ssize(many);
  for (const double value : many) {
    double cost = costOfMove(value - *partner);
    room -= each;
    if (room <= 0) {
      ++partner;
      if (room < 0) {
        cost = unit * (static_cast<double>(each + room) * cost -
                       static_cast<double>(room) * costOfMove(value - *partner));
      }
      room += std::ssize(many);
    }
    sum.cost += cost;
  }
  return {sum.cost / static_cast<double>(many.size()), costOf(sum.longest), sum.longest};
}

template <class Int>
class PricedLine final : public PricedSolver {
 public:
  PricedLine(const Context& context, const Frame<Int>& frame, const Ground& ground)
      : context_(context),
        frame_(frame),
        ground_(ground),
        solver_(context, frame.line, ground),
        cell_(solver_.wholeCell()) {}

  PricedPoint start() override {
    const LinePlan<Int> plan = frame_.plan(context_, ground_);
    return pointOf(plan.blocks, plan.price);
  }

  PricedPoint at(double price) override {
    if (price >= holdsBelow_) {
      std::vector<Block<Int>> blocks;
      holdsBelow_ = solver_.solve({&cell_, 1}, price, blocks).below;
      solver_.narrow(blocks, {&cell_, 1});
      last_ = pointOf(blocks, price);
    }
    last_.price = price;
    return last_;
  }

 private:
  PricedPoint pointOf(const std::vector<Block<Int>>& blocks, double price) const {
    const Tally sum = frame_.tally(blocks, ground_);
    return {Mass{frame_.line.total(0) - massOf(blocks)} << Frame<Int>::kShift, sum.cost,
            sum.largest, price};
  }

  const Context& context_;
  const Frame<Int>& frame_;
  Ground ground_;
  LevelSolver<Int> solver_;
  Cell<Int> cell_;
  // The last solution serves for all prices below this.
  PricedPoint last_{};
  double holdsBelow_ = 0;
};

}  // namespace

SortedSample::SortedSample(const Sample& sample, bool withRows)
    : size_(sample.rows), values_(size_) {
  if (sample.ordering != nullptr) {
    if (withRows || sample.weights != nullptr)
      rows_.assign(sample.ordering, sample.ordering + size_);
    for (size_t i = 0; i < size_; ++i) values_[i] = sample.coordinate(sample.ordering[i], 0);
    return;
  }
  sample.visit([&](const auto* points) { std::copy_n(points, size_, values_.data()); });
  if (withRows || sample.weights != nullptr) {
    rows_.resize(size_);
    sortWithRows({values_.data(), size_}, rows_);
  } else {
    sortValues({values_.data(), size_});
  }
}

Sides<SortedSample> sortBoth(const Context& context, const Sides<Sample>& samples, bool withRows) {
  Sides<SortedSample> sorted;
  context.parallelFor(2, 5.0 * samples[0].rows + 5.0 * samples[1].rows,
                      [&](int64_t begin, int64_t end) {
                        for (int64_t side = begin; side < end; ++side)
                          sorted[side] = {samples[side], withRows};
                      });
  return sorted;
}

LineSolver::LineSolver(const Sides<Sample>& samples, const Measure& measure)
    : measure_(measure), totals_(exactTotals(samples, measure.trimming)) {
  constexpr Mass kUnit = Mass{1} << kNarrowing;
  isNarrow_ = totals_.moved % kUnit == 0;
  for (int side = 0; side < 2; ++side) {
    isNarrow_ = isNarrow_ && samples[side].weights == nullptr &&
                totals_.capacity[side] % (kUnit * samples[side].rows) == 0;
  }
  isPairing_ = isNarrow_ && totals_.moved == totals_.one;
  if (isNarrow_) return;
  capacities_ = exactMasses(samples, measure.trimming).capacities;
  // What rounding leaves over has to pass for dust, and no row may vanish.
  const bool hasDust = totals_.dust >= 16 * kUnit;
  const auto survives = [&](Mass mass) { return mass % kUnit == 0 || (hasDust && mass >= kUnit); };
  mayRound_ = survives(totals_.moved) && std::ranges::all_of(capacities_[0], survives) &&
              std::ranges::all_of(capacities_[1], survives);
}

double LineSolver::bytes(const Sides<Sample>& samples, const Trimming& trimming, bool withMoves) {
  const bool isPlain =
      trimming.moved() == 1 && samples[0].weights == nullptr && samples[1].weights == nullptr;
  return (1.0 * samples[0].rows + samples[1].rows) * ((isPlain ? 32 : 230) + (withMoves ? 100 : 0));
}

template <class Body>
auto LineSolver::withLine(const Sides<SortedValues>& sorted, const Body& body) const {
  if (isNarrow_) {
    Frame<int64_t> frame{totals_};
    Sides<Buffer<int64_t>> ends;
    for (int side = 0; side < 2; ++side) {
      const size_t size = sorted[side].values.size();
      const auto each = static_cast<int64_t>((totals_.capacity[side] >> kNarrowing) / size);
      ends[side] = Buffer<int64_t>(size);
      for (size_t i = 0; i < size; ++i) ends[side][i] = each * static_cast<int64_t>(i + 1);
      frame.line.values[side] = sorted[side].values;
      frame.line.ends[side] = {ends[side].data(), size};
      frame.rows[side] = sorted[side].rows;
    }
    return body(frame);
  }
  return withWeightedLine<Mass>(sorted, body);
}

template <class Int, class Body>
auto LineSolver::withWeightedLine(const Sides<SortedValues>& sorted, const Body& body) const {
  Frame<Int> frame{totals_};
  Sides<std::vector<double>> values;
  Sides<std::vector<int>> rows;
  Sides<Buffer<Int>> ends;
  for (int side = 0; side < 2; ++side) {
    const SortedValues& given = sorted[side];
    const size_t size = given.values.size();
    const auto rowAt = [&](size_t i) {
      return given.rows.empty() ? static_cast<int>(i) : given.rows[i];
    };
    const Mass* capacities = capacities_[side].data();
    ends[side] = Buffer<Int>(size);
    Mass total = 0;
    size_t count = 0;
    for (size_t i = 0; i < size; ++i) {
      total += capacities[rowAt(i)];
      ends[side][count] = static_cast<Int>(total >> Frame<Int>::kShift);
      count += capacities[rowAt(i)] != 0;
    }
    for (size_t i = 0; count < size && i < size; ++i) {
      if (capacities[rowAt(i)] == 0) continue;
      values[side].push_back(given.values[i]);
      rows[side].push_back(rowAt(i));
    }
    frame.line.ends[side] = {ends[side].data(), count};
    frame.line.values[side] = count < size ? values[side] : given.values;
    frame.rows[side] = count < size ? rows[side] : given.rows;
  }
  return body(frame);
}

Value LineSolver::value(const Context& context, const Sides<SortedValues>& sorted,
                        const std::function<MoveVisitor(const Value&)>& visitor) const {
  if (totals_.moved == 0) return {};
  Ground ground = Ground::of(measure_);
  ground.scale = firstScale([&](int probe) {
    const auto at = [&](int side, int place) {
      return sorted[side].values[probedPlace(place, static_cast<int>(sorted[side].values.size()))];
    };
    return std::abs(at(0, probe) - at(1, probe + 4));
  });
  if (isPairing_ && !visitor) {
    const double cost = searchScale(ground, [&] { return tallyPairing(sorted, ground); });
    return valueOf(cost, ground, measure_);
  }
  Value result;
  // Returns false if the frame's masses are too coarse for this plan.
  const auto solveOn = [&]<class Int>(const Frame<Int>& frame) {
    LinePlan<Int> plan;
    Tally tally;
    const double cost = searchScale(ground, [&] {
      plan = frame.plan(context, ground);
      return tally = frame.tally(plan.blocks, ground);
    });
    if (!isNarrow_ && Frame<Int>::kShift > 0 && tally.doubt > kMostDoubt * cost) return false;
    result = valueOf(cost, ground, measure_);
    if (!visitor) return true;
    frame.forEachMove(plan.blocks, [&, visit = visitor(result)](int i, int j, Int mass) {
      visit({frame.rows[0][i], frame.rows[1][j]}, frame.shareOf(mass), frame.difference(i, j));
    });
    return true;
  };
  if (!mayRound_ || !withWeightedLine<int64_t>(sorted, solveOn)) withLine(sorted, solveOn);
  return result;
}

Solution LineSolver::solve(const Context& context, const Sides<SortedValues>& sorted,
                           const Ground& ground) const {
  return withLine(sorted, [&]<class Int>(const Frame<Int>& frame) {
    const LineCost costOf(ground);
    const LinePlan<Int> found = frame.plan(context, ground);
    Solution solution{{},
                      {std::vector<double>(sorted[0].values.size()),
                       std::vector<double>(sorted[1].values.size())}};
    std::vector<Flow>& plan = solution.plan;
    std::vector<Mass> sent(frame.rows[0].size());
    frame.forEachMove(found.blocks, [&](int i, int j, Int mass) {
      if (plan.empty() || plan.back().rows != Sides<int>{i, j}) {
        plan.push_back({0, {i, j}, costOf(frame.difference(i, j))});
      }
      plan.back().mass += Mass{mass} << Frame<Int>::kShift;
      sent[i] += Mass{mass} << Frame<Int>::kShift;
    });
    const double cost = frame.tally(found.blocks, ground).cost;
    if (cost > 0) {
      std::vector<bool> hasRoom(sent.size());
      for (int i = 0; i < std::ssize(sent); ++i) {
        hasRoom[i] = !totals_.isDust(frame.capacity(0, i) - sent[i], frame.capacity(0, i));
      }
      const auto [potentials, price] = linePotentials(frame.line.values, costOf, plan, hasRoom);
      for (int side = 0; side < 2; ++side) {
        for (size_t point = 0; point < potentials[side].size(); ++point) {
          solution.potentials[side][frame.rows[side][point]] = potentials[side][point];
        }
      }
      solution.dualSlack = kPriceTolerance * (1 + price * measure_.trimming.moved() / cost);
    }
    for (Flow& flow : plan) flow.rows = {frame.rows[0][flow.rows[0]], frame.rows[1][flow.rows[1]]};
    return solution;
  });
}

void LineSolver::sweep(const Context& context, const Sides<SortedValues>& sorted,
                       const Ground& ground, const std::function<void(PricedSolver&)>& use) const {
  withLine(sorted, [&]<class Int>(const Frame<Int>& frame) {
    PricedLine<Int> solver(context, frame, ground);
    use(solver);
  });
}

}  // namespace barrow
