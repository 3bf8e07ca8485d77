// Typed views of what the flat API passes as arrays of fields.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "barrow/runtime.h"
#include "runtime/shared.h"

namespace barrow {

// Something that each of the two samples has. Side 0 is the first sample.
template <class T>
using Sides = std::array<T, 2>;

inline std::vector<int> rowsUpTo(int count) {
  std::vector<int> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

struct Sample {
  const void* points = nullptr;
  const double* weights = nullptr;
  const int* ordering = nullptr;
  int rows = 0;
  int dimension = 0;
  bool isFloat = false;
  bool isOnDevice = false;

  static Sample at(const int64_t* fields) {
    return {pointerAt<const void>(fields[kSamplePoints]),
            pointerAt<const double>(fields[kSampleWeights]),
            pointerAt<const int>(fields[kSampleOrdering]),
            static_cast<int>(fields[kSampleRows]),
            static_cast<int>(fields[kSampleDimension]),
            fields[kSampleIsFloat] != 0,
            fields[kSampleIsOnDevice] != 0};
  }

  static Sides<Sample> pairAt(const int64_t* fields, int problem = 0) {
    fields += ptrdiff_t{2} * kSampleFields * problem;
    return {at(fields), at(fields + kSampleFields)};
  }

  template <class T>
  BARROW_SHARED const T* row(int index) const {
    return static_cast<const T*>(points) + static_cast<ptrdiff_t>(index) * dimension;
  }

  BARROW_SHARED double coordinate(int index, int axis) const {
    return isFloat ? row<float>(index)[axis] : row<double>(index)[axis];
  }

  BARROW_SHARED double weight(int index) const { return weights == nullptr ? 1 : weights[index]; }

  size_t coordinates() const { return static_cast<size_t>(rows) * dimension; }
  size_t pointBytes() const { return coordinates() * (isFloat ? sizeof(float) : sizeof(double)); }

  // Calls `body` with a pointer to the points, in their own type.
  template <class Body>
  auto visit(const Body& body) const {
    return isFloat ? body(row<float>(0)) : body(row<double>(0));
  }
};

struct Trimming {
  Sides<double> share = {0, 0};
  bool symmetric = true;

  // The sum of a side's capacities, and how much of it moves.
  BARROW_SHARED double capacity(int side) const { return symmetric ? 1 : 1 - share[1 - side]; }
  BARROW_SHARED double moved() const { return capacity(0) * (1 - share[0]); }
  BARROW_SHARED double unmoved(int side) const { return capacity(side) * share[side]; }
};

struct Measure {
  Metric metric = kEuclidean;
  double order = 1;
  Trimming trimming;

  static Measure at(const double* fields) {
    return {static_cast<Metric>(static_cast<int>(fields[kMeasureMetric])),
            fields[kMeasureOrder],
            {{fields[kMeasureTrimFirst], fields[kMeasureTrimSecond]},
             fields[kMeasureIsSymmetric] != 0}};
  }
};

}  // namespace barrow
