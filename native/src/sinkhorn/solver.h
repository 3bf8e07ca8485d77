// One Sinkhorn solve from points to results, for the CPU and the GPU. iteration.h says what a Team
// and Pairs are.
#pragma once

#include "sinkhorn/ascent.h"
#include "sinkhorn/summary.h"

namespace barrow {

template <class T, class Team, class Pairs>
class SinkhornSolver {
  using Limits = Arithmetic<T>;
  using Side = typename Workspace<T>::Side;

 public:
  BARROW_SHARED SinkhornSolver(Team& team, Pairs& pairs, Workspace<T>& work,
                               const SinkhornTask& task)
      : team_(team), pairs_(pairs), work_(work), task_(task), iteration_(team, pairs, work) {}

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
      iteration_.coolTo(1);
      iteration_.balanceRows();
    }
    iteration_.setOffsets(work_.sides[0]);
    iteration_.setOffsets(work_.sides[1]);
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

  // Cools from the scale of typical costs. A stall means that some mass has much further to go,
  // so it starts again hotter, and settles each temperature fully.
  BARROW_SHARED Ending runAnnealed() {
    constexpr double kCooling = 4;
    constexpr int kPatience = 200;
    Ascent<T, Team, Pairs> ascent(team_, iteration_, work_, task_.iterations);
    const double tolerance = task_.tolerance * task_.trimming.moved();
    const double hottest = largestSize(0) + largestSize(1);
    double start = greater(1.0, typicalCost() / 40);
    bool isCareful = false;
    Ending ending = Ending::kStalled;
    while (ending == Ending::kStalled) {
      iteration_.restart(start);
      for (double temperature = start;;) {
        const bool mayHeat = !isCareful || (temperature == start && start < hottest);
        const double loose = greater(tolerance, 1e-3 * task_.trimming.moved());
        ending = ascent.run(temperature == 1 || isCareful ? tolerance : loose,
                            mayHeat ? kPatience : task_.iterations,
                            std::log(start / temperature + 1) / std::log(2 * start + 2));
        iterations_ = ascent.iterations();
        if (ending == Ending::kStalled && (Limits::kIsFloat || !mayHeat)) return ending;
        if (ending != Ending::kConverged || temperature == 1) break;
        temperature = temperature < 1.5 * kCooling ? 1 : temperature / kCooling;
        iteration_.coolTo(temperature);
      }
      start = greater(start, lesser(start * 1e4, hottest));
      isCareful = true;
    }
    return ending;
  }

  BARROW_SHARED double typicalCost() const {
    return medianOfFew([&](int probe) {
      return work_.sides[0].size[probedPlace(probe, work_.sides[0].points)] +
             work_.sides[1].size[probedPlace(probe, work_.sides[1].points)];
    });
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
  int iterations_ = 0;
};

}  // namespace barrow
