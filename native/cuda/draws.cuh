// The pass behind Pairs::draw. sinkhorn/draw.h says what it finds.
#pragma once

#include "runtime/hash.h"
#include "sinkhorn/draw.h"
#include "strips.cuh"
#include "tiles.cuh"

namespace barrow {

// The targets with a query's largest keys, in falling order.
template <class T>
struct Ranking {
  static constexpr int kPlaces = Draw::kTargets + 1;

  __device__ Ranking() {
    BARROW_UNROLL
    for (int place = 0; place < kPlaces; ++place) {
      // Below this lie the targets without mass.
      keys[place] = Arithmetic<T>::kAbsent / 2;
      targets[place] = -1;
    }
  }

  __device__ void offer(T key, int target) {
    if (!(key > keys[kPlaces - 1])) return;
    BARROW_UNROLL
    for (int place = 0; place < kPlaces; ++place) {
      if (!(key > keys[place])) continue;
      key = std::exchange(keys[place], key);
      target = std::exchange(targets[place], target);
    }
  }

  struct Merge {
    __device__ Ranking operator()(Ranking a, const Ranking& b) const {
      BARROW_UNROLL
      for (int place = 0; place < kPlaces; ++place) a.offer(b.keys[place], b.targets[place]);
      return a;
    }
  };

  T keys[kPlaces];
  int targets[kPlaces];
};

// What one round adds to a query's exponents to make its keys.
class DrawNoise {
 public:
  __device__ DrawNoise(int round, int query)
      : seed_(scramble(uint64_t{1} * round << 32U | query)) {}

  __device__ float at(int target) const {
    const auto bits = static_cast<uint32_t>(scramble(seed_ + target) >> 32U);
    return -std::log((static_cast<float>(bits) + 1) * 0x1p-32F);
  }

 private:
  uint64_t seed_;
};

template <class T>
__device__ void rankDummyStrip(const GpuProblem<T>& problem, const Strip& strip, int round) {
  const typename Ranking<T>::Merge merge;
  const int dummy = problem.work.sides[strip.side].points;
  const int end = lesser(strip.endTile * kTile, problem.work.sides[1 - strip.side].points);
  const DrawNoise noise(round, dummy);
  Ranking<T> best;
  for (int target = strip.firstTile * kTile + laneIndex(); target < end; target += kWarp) {
    best.offer(dummyExponent(problem.work, strip.side, dummy, target) + noise.at(target), target);
  }
  best = acrossLanes(best, merge);
  if (laneIndex() == 0) keepPartial(problem, strip, dummy, best, merge);
}

template <class T>
__device__ void rankStrip(const GpuProblem<T>& problem, const Strip& strip, int round) {
  if (strip.queryTile == problem.packed[strip.side].tiles) {
    return rankDummyStrip(problem, strip, round);
  }
  const CostTiles<T> tiles(problem, strip.side, strip.queryTile);
  Ranking<T> best[kHeldQueries];
  for (int tile = strip.firstTile; tile < strip.endTile; ++tile) {
    Held<T> costs;
    tiles.compute(tile, costs);
    tiles.forEachExponent(tile, costs, [&](int query, int held, T exponent) {
      const int target = tile * kTile + firstHeldTarget() + held;
      best[query].offer(exponent + DrawNoise(round, tiles.firstQuery() + query).at(target), target);
    });
  }
  keepPartials(problem, strip, best, typename Ranking<T>::Merge());
}

// A node's result, once its strip is done. This pass has no splits.
template <class T>
__device__ Draw drawOf(const GpuProblem<T>& problem, int side, int round, int query) {
  Ranking<T> best = partialOf<Ranking<T>>(problem, side, 0, query);
  const DrawNoise noise(round, query);
  const int dummy = problem.work.sides[1 - side].points;
  if (problem.hasDummy(1 - side) && query < problem.work.sides[side].points) {
    best.offer(dummyExponent(problem.work, side, query, dummy) + noise.at(dummy), dummy);
  }
  Draw draw{{}, {}, best.targets[Draw::kTargets] < 0 ? -HUGE_VAL : best.keys[Draw::kTargets]};
  BARROW_UNROLL
  for (int place = 0; place < Draw::kTargets; ++place) {
    draw.targets[place] = best.targets[place];
    draw.exponents[place] = best.keys[place] - noise.at(best.targets[place]);
  }
  return draw;
}

}  // namespace barrow
