// One Sinkhorn solve from points to results, for the CPU and the GPU. iteration.h says what a Team
// and Pairs are.
#pragma once

#include <utility>

#include "sinkhorn/ascent.h"
#include "sinkhorn/summary.h"

namespace barrow {

template <class T, class Team, class Pairs, class Preconditioner = NoPreconditioner>
class SinkhornSolver {
  using Limits = Arithmetic<T>;
  using Side = typename Workspace<T>::Side;
  using Ascender = Ascent<T, Team, Pairs, Preconditioner>;

 public:
  BARROW_SHARED SinkhornSolver(Team& team, Pairs& pairs, Workspace<T>& work,
                               const SinkhornTask& task, Preconditioner preconditioner = {})
      : team_(team),
        pairs_(pairs),
        work_(work),
        task_(task),
        iteration_(team, pairs, work),
        preconditioner_(std::move(preconditioner)) {}

  // Returns a Status or kNeedsDoubles. Under kInvalidInput the error field holds the row at fault.
  BARROW_SHARED int solve() {
    clearResults();
    pairs_.pack();
    if (!arePointsFinite()) return kInvalidInput;
    if (task_.trimming.moved() == 0) return kOk;
    setMasses(0);
    setMasses(1);
    const Ending ending = task_.isFixed ? runPlain() : runAnnealed();
    if (ending == Ending::kStopped) return kCancelled;
    if (Limits::kIsFloat && ending == Ending::kStalled) return kNeedsDoubles;
    if (work_.coldness != 1) {
      iteration_.coolTo(1, 0);
      iteration_.balanceRows();
    }
    iteration_.setOffsets();
    const double rounding = Summary<T, Team, Pairs>(team_, pairs_, work_, task_).write(iterations_);
    if (Limits::kIsFloat && !(rounding < 3e-4)) return kNeedsDoubles;
    if (ending != Ending::kConverged || !(rounding < HUGE_VAL)) return kNotConverged;
    for (int side = 0; side < 2; ++side) {
      if (task_.gradients[side] == nullptr) continue;
      pairs_.differentiate(side, task_.regularisation * work_.inverseScale, task_.gradients[side]);
    }
    return kOk;
  }

 private:
  // Each temperature is this many times colder than the last, and none is as near to 1 as this.
  static constexpr double kCooling = 5;
  static constexpr double kLeastCooling = 1.5;
  // A cold start copes with costs of up to about so many temperatures.
  static constexpr double kCostsAtStart = 200;
  // Mass that one temperature leaves on the wrong side of a gap has about that far to go in the
  // end. This limits their product.
  static constexpr double kStrandedMass = 0.02;
  static constexpr int kPatience = 200;

  BARROW_SHARED void clearResults() {
    const bool movesNothing = task_.trimming.moved() == 0;
    team_.forEach(movesNothing ? task_.valueCount() : size_t{kSinkhornFields}, [&](int i) {
      task_.values[i] = i == kSinkhornRegularisation ? task_.regularisation
                        : i == kSinkhornPrecision    ? static_cast<int>(task_.precision)
                                                     : 0;
    });
    for (int side = 0; side < 2 && movesNothing; ++side) {
      if (task_.gradients[side] == nullptr) continue;
      team_.forEach(task_.samples[side].rows * task_.samples[side].dimension,
                    [&](int i) { task_.gradients[side][i] = 0; });
    }
  }

  BARROW_SHARED bool arePointsFinite() {
    for (int index = 0; index < 2; ++index) {
      const Side& side = work_.sides[index];
      const double firstFault = -team_.largest(
          side.points, [&](int row) { return std::isnan(side.size[row]) ? -row : -HUGE_VAL; });
      if (firstFault == HUGE_VAL) continue;
      team_.forEach(1, [&](int) {
        task_.values[kSinkhornError] = firstFault + index * task_.samples[0].rows;
      });
      return false;
    }
    return true;
  }

