// Accelerates Sinkhorn's iteration, which alone is sublinear where the plan splits into blocks.
//
// With the rows balanced, the dual is a concave function of the columns' shifts, and one sweep
// gives its value and slope. This is L-BFGS on that function, with Sinkhorn's step as its metric,
// or with a preconditioner once that proves slow.
#pragma once

#include "sinkhorn/iteration.h"

namespace barrow {

enum class Ending { kConverged, kStalled, kOutOfIterations, kStopped };

// For a team that cannot use the one in preconditioner.h, which says what these do.
struct NoPreconditioner {
  BARROW_SHARED static constexpr bool isBuilt() { return false; }
  BARROW_SHARED static void forget(int, double) {}
  BARROW_SHARED static constexpr bool isDue(int, double, double) { return false; }
  BARROW_SHARED static void build() {}
  BARROW_SHARED static double aim(double, const double*, const double*) { return 0; }
  BARROW_SHARED static double squaredTurn() { return 0; }
  BARROW_SHARED static void apply(double*) {}
};

// What one run has to reach.
struct Goal {
  // The most by which the columns' sums may be off in all.
  double tolerance;
  // The run has stalled when so many iterations do not halve that error.
  int patience;
  // Whether it is enough that no mass has far to go, because a colder run follows.
  bool isRough;
};

template <class T, class Team, class Pairs, class Preconditioner>
class Ascent {
  static constexpr int kHistory = Workspace<T>::kHistory;

 public:
  BARROW_SHARED Ascent(Team& team, Iteration<T, Team, Pairs>& iteration, Workspace<T>& work,
                       Preconditioner& preconditioner, int mostIterations)
      : team_(team),
        iteration_(iteration),
        work_(work),
        preconditioner_(preconditioner),
        rows_(work.sides[0]),
        columns_(work.sides[1]),
        mostIterations_(mostIterations) {}

  BARROW_SHARED int iterations() const { return iterations_; }

  BARROW_SHARED Ending run(const Goal& goal, double progress) {
    kept_ = 0;
    reach_ = 0;
    evaluate();
    preconditioner_.forget(iterations_, error_);
    double best = error_;
    int bestAt = iterations_;
    while (!(error_ <= goal.tolerance)) {
      if (!std::isfinite(error_) || iterations_ - bestAt > goal.patience) return Ending::kStalled;
      if (iterations_ >= mostIterations_) return Ending::kOutOfIterations;
      if (!team_.keepsGoing(progress)) return Ending::kStopped;
      const double longest =
          team_.largest(columns_.nodes, [&](int j) { return std::abs(work_.step[j]); });
      const bool isFarOff = longest > kLongStep;
      const double strain = isFarOff ? HUGE_VAL : precondition(goal.tolerance);
      if (goal.isRough && error_ < kRoughError && longest < kRoughStep && strain < kRoughStrain) {
        break;
      }
      if (isFarOff || !searchAlong(chooseDirection(), goal.tolerance, progress)) {
        kept_ = 0;
        iteration_.takeStep();
        evaluate();
      }
      if (error_ < best / 2) {
        best = error_;
        bestAt = iterations_;
      }
    }
    return Ending::kConverged;
  }

 private:
  // So far from balance, the plain step is the best there is.
  static constexpr double kLongStep = 30;
  // Within these, the next temperature's own errors are larger than those that it inherits.
  static constexpr double kRoughError = 0.02;
  static constexpr double kRoughStep = 0.3;
  static constexpr double kRoughStrain = 2;

  // Returns the greatest strain of the plan's links, or infinity if it is not known.
  BARROW_SHARED double precondition(double tolerance) {
    if (preconditioner_.isDue(iterations_, error_, tolerance)) {
      iteration_.setOffsets();
      preconditioner_.build();
    }
    if (!preconditioner_.isBuilt()) return HUGE_VAL;
    return preconditioner_.aim(error_, move(0), kept_ > 0 ? turn(0) : nullptr);
  }

  BARROW_SHARED_STEP void evaluate() {
    ++iterations_;
    iteration_.balanceRows();
    team_.forEach(columns_.nodes, [&](int j) { work_.slope[j] = -work_.step[j]; });
    team_.exponentiate(work_.slope, columns_.nodes);
    error_ = team_.sum(columns_.nodes, [&](int j) {
      const double mass = columns_.mass[j];
      const double step = work_.step[j];
      work_.slope[j] = mass * (1 - work_.slope[j]);
      work_.metric[j] = mass < kLightMass && step == 0 ? 0
                        : std::abs(step) < 1e-6        ? 1 / mass
                                                       : step / work_.slope[j];
      return std::abs(work_.slope[j]);
    });
  }

  BARROW_SHARED double dot(const double* a, const double* b) {
    return team_.sum(columns_.nodes, [&](int j) { return a[j] * b[j]; });
  }

  BARROW_SHARED void addToDirection(double factor, const double* vector) {
    team_.forEach(columns_.nodes, [&](int j) { work_.direction[j] += factor * vector[j]; });
  }

