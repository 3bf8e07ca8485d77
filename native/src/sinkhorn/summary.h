// Turns balanced potentials into the results of a Sinkhorn solve.
#pragma once

#include "sinkhorn/iteration.h"

namespace barrow {

template <class T, class Team, class Pairs>
class Summary {
  using Limits = Arithmetic<T>;
  using Side = typename Workspace<T>::Side;

 public:
  // The temperature is 1, and both sides' offsets are set.
  BARROW_SHARED Summary(Team& team, Pairs& pairs, Workspace<T>& work, const SinkhornTask& task)
      : team_(team),
        pairs_(pairs),
        work_(work),
        task_(task),
        rows_(work.sides[0]),
        columns_(work.sides[1]) {}

  // Returns the mean rounding error of the plan's exponents or, in floats, the relative error of
  // its cost if that is larger. Returns infinity if the costs left the range in which T can add
  // them up.
  BARROW_SHARED double write(int iterations) {
    const double moved = task_.trimming.moved();
    const double error = team_.sum(columns_.nodes, [&](int j) {
      return columns_.mass[j] * std::abs(1 - std::exp(-work_.step[j]));
    });
    double upper = roundedCost(1e-3);
    if (upper < 0) upper = roundedCost(-1);
    const double cost = team_.sum(rows_.points, [&](int i) { return work_.summaries[i].cost; });
    const double rounding = Limits::kEpsilon * (keptMagnitude(0) + keptMagnitude(1));
    const double margin = rounding * roundingsPerCost();
    const double lower = greater(0.0, dualBound() - margin);
    upper = upper * (1 + 4 * rounding / moved + 64 * Limits::kEpsilon) + margin;
    // Under a vast regularisation the plan is the product of the masses, unless that pairs the two
    // dummies. The entropy term then vanishes, and the dual would be all rounding.
    const bool isProduct =
        cost < 1e-8 && (rows_.nodes == rows_.points || columns_.nodes == columns_.points);
    const double objective = isProduct ? cost : dualValue(rows_) + dualValue(columns_);
    writeRows();
    team_.forEach(1, [&](int) {
      const double unit = task_.regularisation;
      task_.values[kSinkhornCost] = unit * cost;
      task_.values[kSinkhornObjective] = unit * objective;
      task_.values[kSinkhornLower] = unit * lower;
      task_.values[kSinkhornUpper] = cost < kSaturated ? unit * upper : HUGE_VAL;
      task_.values[kSinkhornError] = error / moved;
      task_.values[kSinkhornIterations] = iterations;
    });
    const bool isDrowned = Limits::kIsFloat && cost < 1e-3 * moved;
    if (!(cost < kSaturated) || isDrowned) return HUGE_VAL;
    return rounding / (Limits::kIsFloat ? lesser(moved, cost) : moved);
  }

 private:
  static constexpr double kSaturated = Limits::kCeiling * 1e-15;

  // The plan's entry between a point and the other side's dummy.
  BARROW_SHARED double trimmed(int side, int i) const {
    const Side& own = work_.sides[side];
    const Side& other = work_.sides[1 - side];
    const int dummy = other.points;
    if (other.nodes == dummy || own.mass[i] == 0) return 0;
    return std::exp(Limits::surplus(own.base[i], other.base[dummy], 0) + own.shift[i] +
                    own.logMass[i] + other.shift[dummy] + other.logMass[dummy]);
  }

  BARROW_SHARED double potential(const Side& side, int i) const {
    return side.base[i] + side.shift[i];
  }

  // Products and tensor cores err in proportion to the points' sizes, once for each axis.
  BARROW_SHARED double roundingsPerCost() const {
    const double inputError = task_.precision == kTensorFloat32 ? 0x1p-10 / Limits::kEpsilon : 0;
    return task_.samples[0].dimension + 16 * task_.order + inputError;
  }

  // A row whose least slack is above this is better off trimmed.
  BARROW_SHARED double trimmingPrice() const {
    return columns_.nodes > columns_.points ? -potential(columns_, columns_.points) : HUGE_VAL;
  }

  // Rounding can hide a far row's near partner, so such a row counts although it is trimmed.
  BARROW_SHARED double massInDoubt(int row) const {
    const RowSummary& sums = work_.summaries[row];
    const double error = Limits::kEpsilon * roundingsPerCost() * rows_.size[row];
    return sums.leastSlack - error < trimmingPrice() ? rows_.mass[row] : sums.mass;
  }

  BARROW_SHARED double keptMagnitude(int index) {
    const Side& side = work_.sides[index];
    return team_.sum(side.points, [&](int i) {
      const double kept = index == 0 ? massInDoubt(i) : side.mass[i] - trimmed(1, i);
      return kept > 1e-3 * side.mass[i] ? kept * (side.size[i] + std::abs(potential(side, i))) : 0;
    });
  }

