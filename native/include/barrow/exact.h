// The exact robust Wasserstein distance.
#ifndef BARROW_EXACT_H_
#define BARROW_EXACT_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

enum ExactSolver { kTunedSolver = 0, kLemonSolver = 1 };

// With k = n + m rows in all, a solution takes kTransportFields + 3k of `values`: these fields,
// then k potentials, k trimmed masses and room for k masses of the plan. It takes 2k of `indices`:
// room for the plan's k first rows and k second rows. A batch lays solutions end to end.
enum TransportField {
  kTransportCost = 0,
  kTransportDistance = 1,
  kTransportGap = 2,
  kTransportPlanSize = 3,
  kTransportFields = 4
};

// Solves `count` problems. `samples` describes two samples for each. Each problem gets a status and
// kMessageBytes of `messages`.
void solveExactPoints(int64_t cpu, int64_t control, const double* measure, int solver, int count,
                      const int64_t* samples, double* values, int* indices, int* statuses,
                      char* messages);

// Like solveExactPoints for samples of one column and a metric other than the cosine, and faster:
// it writes only the cost and the distance, among kTransportFields values for each problem.
void measureLines(int64_t cpu, int64_t control, const double* measure, int count,
                  const int64_t* samples, double* values, int* statuses, char* messages);

// `samples` describes two samples without points. `costs` describes their cost matrix as a sample
// with a row for each row of the first.
int solveExactMatrix(int64_t cpu, int64_t control, const double* measure, int solver,
                     const int64_t* samples, const int64_t* costs, double* values, int* indices,
                     char* message);

// Like solveExactMatrix, with mass allowed only on the listed pairs.
int solveExactSparse(int64_t cpu, int64_t control, const double* measure, const int64_t* samples,
                     int pairs, const int* firstRows, const int* secondRows, const double* costs,
                     double* values, int* indices, char* message);

// Does the part of a solve that depends on one sample alone. Writes one integer for each row, at
// the address that later calls pass as kSampleOrdering.
int orderSample(int64_t cpu, int64_t control, const double* measure, const int64_t* sample,
                int64_t ordering, char* message);

// Adds the gradient of a plan's cost with respect to both samples' points.
int addPlanGradient(const double* measure, const int64_t* samples, int planSize,
                    const int* firstRows, const int* secondRows, const double* masses,
                    double* firstGradient, double* secondGradient, char* message);

}  // namespace barrow

#endif  // BARROW_EXACT_H_
