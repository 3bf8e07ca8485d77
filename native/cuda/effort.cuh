// Rough times of a problem's work, which decide how it is shared out.
#pragma once

#include "gpu.cuh"
#include "problem.cuh"

namespace barrow {

// No kernel should take much longer than this, so that an interrupt is soon obeyed.
constexpr double kLaunchNanos = 50e6;

// Nanoseconds on one multiprocessor.
struct Effort {
  Effort(const Gpu& gpu, const SinkhornTask& task) {
    constexpr double kFloatOperationsPerNano = 128;
    const double dimension = task.samples[0].dimension;
    const bool isDouble = task.precision == kFloat64;
    const double nanosPerOperation =
        (isDouble ? gpu.doubleSlowness() : 1) / kFloatOperationsPerNano *
        roundUp(task.samples[0].rows, kTile) * roundUp(task.samples[1].rows, kTile);
    const double cost = task.usesProducts() ? dimension * (task.precision == kFloat32 ? 0.5 : 0.2)
                                            : 2.5 * dimension;
    const double power = task.order == 1 || task.order == 2 ? 0 : 60;
    pass = nanosPerOperation * (cost + power + (isDouble ? 50 : 12));
    // Each pair's noise takes a hash and a logarithm.
    draw = pass + nanosPerOperation * 80;
    gradient = pass + nanosPerOperation * 3 * dimension;
  }

  double pass;
  double draw;
  double gradient;
};

// Into how many runs to split `targetTiles`, so that `workers` finish `units` of queries soonest.
inline int chooseSplits(int units, int workers, int targetTiles) {
  // Starting and finishing a strip takes about as long as one tile.
  const auto time = [&](int splits) {
    return ceilDiv<int64_t>(int64_t{units} * splits, workers) * (ceilDiv(targetTiles, splits) + 1);
  };
  // Partial results take memory for each split, so only few queries get many.
  const int most = lesser(targetTiles, greater(8, lesser(64, 2 * workers / units)));
  int best = 1;
  for (int splits = 2; splits <= most; ++splits) {
    if (time(splits) < time(best)) best = splits;
  }
  return best;
}

}  // namespace barrow
