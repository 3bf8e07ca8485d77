// Vectorised loops of Sinkhorn on the CPU. Arrays are aligned and padded to kLineStep.
#pragma once

#include <cstddef>

#include "sinkhorn/draw.h"
#include "sinkhorn/workspace.h"

namespace barrow {

constexpr int kLineStep = 16;

// One query's costs to all targets, and what turns them into exponents.
template <class T>
struct CostLine {
  const T* costs;
  int count;
  T base;
  const T* bases;
  const T* offsets;
  T coldness;
};

template <class T>
struct SinkhornKernels {
  struct Exponentials {
    double peak;
    double sum;
  };

  // out = exp(exponent - peak). `exponents` is scratch, and may be `out`.
  Exponentials (*exponentiate)(const CostLine<T>& line, T* exponents, T* out);

  // out = row × scaling, which may be in place. Returns their sum.
  double (*multiply)(const T* row, const T* scaling, int count, T* out);

  // For each row of a kernel: rowSums = row · scaling, and columnSums += row × mass / that sum.
  // Reads up to three rows more, which must be finite.
  void (*scale)(const T* kernel, ptrdiff_t stride, int rows, int count, const T* scaling,
                const double* mass, double* rowSums, T* columnSums);

  // Takes a plain step, unless some column would then leave the stored kernel's range.
  bool (*rescale)(int count, const double* mass, const double* sums, T* scaling);

  // Takes each key as the exponent plus `noise`, which need not be aligned. `keys` is scratch.
  Draw (*draw)(const CostLine<T>& line, const T* noise, T* keys);

  RowSummary (*summarise)(const T* costs, const T* plan, int count, const T* shrink, const T* fill,
                          const T* potential);

  // plan *= gradientFactor(cost, order).
  void (*weigh)(const T* costs, int count, T order, T* plan);

  // out[query * dimension + axis] = Σ weights[query * stride + t] (query's point - t's point), for
  // four queries and whole panels of targets.
  void (*pull)(const T* queries, const T* targets, int panels, int dimension, const T* weights,
               ptrdiff_t stride, double* out);

  // In place. Arguments of the logarithm are positive.
  void (*exp)(T* values, int count);
  void (*log)(T* values, int count);
};

template <class T>
const SinkhornKernels<T>& sinkhornKernels();

}  // namespace barrow
