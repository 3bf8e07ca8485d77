// The critic's objectives, written once for the CPU and the GPU.
//
// Besides forEach, sum and largest (see sinkhorn/iteration.h), its Team has:
//   scan(scores, count, gradient, slope)   fills the gradient with `slope`, and returns Extremes
//   histogram(count, digitOf)              counts each digit in [0, 256); negative ones are skipped
#pragma once

#include <cmath>
#include <cstring>
#include <type_traits>

#include "barrow/critic.h"
#include "geometry/sample.h"

namespace barrow {

constexpr int kDigits = 256;

// Of equal extremes, the first counts.
struct Extremes {
  double sum = 0;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  int lowAt = 0;
  int highAt = 0;
};

struct CriticTask {
  Trimming trimming;
  CriticObjective objective;
  Sides<Sample> scores;
  Sides<void*> gradients;
  double* results;

  static CriticTask at(const double* measure, int objective, const int64_t* scores,
                       const int64_t* outputs) {
    return {Measure::at(measure).trimming,
            static_cast<CriticObjective>(objective),
            Sample::pairAt(scores),
            {pointerAt<void>(outputs[0]), pointerAt<void>(outputs[1])},
            pointerAt<double>(outputs[2])};
  }
};

template <class T, class Team>
class CriticReduction {
  using Key = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

 public:
  BARROW_SHARED CriticReduction(Team& team, const CriticTask& task, int batch)
      : team_(team), task_(task), batch_(batch) {}

  BARROW_SHARED void run() {
    const double value = task_.objective == kDualObjective ? dual() : trimmed(0) + trimmed(1);
    const double fault = std::isfinite(value) ? -1 : firstFault();
    team_.forEach(1, [&](int) {
      double* result = task_.results + size_t{kCriticFields} * batch_;
      result[kCriticValue] = fault < 0 ? value : NAN;
      result[kCriticFault] = fault;
    });
  }

 private:
  BARROW_SHARED int size(int side) const { return task_.scores[side].dimension; }
  BARROW_SHARED const T* scores(int side) const {
    return task_.scores[side].template row<T>(batch_);
  }
  BARROW_SHARED T* gradient(int side) const {
    return static_cast<T*>(task_.gradients[side]) + static_cast<size_t>(batch_) * size(side);
  }

  BARROW_SHARED double firstFault() {
    for (int side = 0; side < 2; ++side) {
      const T* own = scores(side);
      const double first =
          -team_.largest(size(side), [&](int i) { return std::isfinite(own[i]) ? -HUGE_VAL : -i; });
      if (first < HUGE_VAL) return first + side * static_cast<double>(size(0));
    }
    return -1;
  }

  // Symmetric trimming takes its extremes from both batches, the real one first.
  BARROW_SHARED double dual() {
    const Trimming& trimming = task_.trimming;
    const double slopes[2] = {trimming.capacity(0) / size(0), -trimming.capacity(1) / size(1)};
    Extremes found[2];
    for (int side = 0; side < 2; ++side) {
      found[side] =
          team_.scan(scores(side), size(side), gradient(side), static_cast<T>(slopes[side]));
    }
    const int high = trimming.symmetric && found[1].high > found[0].high ? 1 : 0;
    const int low = trimming.symmetric && found[0].low <= found[1].low ? 0 : 1;
    team_.forEach(1, [&](int) {
      const bool isOneScore = high == low && found[high].highAt == found[low].lowAt;
      if (isOneScore) return;
      gradient(high)[found[high].highAt] = static_cast<T>(slopes[high] - trimming.unmoved(0));
      gradient(low)[found[low].lowAt] = static_cast<T>(slopes[low] + trimming.unmoved(1));
    });
    return slopes[0] * found[0].sum + slopes[1] * found[1].sum -
           trimming.unmoved(0) * found[high].high + trimming.unmoved(1) * found[low].low;
  }

  // Orders like the value does, with both zeros alike.
  BARROW_SHARED static Key keyOf(T value) {
    value += 0;
    Key bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    constexpr Key kSign = Key{1} << (8 * sizeof(Key) - 1);
    return (bits & kSign) != 0 ? ~bits : bits | kSign;
  }

  // The keys from `low` to `high` hold the wanted rank, and `ties` scores have such a key.
  struct Bracket {
    Key low = 0;
    Key high = ~Key{0};
    int ties = 0;
  };

  // Radix selection. It reduces `rank` to a rank within the bracket.
  template <class KeyAt, class Counts>
  BARROW_SHARED Bracket select(int count, int bits, int& rank, const KeyAt& keyAt,
                               const Counts& counts) {
    Bracket bracket;
    for (int shift = bits - 8; shift >= 0 && bracket.ties != 1; shift -= 8) {
      const int* tally = team_.histogram(count, [&](int i) {
        const Key key = keyAt(i);
        const bool isIn = key >= bracket.low && key <= bracket.high && counts(i);
        return isIn ? static_cast<int>(key >> shift & (kDigits - 1)) : -1;
      });
      int digit = 0;
      while (digit + 1 < kDigits && rank >= tally[digit]) rank -= tally[digit++];
      bracket.low |= static_cast<Key>(digit) << shift;
      bracket.high = bracket.low | ((Key{1} << shift) - 1);
      bracket.ties = tally[digit];
    }
    return bracket;
  }

  // Keeps the lowest real scores or the highest fake ones, and of equal scores the first. A score
  // on the boundary counts in part.
  BARROW_SHARED double trimmed(int side) {
    const int count = size(side);
    const T* own = scores(side);
    const T sign = side == 0 ? 1 : -1;
    double kept = (1 - task_.trimming.share[side]) * count;
    if (std::abs(kept - std::round(kept)) <= 0x1p-51 * count) kept = std::round(kept);
    int rank = lesser(static_cast<int>(kept), count - 1);
    const double part = kept - rank;
    const auto keyAt = [&](int i) { return keyOf(sign * own[i]); };
    const Bracket values = select(count, 8 * sizeof(Key), rank, keyAt, [](int) { return true; });
    const Bracket places = values.ties == 1
                               ? Bracket{}
                               : select(
                                     count, 32, rank, [](int i) { return static_cast<Key>(i); },
                                     [&](int i) { return keyAt(i) == values.low; });
    T* slopes = gradient(side);
    const double unit = sign * task_.trimming.capacity(side) / static_cast<double>(count);
    return unit * team_.sum(count, [&](int i) {
      const Key key = keyAt(i);
      const auto place = static_cast<Key>(i);
      const double onBoundary = place < places.low ? 1 : place <= places.high ? part : 0;
      const double weight = key < values.low ? 1 : key <= values.high ? onBoundary : 0;
      slopes[i] = static_cast<T>(weight * unit);
      return weight * own[i];
    });
  }

  Team& team_;
  const CriticTask& task_;
  int batch_;
};

}  // namespace barrow
