// Sinkhorn's iteration, written once for the CPU and the GPU.
//
// A Team is the threads that share a problem. All of them run this code with the same scalars.
//   forEach(count, body)                     runs body(i) for each i, and waits for all
//   sum(count, term), largest(count, term)   do the same, and give all threads one result
//   exponentiate(array, count), takeLogs(array, count)
//   keepsGoing(progress)                     false once the call is cancelled
//
// Pairs makes the passes over all pairs, with the dummies among them.
//   pack()             reads the points, and fills `centre` and `size`. A point that is not
//                      finite has a size of NaN
//   logSums(side)      sums[q] = log Σ_t exp(surplus / τ + offset[t])
//   stores()           whether scale() is on offer
//   scale(rebuild)     fills the kernel K and `peak` if asked. Then the rows' sums are K scaling,
//                      and the columns' sums are Kᵀ (mass / the rows' sums)
//   summarise()        fills `summaries`
//   differentiate(side, unit, out)   writes unit × Σ_t plan × the gradient of the cost
//   stepsAtOnce()      how many plain steps to take between two looks at the caller
//
// Pairs may also take up to `most` plain steps without the team, and return how many.
//   rescale(most)      on the stored kernel: `scaling` follows nextScaling() while it isUsable()
//   alternate(most)    through logSums() of each side in turn: the columns' shifts follow
#pragma once

#include "runtime/probes.h"
#include "sinkhorn/workspace.h"

namespace barrow {

// A column this light is never pulled up to its mass. It could only cost time.
constexpr double kLightMass = 1e-12;

// Sinkhorn's step for a column, from its logSums().
BARROW_SHARED inline double columnStep(double mass, double logSum, double shift) {
  const double step = -logSum - shift;
  return mass == 0 || (mass < kLightMass && step > 0) ? 0 : step;
}

template <class T>
BARROW_SHARED T offsetOf(const typename Workspace<T>::Side& side, int i) {
  return side.mass[i] > 0 ? static_cast<T>(side.shift[i] + side.logMass[i])
                          : T{Arithmetic<T>::kAbsent};
}

// A column's scaling after a plain step on a stored kernel for T, computed in Real.
template <class T, class Real>
BARROW_SHARED Real nextScaling(Real mass, Real sum, Real scaling) {
  const bool isLight = mass < static_cast<Real>(kLightMass);
  if (!(sum > static_cast<Real>(Arithmetic<T>::kTrustedSum))) return isLight ? scaling : 0;
  return isLight ? lesser(mass / sum, scaling) : mass / sum;
}

// Whether the stored kernel still serves at this scaling. `range` is exp(kDrift).
template <class Real>
BARROW_SHARED bool isUsable(Real scaling, Real range) {
  return scaling < range && scaling * range > 1;
}

template <class T, class Team, class Pairs>
class Iteration {
  using Limits = Arithmetic<T>;
  using Side = typename Workspace<T>::Side;

 public:
  BARROW_SHARED Iteration(Team& team, Pairs& pairs, Workspace<T>& work)
      : team_(team), pairs_(pairs), work_(work), rows_(work.sides[0]), columns_(work.sides[1]) {}

  BARROW_SHARED void restart(double temperature) {
    for (Side& side : work_.sides) {
      team_.forEach(side.padded, [&](int i) {
        side.base[i] = 0;
        side.shift[i] = side.earlierShift[i] = 0;
        side.offset[i] = Limits::kAbsent;
      });
    }
    setTemperature(temperature);
    isStale_ = true;
  }

  // Keeps the potentials, and recentres them on 0. The columns' shifts then start at `lead` times
  // what they had reached.
  BARROW_SHARED_STEP void coolTo(double temperature, double lead) {
    const double gauge = medianOfFew([&](int probe) {
      const int j = probedPlace(probe, columns_.points);
      return columns_.base[j] + columns_.shift[j] / work_.coldness;
    });
    // No thread may change a base while another still reads it.
    team_.forEach(0, [](int) {});
    rebase(rows_, gauge, 1 / temperature);
    rebase(columns_, -gauge, 1 / temperature, lead);
    setTemperature(temperature);
  }

  // Makes the rows' sums right for the columns' present shifts, and fills `step`.
  BARROW_SHARED_STEP void balanceRows() {
    if (isTooShifted(columns_)) rebase(columns_, 0, work_.coldness);
    sweep();
    // A huge shift has lost its last digits. Another sweep from a nearer base finds them.
    for (int again = 0; again < 4 && isTooShifted(rows_); ++again) {
      rebase(rows_, 0, work_.coldness);
      sweep();
    }
  }

  BARROW_SHARED void takeStep() {
    team_.forEach(columns_.nodes, [&](int j) { columns_.shift[j] += work_.step[j]; });
  }

