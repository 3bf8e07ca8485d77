// Reads a problem's points into its tiles.
#pragma once

#include "problem.cuh"
#include "sinkhorn/centring.h"

namespace barrow {

// A warp packs one tile, and finds its points' sizes. A lane takes the four points from 4g, and of
// each step the four axes from 4t.
template <class T>
class TilePacker {
 public:
  __device__ TilePacker(const GpuProblem<T>& problem, int side, int tile)
      : problem_(problem),
        sample_(problem.task.samples[side]),
        side_(side),
        tile_(tile),
        limit_(Arithmetic<T>::coordinateLimit(problem.dimension())) {}

  __device__ void pack() const {
    Run<float, kHeldQueries> scales;
    measure(scales);
    Run<float, kHeldQueries> norms = {};
    for (int step = 0; step < problem_.steps; ++step) {
      PointSize unused[kHeldQueries];
      T values[kHeldQueries][4];
      read(step, unused, values);
      if constexpr (Arithmetic<T>::kIsFloat) {
        if (problem_.usesProducts()) writeHalves(step, scales, values, norms);
      }
      if (problem_.hasCoordinates) writeCoordinates(step, values);
    }
    if (!problem_.usesProducts()) return;
    BARROW_UNROLL
    for (float& norm : norms.values) norm = acrossLanes<4>(norm, Add());
    if (laneIndex() % 4 != 0) return;
    scales.storeAt(problem_.termsOf(side_, tile_).scale + firstHeldQuery());
    norms.storeAt(problem_.termsOf(side_, tile_).norm + firstHeldQuery());
  }

 private:
  __device__ int firstRow() const { return tile_ * kTile + firstHeldQuery(); }
  __device__ static int firstAxis(int step) { return step * kStepAxes + laneIndex() % 4 * 4; }

  // Padding repeats the last row and the last axis, so that no load waits for a branch.
  __device__ void read(int step, PointSize (&sizes)[kHeldQueries],
                       T (&values)[kHeldQueries][4]) const {
    double given[kHeldQueries][4];
    const auto load = [&](const auto* points) {
      BARROW_UNROLL
      for (int point = 0; point < kHeldQueries; ++point) {
        const ptrdiff_t row = lesser(firstRow() + point, sample_.rows - 1);
        BARROW_UNROLL
        for (int k = 0; k < 4; ++k) {
          given[point][k] =
              points[row * sample_.dimension + lesser(firstAxis(step) + k, sample_.dimension - 1)];
        }
      }
    };
    if (sample_.isFloat) {
      load(inGlobalMemory(sample_.row<float>(0)));
    } else {
      load(inGlobalMemory(sample_.row<double>(0)));
    }
    BARROW_UNROLL
    for (int k = 0; k < 4; ++k) {
      const int axis = firstAxis(step) + k;
      const double centre = problem_.work.centre[lesser(axis, sample_.dimension - 1)];
      const double inverseScale = axis < sample_.dimension ? problem_.work.inverseScale : 0;
      BARROW_UNROLL
      for (int point = 0; point < kHeldQueries; ++point) {
        const double coordinate = axis < sample_.dimension ? given[point][k] : centre;
        const auto scaled = static_cast<T>(sizes[point].add(coordinate, centre, inverseScale));
        values[point][k] = std::fmax(-limit_, std::fmin(scaled, limit_));
      }
    }
  }

  __device__ void measure(Run<float, kHeldQueries>& scales) const {
    PointSize sizes[kHeldQueries];
    // The floor keeps the product of two scales a normal number.
    float largest[kHeldQueries] = {0x1p-30F, 0x1p-30F, 0x1p-30F, 0x1p-30F};
    for (int step = 0; step < problem_.steps; ++step) {
      T values[kHeldQueries][4];
      read(step, sizes, values);
      BARROW_UNROLL
      for (int point = 0; point < kHeldQueries; ++point) {
        BARROW_UNROLL
        for (const T value : values[point]) {
          largest[point] = std::fmax(largest[point], static_cast<float>(std::abs(value)));
        }
      }
    }
    double squares[kHeldQueries];
    double poisons[kHeldQueries];
    BARROW_UNROLL
    for (int point = 0; point < kHeldQueries; ++point) {
      // The largest half then lies between 2^14 and 2^15.
      const uint32_t bits = __float_as_uint(acrossLanes<4>(largest[point], Largest()));
      scales[point] = __uint_as_float(bits & 0x7f800000U) * 0x1p-14F;
      squares[point] = sizes[point].squares;
      poisons[point] = sizes[point].poison;
    }
    const PointSize size{intoQuarters<4>(squares, Add()), intoQuarters<4>(poisons, Add())};
    const int row = tile_ * kTile + laneIndex();
    if (row < sample_.rows) problem_.work.sides[side_].size[row] = size.at<T>(problem_.task.order);
  }

  // With one part, the values become what their halves stand for.
  __device__ void writeHalves(int step, const Run<float, kHeldQueries>& scales,
                              float (&values)[kHeldQueries][4],
                              Run<float, kHeldQueries>& norms) const {
    Fragment fragments[2][2];
    BARROW_UNROLL
    for (int point = 0; point < kHeldQueries; ++point) {
      const float inverse = 1 / scales[point];
      float parts[2][4];
      BARROW_UNROLL
      for (int k = 0; k < 4; ++k) {
        float& value = values[point][k];
        parts[0][k] = roundToHalf(value * inverse);
        parts[1][k] = value * inverse - parts[0][k];
        if (problem_.parts == 1) value = parts[0][k] * scales[point];
        norms[point] += value * value;
      }
      BARROW_UNROLL
      for (int part = 0; part < 2; ++part) {
        fragments[part][point / 2][point % 2 * 2] = toHalves(parts[part][0], parts[part][1]);
        fragments[part][point / 2][point % 2 * 2 + 1] = toHalves(parts[part][2], parts[part][3]);
      }
    }
    Fragment* out = problem_.halvesOf(side_, tile_) + size_t{2} * kWarp * step * problem_.parts;
    BARROW_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (k < 2 * problem_.parts) out[k * kWarp] = fragments[k / 2][k % 2];
    }
  }

  __device__ void writeCoordinates(int step, const T (&values)[kHeldQueries][4]) const {
    T* out = problem_.coordinatesOf(side_, tile_) + firstHeldQuery();
    BARROW_UNROLL
    for (int k = 0; k < 4; ++k) {
      const int axis = firstAxis(step) + k;
      const Run<T, kHeldQueries> points = {values[0][k], values[1][k], values[2][k], values[3][k]};
      if (axis < sample_.dimension) points.storeAt(out + size_t{kTile} * axis);
    }
  }

  const GpuProblem<T>& problem_;
  const Sample sample_;
  int side_;
  int tile_;
  T limit_;
};

// `index` counts the first side's tiles, and then the second's.
template <class T>
__device__ void packTile(const GpuProblem<T>& problem, int index) {
  const int side = index < problem.packed[0].tiles ? 0 : 1;
  TilePacker<T>(problem, side, index - side * problem.packed[0].tiles).pack();
}

}  // namespace barrow
