// How a pass over all pairs is shared out. A warp takes a strip: one tile of queries against a run
// of target tiles. Partial results are merged in a fixed order, so a solve repeats to the bit.
#pragma once

#include "problem.cuh"

namespace barrow {

struct Strip {
  int side;
  int queryTile;
  int split;
  int firstTile;
  int endTile;
  // Whether an earlier launch has left partial results.
  bool continues;
};

// The targets of one launch. A long pass takes several.
struct PassRange {
  int side;
  int splits;
  int firstTile;
  int endTile;

  __device__ Strip strip(int queryTile, int split) const {
    const int tiles = endTile - firstTile;
    const auto boundary = [&](int index) {
      return firstTile + tiles / splits * index + lesser(index, tiles % splits);
    };
    return {side, queryTile, split, boundary(split), boundary(split + 1), firstTile > 0};
  }
};

template <class Result, class T>
__device__ Result& partialOf(const GpuProblem<T>& problem, int side, int split, int query) {
  auto* partials = reinterpret_cast<Result*>(inGlobalMemory(problem.partials));
  return partials[size_t{1} * split * problem.work.sides[side].padded + query];
}

template <class Result, class T, class Merge>
__device__ void keepPartial(const GpuProblem<T>& problem, const Strip& strip, int query,
                            const Result& result, Merge merge) {
  auto& partial = partialOf<Result>(problem, strip.side, strip.split, query);
  partial = strip.continues ? merge(partial, result) : result;
}

// Merges each held query's results over its four lanes, and keeps them.
template <class Result, class T, class Merge>
__device__ void keepPartials(const GpuProblem<T>& problem, const Strip& strip,
                             const Result (&results)[kHeldQueries], Merge merge) {
  const Result own = intoQuarters<4>(results, merge);
  const int query = strip.queryTile * kTile + laneIndex();
  if (query < problem.work.sides[strip.side].points) keepPartial(problem, strip, query, own, merge);
}

template <class Result, class T, class Merge>
__device__ Result mergedPartials(const GpuProblem<T>& problem, int side, int query, Merge merge) {
  Result all = partialOf<Result>(problem, side, 0, query);
  for (int split = 1; split < problem.splits[side]; ++split) {
    all = merge(all, partialOf<Result>(problem, side, split, query));
  }
  return all;
}

}  // namespace barrow
