// The host's part of a Sinkhorn call, for both back ends: reading it, and wording its failures.
#pragma once

#include <vector>

#include "geometry/quantile.h"
#include "runtime/error.h"
#include "sinkhorn/task.h"

namespace barrow {

inline std::vector<SinkhornTask> readSinkhornTasks(const double* measure, const double* options,
                                                   int count, const int64_t* samples,
                                                   const int64_t* gradients, double* values) {
  const Measure asked = Measure::at(measure);
  std::vector<SinkhornTask> tasks;
  for (int i = 0; i < count; ++i, options += kEntropyFields, gradients += 2) {
    tasks.push_back({Sample::pairAt(samples, i),
                     asked.order,
                     asked.trimming,
                     options[kEntropyRegularisation],
                     options[kEntropyTolerance],
                     static_cast<int>(options[kEntropyIterations]),
                     options[kEntropyIsFixed] != 0,
                     static_cast<Precision>(static_cast<int>(options[kEntropyPrecision])),
                     values,
                     {pointerAt<double>(gradients[0]), pointerAt<double>(gradients[1])}});
    values += tasks.back().valueCount();
  }
  return tasks;
}

// A twentieth of the cost between two typical rows of `sample` that lie about `centre` and survive
// trimming by `share`.
inline double regularisationAbout(const std::vector<double>& centre, const Sample& sample,
                                  double share, double order) {
  const double radius = radiusAbout(centre, sample, (1 - share) / 2);
  const double regularisation = 0.05 * std::pow(std::sqrt(2.0) * radius, order);
  if (radius > 0 && !std::isnormal(regularisation)) {
    fail(kInvalidInput, "costs of order ", order, " at a distance of ", radius,
         " are beyond the range of double precision; change the data's unit");
  }
  return regularisation;
}

// `samples` are the task's, on the host.
inline void settleDefaults(SinkhornTask& task, const Sides<Sample>& samples) {
  if (task.tolerance == 0) task.tolerance = task.precision == kFloat64 ? 1e-8 : 1e-4;
  if (task.regularisation > 0) return;
  const std::vector<double> centre = medianPoint(samples[0]);
  for (int side = 0; side < 2 && task.regularisation == 0; ++side) {
    task.regularisation =
        regularisationAbout(centre, samples[side], task.trimming.share[side], task.order);
  }
  if (task.regularisation == 0) task.regularisation = 1;
}

// Throws unless a solver's status is kOk. `values` are its results, on the host.
inline void requireSolved(int status, const SinkhornTask& task, const double* values) {
  if (status == kOk) return;
  if (status == kCancelled) fail(kCancelled, "the call was cancelled");
  if (status == kInvalidInput) {
    const auto row = static_cast<int>(values[kSinkhornError]);
    const int side = row < task.samples[0].rows ? 0 : 1;
    fail(kInvalidInput, "the row at index ", row - side * task.samples[0].rows, " of the ",
         side == 0 ? "first" : "second", " sample is not finite");
  }
  fail(kNotConverged, "Sinkhorn's marginal error is ", values[kSinkhornError], " after ",
       values[kSinkhornIterations], " iterations at regularisation ", task.regularisation,
       ", and the exact cost lies in [", values[kSinkhornLower], ", ", values[kSinkhornUpper],
       "]; regularise more, or use the exact solver");
}

}  // namespace barrow
