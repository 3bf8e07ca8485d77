// The entropic distance on the augmented cost.
#ifndef BARROW_SINKHORN_H_
#define BARROW_SINKHORN_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

// kTensorFloat32 lets a GPU round coordinates to 11 bits for its tensor cores when the order is 2.
// A problem that 32 bits cannot resolve is solved again in kFloat64.
enum Precision { kFloat64 = 0, kFloat32 = 1, kTensorFloat32 = 2 };

// Each problem has kEntropyFields doubles of options. A regularisation or a tolerance of 0 asks for
// the default. With kEntropyIsFixed, exactly kEntropyIterations plain iterations are run, and
// otherwise at most that many accelerated ones.
enum EntropyField {
  kEntropyRegularisation = 0,
  kEntropyPrecision = 1,
  kEntropyTolerance = 2,
  kEntropyIterations = 3,
  kEntropyIsFixed = 4,
  kEntropyFields = 5
};

// With k = n + m rows in all, a solution takes kSinkhornFields + 2k of `values`: these fields, then
// k potentials and k trimmed masses. It is written under kNotConverged too.
enum SinkhornField {
  kSinkhornCost = 0,
  kSinkhornObjective = 1,
  kSinkhornLower = 2,
  kSinkhornUpper = 3,
  kSinkhornError = 4,
  kSinkhornIterations = 5,
  kSinkhornRegularisation = 6,
  kSinkhornPrecision = 7,
  kSinkhornFields = 8
};

// Solves `count` problems, like solveExactPoints. `gradients` has an address or 0 for each sample,
// where the gradient of the objective is written as doubles.
void solveSinkhorn(int64_t cpu, int64_t control, const double* measure, const double* options,
                   int count, const int64_t* samples, const int64_t* gradients, double* values,
                   int* statuses, char* messages);

// The default regularisation for problems whose first sample this is, or 0 if all its rows are one
// point.
int suggestRegularisation(const double* measure, const int64_t* sample, double* regularisation,
                          char* message);

}  // namespace barrow

#endif  // BARROW_SINKHORN_H_