  BARROW_SHARED int slot(int age) const { return (newest_ + kHistory - age) % kHistory; }
  BARROW_SHARED double* move(int age) const {
    return work_.moves + size_t{1} * slot(age) * columns_.padded;
  }
  BARROW_SHARED double* turn(int age) const {
    return work_.turns + size_t{1} * slot(age) * columns_.padded;
  }

  // The metric is scaled to the curvature along the last move.
  BARROW_SHARED void applyMetric() {
    const bool isPlain = !preconditioner_.isBuilt();
    double stretch = 1;
    if (kept_ > 0) {
      const double* last = turn(0);
      const auto square = [&](int j) { return last[j] * last[j] * work_.metric[j]; };
      stretch = curvatures_[newest_] /
                (isPlain ? team_.sum(columns_.nodes, square) : preconditioner_.squaredTurn());
    }
    if (!isPlain) preconditioner_.apply(work_.direction);
    team_.forEach(columns_.nodes, [&](int j) {
      work_.direction[j] *= isPlain ? stretch * work_.metric[j] : stretch;
    });
  }

  // The two-loop recursion. Returns the slope along the direction.
  BARROW_SHARED double chooseDirection() {
    team_.forEach(columns_.nodes, [&](int j) { work_.direction[j] = work_.slope[j]; });
    double parts[kHistory];
    for (int age = 0; age < kept_; ++age) {
      parts[age] = dot(move(age), work_.direction) / curvatures_[slot(age)];
      addToDirection(-parts[age], turn(age));
    }
    applyMetric();
    for (int age = kept_ - 1; age >= 0; --age) {
      addToDirection(parts[age] - dot(turn(age), work_.direction) / curvatures_[slot(age)],
                     move(age));
    }
    return dot(work_.slope, work_.direction);
  }

  // Looks for a length that meets Wolfe's conditions. If it finds none, it returns false with the
  // shifts no worse than they were.
  BARROW_SHARED bool searchAlong(double slope, double tolerance, double progress) {
    if (!(slope > 0 && std::isfinite(slope))) return false;
    const double longest =
        team_.largest(columns_.nodes, [&](int j) { return std::abs(work_.direction[j]); });
    team_.forEach(rows_.nodes, [&](int i) { rows_.earlierShift[i] = rows_.shift[i]; });
    team_.forEach(columns_.nodes, [&](int j) {
      columns_.earlierShift[j] = columns_.shift[j];
      work_.earlierSlope[j] = work_.slope[j];
    });
    double tooShort = 0;
    double tooLong = 0;
    double length = lesser(1.0, (4 * reach_ + 8) / longest);
    for (int tries = 0; tries < 24 && iterations_ < mostIterations_; ++tries) {
      moveBy(length);
      const double slopeThere = dot(work_.slope, work_.direction);
      if (error_ <= tolerance) return true;
      if (!hasRisen(length, slope, slopeThere)) {
        tooLong = length;
      } else if (slopeThere > 0.9 * slope) {
        tooShort = length;
      } else {
        reach_ = length * longest;
        remember(length, length * (slope - slopeThere));
        return true;
      }
      if (!team_.keepsGoing(progress)) break;
      length = tooLong == 0 ? 4 * length : tooShort == 0 ? length / 4 : (tooShort + tooLong) / 2;
    }
    moveBy(tooShort);
    return false;
  }

  BARROW_SHARED void moveBy(double length) {
    team_.forEach(columns_.nodes, [&](int j) {
      columns_.shift[j] = columns_.earlierShift[j] + length * work_.direction[j];
    });
    evaluate();
  }

  // Near the top the rise is lost in rounding, and the slopes at both ends judge instead.
  BARROW_SHARED bool hasRisen(double length, double slope, double slopeThere) {
    if (slopeThere >= 0) return true;
    const double rise =
        length * dot(columns_.mass, work_.direction) + team_.sum(rows_.nodes, [&](int i) {
          return rows_.mass[i] * (rows_.shift[i] - rows_.earlierShift[i]);
        });
    const double noise = Arithmetic<T>::kEpsilon * Arithmetic<T>::kLargestShift;
    return rise > noise || (rise > -noise && slopeThere > -0.9 * slope);
  }

  BARROW_SHARED void remember(double length, double curvature) {
    newest_ = (newest_ + 1) % kHistory;
    kept_ = lesser(kept_ + 1, int{kHistory});
    curvatures_[newest_] = curvature;
    team_.forEach(columns_.nodes, [&, moved = move(0), turned = turn(0)](int j) {
      moved[j] = length * work_.direction[j];
      turned[j] = work_.earlierSlope[j] - work_.slope[j];
    });
  }

  Team& team_;
  Iteration<T, Team, Pairs>& iteration_;
  Workspace<T>& work_;
  // A GPU's threads have no room on their stacks for a reference to nothing.
  [[no_unique_address]] std::conditional_t<std::is_empty_v<Preconditioner>, Preconditioner,
                                           Preconditioner&>
      preconditioner_;
  typename Workspace<T>::Side& rows_;
  typename Workspace<T>::Side& columns_;
  int mostIterations_;
  int iterations_ = 0;
  double error_ = 0;
  // The longest change of a shift in the last move.
  double reach_ = 0;
  int kept_ = 0;
  int newest_ = 0;
  double curvatures_[kHistory] = {};
};

}  // namespace barrow