  // Takes at least one step and at most `most`, and returns how many. While a stored kernel serves,
  // they need neither logarithms nor exponentials.
  BARROW_SHARED int takeSteps(int most) {
    const int taken = hasStoredSums_ ? rescale(most) : 0;
    if (taken == 0) {
      takeStep();
      if constexpr (requires { pairs_.alternate(most); }) {
        return 1 + pairs_.alternate(most - 1);
      } else {
        return 1;
      }
    }
    team_.forEach(columns_.nodes, [&](int j) { work_.step[j] = work_.scaling[j]; });
    team_.takeLogs(work_.step, columns_.nodes);
    team_.forEach(columns_.nodes,
                  [&](int j) { columns_.shift[j] = work_.storedShift[j] + work_.step[j]; });
    return taken;
  }

  // Lets a pass see the present plan.
  BARROW_SHARED void setOffsets() {
    setOffsets(rows_);
    setOffsets(columns_);
  }

 private:
  BARROW_SHARED void setOffsets(Side& side) {
    team_.forEach(side.nodes, [&](int i) { side.offset[i] = offsetOf<T>(side, i); });
  }

  BARROW_SHARED void setTemperature(double temperature) {
    team_.forEach(1, [&](int) { work_.coldness = 1 / temperature; });
  }

  BARROW_SHARED int rescale(int most) {
    if constexpr (requires { pairs_.rescale(most); }) {
      return pairs_.rescale(most);
    } else {
      return 0;
    }
  }

  BARROW_SHARED bool isTooShifted(const Side& side) {
    return team_.largest(side.nodes, [&](int i) {
      const double shift = std::abs(side.shift[i]);
      // A shift within its base's last digit has nowhere to go.
      return shift > Limits::kEpsilon * std::abs(side.base[i]) * work_.coldness ? shift : 0;
    }) > Limits::kLargestShift;
  }

  BARROW_SHARED void rebase(Side& side, double gauge, double coldness, double lead = 0) {
    team_.forEach(side.nodes, [&](int i) {
      const Wide total = Wide::sum(side.base[i], gauge) + Wide{side.shift[i] / work_.coldness};
      const double limit = 4.0 * Limits::kCeiling;
      side.base[i] = static_cast<T>(greater(-limit, lesser(total.high, limit)));
      const double shift =
          ((total.high - side.base[i]) + total.low) * coldness + lead * side.shift[i];
      side.earlierShift[i] += shift - side.shift[i];
      side.shift[i] = shift;
    });
    isStale_ = true;
  }

  BARROW_SHARED_STEP void sweep() {
    if (pairs_.stores()) {
      hasStoredSums_ = sweepStored();
      if (hasStoredSums_) return;
    } else {
      setOffsets(columns_);
      pairs_.logSums(0);
      team_.forEach(rows_.nodes, [&](int i) { rows_.shift[i] = -rows_.sums[i]; });
    }
    setOffsets(rows_);
    pairs_.logSums(1);
    team_.forEach(columns_.nodes, [&](int j) {
      work_.step[j] = columnStep(columns_.mass[j], columns_.sums[j], columns_.shift[j]);
    });
  }

  // Multiplies instead of exponentiating. Returns false if some column's sum underflowed.
  BARROW_SHARED bool sweepStored() {
    double* ratio = work_.step;
    const bool rebuild = isStale_ || team_.largest(columns_.nodes, [&](int j) {
      ratio[j] = columns_.shift[j] - work_.storedShift[j];
      return std::abs(ratio[j]);
    }) > Limits::kDrift;
    if (rebuild) {
      setOffsets(columns_);
      team_.forEach(columns_.padded, [&](int j) {
        work_.storedShift[j] = columns_.shift[j];
        work_.scaling[j] = 1;
      });
    } else {
      team_.exponentiate(ratio, columns_.nodes);
      team_.forEach(columns_.nodes, [&](int j) { work_.scaling[j] = static_cast<T>(ratio[j]); });
    }
    isStale_ = false;
    pairs_.scale(rebuild);
    team_.takeLogs(rows_.sums, rows_.nodes);
    team_.forEach(rows_.nodes, [&](int i) { rows_.shift[i] = -(work_.peak[i] + rows_.sums[i]); });
    const double heaviestLost = team_.largest(columns_.nodes, [&](int j) {
      const double mass = columns_.mass[j];
      const bool isLost = !(columns_.sums[j] > Limits::kTrustedSum);
      ratio[j] = isLost ? 1 : mass / (work_.scaling[j] * columns_.sums[j]);
      if (mass < kLightMass) ratio[j] = lesser(ratio[j], 1.0);
      return isLost ? mass : 0;
    });
    team_.takeLogs(ratio, columns_.nodes);
    return heaviestLost < kLightMass;
  }

  Team& team_;
  Pairs& pairs_;
  Workspace<T>& work_;
  Side& rows_;
  Side& columns_;
  bool isStale_ = true;
  bool hasStoredSums_ = false;
};

}  // namespace barrow