  BARROW_SHARED void setMasses(int index) {
    const Sample& sample = task_.samples[index];
    Side& side = work_.sides[index];
    const double heaviest = team_.largest(side.points, [&](int i) { return sample.weight(i); });
    const double unit = task_.trimming.capacity(index) /
                        team_.sum(side.points, [&](int i) { return sample.weight(i) / heaviest; });
    team_.forEach(side.nodes, [&](int i) {
      const double mass =
          i == side.points ? task_.trimming.unmoved(1 - index) : sample.weight(i) / heaviest * unit;
      side.mass[i] = mass < 1e-100 ? 0 : mass;
      side.logMass[i] = greater(mass, 1e-100);
    });
    team_.takeLogs(side.logMass, side.nodes);
  }

  BARROW_SHARED Ending runPlain() {
    iteration_.restart(1);
    iteration_.balanceRows();
    while (iterations_ < task_.iterations) {
      if (!team_.keepsGoing(1.0 * iterations_ / task_.iterations)) return Ending::kStopped;
      iterations_ +=
          iteration_.takeSteps(lesser(task_.iterations - iterations_, pairs_.stepsAtOnce()));
      iteration_.balanceRows();
    }
    return Ending::kConverged;
  }

  // Cools from the scale of the costs that trimming cannot avoid. A stall means that some mass has
  // much further to go, so it starts again hotter, and settles each temperature fully.
  BARROW_SHARED Ending runAnnealed() {
    constexpr double kReheating = 1e4;
    Ascender ascent(team_, iteration_, work_, preconditioner_, task_.iterations);
    const double hottest = largestSize(0) + largestSize(1);
    double start = greater(keptSize(0), keptSize(1)) / kCostsAtStart;
    if (start < kLeastCooling) start = 1;
    for (bool isCareful = false;; isCareful = true) {
      const bool mayHeat = !isCareful || start < hottest;
      const Ending ending = coolFrom(start, ascent, isCareful, mayHeat);
      iterations_ = ascent.iterations();
      const bool isAtStart = work_.coldness == 1 / start;
      if (ending != Ending::kStalled || Limits::kIsFloat) return ending;
      if (isCareful && !(mayHeat && isAtStart)) return ending;
      start = greater(start, lesser(start * kReheating, hottest));
    }
  }

  BARROW_SHARED Ending coolFrom(double start, Ascender& ascent, bool isCareful, bool mayHeat) {
    const double moved = task_.trimming.moved();
    iteration_.restart(start);
    for (double temperature = start, lastDrop = HUGE_VAL;;) {
      const bool isRough = temperature > 1 && !isCareful;
      const bool isWatched = !isCareful || (mayHeat && temperature == start);
      const Goal goal{moved * greater(task_.tolerance, isRough ? kStrandedMass / temperature : 0),
                      isWatched ? kPatience : task_.iterations, isRough};
      const Ending ending =
          ascent.run(goal, std::log(start / temperature + 1) / std::log(2 * start + 2));
      if (ending != Ending::kConverged || temperature == 1) return ending;
      const double colder = temperature < kLeastCooling * kCooling ? 1 : temperature / kCooling;
      // Potentials are nearly linear in the temperature, so the last change predicts the next.
      const double drop = temperature - colder;
      iteration_.coolTo(colder, drop / lastDrop * temperature / colder);
      lastDrop = drop;
      temperature = colder;
    }
  }

  // The largest size among the points that trimming must keep, roughly.
  BARROW_SHARED double keptSize(int index) {
    const Side& side = work_.sides[index];
    double size = largestSize(index);
    const auto massNearOrBeyond = [&](int i) {
      return side.size[i] > size / kCooling ? side.mass[i] : 0;
    };
    while (size > kCostsAtStart &&
           team_.sum(side.points, massNearOrBeyond) < task_.trimming.unmoved(index) + kLightMass) {
      size /= kCooling;
    }
    return size;
  }

  BARROW_SHARED double largestSize(int index) {
    const Side& side = work_.sides[index];
    return team_.largest(side.points, [&](int i) { return side.mass[i] > 0 ? side.size[i] : 0; });
  }

  Team& team_;
  Pairs& pairs_;
  Workspace<T>& work_;
  const SinkhornTask& task_;
  Iteration<T, Team, Pairs> iteration_;
  [[no_unique_address]] Preconditioner preconditioner_;
  int iterations_ = 0;
};

}  // namespace barrow
