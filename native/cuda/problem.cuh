// One Sinkhorn problem in a GPU's memory, with its points packed into tiles.
//
// A warp takes a tile of queries against a tile of targets. With g = lane / 4 and t = lane % 4, a
// lane then holds the four queries from 4g against the eight targets from 8t. Tiles hold the real
// points only: a dummy's costs are all 0, so each pass adds its share apart from the hot loop.
#pragma once

#include "sinkhorn/workspace.h"
#include "team.cuh"

namespace barrow {

constexpr int kTile = 32;
constexpr int kHeldQueries = 4;
constexpr int kHeldTargets = 8;
// The axes in one product on the tensor cores.
constexpr int kStepAxes = 16;

template <class T>
using Held = T[kHeldQueries][kHeldTargets];

__device__ inline int firstHeldQuery() { return laneIndex() / 4 * kHeldQueries; }
__device__ inline int firstHeldTarget() { return laneIndex() % 4 * kHeldTargets; }

// Neighbouring values that move in as few instructions as possible.
template <class T, int count>
struct alignas(16) Run {
  T values[count];

  __device__ static Run at(const T* first) { return *reinterpret_cast<const Run*>(first); }
  __device__ void storeAt(T* first) const { *reinterpret_cast<Run*>(first) = *this; }
  __device__ T& operator[](int index) { return values[index]; }
  __device__ T operator[](int index) const { return values[index]; }
};

// Four axes of two points, as halves: a lane's operand for the tensor cores.
using Fragment = Run<uint32_t, 4>;

// What products need of a tile's points beside their halves.
struct TileTerms {
  float scale[kTile];
  float norm[kTile];
  // All of a target's exponent that does not depend on the query.
  float bias[kTile];
};

template <class T>
struct PackedPoints {
  int tiles;
  // Centred and scaled, by tile, axis and point. Products need them only for a gradient.
  T* coordinates;
  // For products, a point is its `scale`, a power of two, times its halves. A half has the 11
  // significant bits of TensorFloat-32 at twice the speed, and the scale gives it a float's range.
  // They are stored by tile, step, part, pair of a lane's points, and lane.
  Fragment* halves;
  TileTerms* terms;
};

template <class T>
struct GpuProblem {
  // More would multiply the gradient's scratch memory for little gain.
  static constexpr int kMostGradientSplits = 4;

  // Without memory in the carvers it only measures. `partials` gets at least `partialBytes`.
  BARROW_SHARED GpuProblem(const SinkhornTask& given, Sides<int> givenSplits, Carver& vectors,
                           Carver& global, size_t partialBytes = 0)
      : task(given),
        work(given, vectors),
        splits(givenSplits),
        steps(ceilDiv(dimension(), kStepAxes)),
        parts(task.precision == kFloat32 ? 2 : 1),
        hasCoordinates(!usesProducts() || task.gradients[0] != nullptr ||
                       task.gradients[1] != nullptr) {
    for (int side = 0; side < 2; ++side) {
      PackedPoints<T>& points = packed[side];
      points.tiles = ceilDiv(task.samples[side].rows, kTile);
      const size_t rows = size_t{kTile} * points.tiles;
      const size_t productRows = usesProducts() ? rows : 0;
      global.take(points.coordinates, hasCoordinates ? rows * dimension() : 0);
      global.take(points.halves, productRows * steps * parts * 2);
      global.take(points.terms, productRows / kTile);
      const size_t summaryBytes = sizeof(RowSummary) * splits[side] * work.sides[side].padded;
      const size_t gradientBytes = sizeof(double) * gradientSplits(side) * rows * dimension();
      partialBytes = greater(partialBytes, summaryBytes);
      if (task.gradients[side] != nullptr) partialBytes = greater(partialBytes, gradientBytes);
    }
    global.take(partials, partialBytes);
  }

  BARROW_SHARED int dimension() const { return task.samples[0].dimension; }
  BARROW_SHARED bool usesProducts() const { return Arithmetic<T>::kIsFloat && task.usesProducts(); }
  BARROW_SHARED bool hasDummy(int side) const {
    return work.sides[side].nodes > work.sides[side].points;
  }
  // A dummy query has a tile of its own, after the others.
  BARROW_SHARED int nodeTiles(int side) const {
    return packed[side].tiles + (hasDummy(side) ? 1 : 0);
  }
  BARROW_SHARED int gradientSplits(int side) const {
    return lesser(splits[side], int{kMostGradientSplits});
  }

  __device__ T* coordinatesOf(int side, int tile) const {
    return inGlobalMemory(packed[side].coordinates) + size_t{kTile} * tile * dimension();
  }

  __device__ TileTerms& termsOf(int side, int tile) const {
    return inGlobalMemory(packed[side].terms)[tile];
  }

  // This lane's first fragment.
  __device__ Fragment* halvesOf(int side, int tile) const {
    return inGlobalMemory(packed[side].halves) + size_t{2} * kWarp * tile * steps * parts +
           laneIndex();
  }

  SinkhornTask task;
  Workspace<T> work;
  // When a side supplies the queries, so many warps share the targets of each of its tiles.
  Sides<int> splits;
  int steps;
  // FLOAT32 keeps what the first half leaves of a coordinate in a second one.
  int parts;
  bool hasCoordinates;
  PackedPoints<T> packed[2];
  // Each split's results in the present pass.
  char* partials;
};

}  // namespace barrow