  BARROW_SHARED double dualValue(const Side& side) {
    return team_.sum(side.nodes, [&](int i) {
      return side.mass[i] > 0 ? side.mass[i] * potential(side, i) : 0;
    });
  }

  // Junk may pass its trimming by less than the plan's rounding, but the masses still show that.
  template <class Kept>
  BARROW_SHARED bool leavesTooMuch(int index, double keptShare, const Kept& keptOf) {
    const Side& side = work_.sides[index];
    return team_.sum(side.points, [&](int i) {
      return keptOf(i) > keptShare * side.mass[i] ? 0 : side.mass[i];
    }) > task_.trimming.unmoved(index) + kLightMass;
  }

  // The cost of a feasible plan: overfull columns shrink, and the mass that is then missing goes
  // between rows and columns with room. Only those that keep more than `keptShare` of their mass
  // take part, since a trace sent to a trimmed outlier would ruin the bound. Returns -1 if they
  // lack the room.
  BARROW_SHARED_STEP double roundedCost(double keptShare) {
    const auto keptOf = [&](int j) {
      return greater(0.0, columns_.mass[j] * std::exp(-work_.step[j]) - trimmed(1, j));
    };
    const double columnRoom = team_.sum(columns_.padded, [&](int j) {
      const double mass = j < columns_.points ? columns_.mass[j] : 0;
      const double kept = mass == 0 ? 0 : keptOf(j);
      const double room = kept > keptShare * mass ? greater(0.0, mass - kept) : 0;
      work_.shrink[j] = static_cast<T>(kept > mass ? mass / kept : 1);
      work_.fill[j] = static_cast<T>(room);
      work_.potential[j] = mass > 0 ? static_cast<T>(potential(columns_, j)) : T{Limits::kAbsent};
      return room;
    });
    pairs_.summarise();
    const RowSummary* rows = work_.summaries;
    const auto roomIn = [&](int i) {
      return rows[i].mass > keptShare * rows_.mass[i]
                 ? greater(0.0, rows_.mass[i] - rows[i].shrunkMass)
                 : 0;
    };
    const double cost = team_.sum(rows_.points, [&](int i) { return rows[i].shrunkCost; });
    double missing =
        task_.trimming.moved() - team_.sum(rows_.points, [&](int i) { return rows[i].shrunkMass; });
    const double rowRoom = team_.sum(rows_.points, roomIn);
    if (keptShare < 0) {
      missing += 64 * Limits::kEpsilon;
    } else if (lesser(rowRoom, columnRoom) < missing - 64 * Limits::kEpsilon ||
               leavesTooMuch(0, keptShare, [&](int i) { return rows[i].mass; }) ||
               leavesTooMuch(1, keptShare, keptOf)) {
      return -1;
    }
    if (!(missing > 0 && rowRoom > 0 && columnRoom > 0)) return cost;
    return cost + missing / (rowRoom * columnRoom) *
                      team_.sum(rows_.points, [&](int i) { return roomIn(i) * rows[i].fillCost; });
  }

  // The columns' potentials and their c-transform are feasible for the exact problem's dual.
  BARROW_SHARED double dualBound() {
    const double highest =
        team_.largest(columns_.points, [&](int j) { return work_.potential[j]; });
    const double ceiling = trimmingPrice();
    const auto withMargin = [](double mass, double value) {
      return mass > 0 ? mass * (value - 4 * Limits::kEpsilon * std::abs(value)) : 0;
    };
    return team_.sum(rows_.nodes, [&](int i) {
      return withMargin(rows_.mass[i], i == rows_.points
                                           ? -highest
                                           : lesser(work_.summaries[i].leastSlack, ceiling));
    }) + team_.sum(columns_.nodes, [&](int j) {
      return withMargin(columns_.mass[j], potential(columns_, j));
    });
  }

  BARROW_SHARED void writeRows() {
    const bool hasLightColumns =
        team_.largest(columns_.points, [&](int j) { return -columns_.mass[j]; }) > -kLightMass;
    if (hasLightColumns) pairs_.logSums(1);
    for (int index = 0; index < 2; ++index) {
      const Side& side = work_.sides[index];
      double* potentials = task_.values + kSinkhornFields + index * rows_.points;
      double* trimmedMasses = potentials + rows_.points + columns_.points;
      team_.forEach(side.points, [&](int i) {
        const bool wasResting = index == 1 && side.mass[i] < kLightMass;
        potentials[i] =
            task_.regularisation * (wasResting ? side.base[i] - side.sums[i] : potential(side, i));
        trimmedMasses[i] = lesser(trimmed(index, i), side.mass[i]) / task_.trimming.capacity(index);
      });
    }
  }

  Team& team_;
  Pairs& pairs_;
  Workspace<T>& work_;
  const SinkhornTask& task_;
  Side& rows_;
  Side& columns_;
};

}  // namespace barrow
