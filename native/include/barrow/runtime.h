// The conventions of the flat API, and the CPU device.
//
// No function throws. A fallible one returns a Status and, unless that is kOk, writes a
// NUL-terminated reason into `message`. Inputs are validated by the caller: coordinates are finite,
// and weights are finite, non-negative and not all zero.
#ifndef BARROW_RUNTIME_H_
#define BARROW_RUNTIME_H_

#include <cstdint>

namespace barrow {

enum Status {
  kOk = 0,
  kInvalidInput = 1,
  kInfeasible = 2,
  kOutOfMemory = 3,
  kCancelled = 4,
  kNotConverged = 5,
  kDeviceFailure = 6,
  kInternalError = 7
};

enum Limits { kMessageBytes = 256 };

// A sample crosses as kSampleFields integers. Its points are row-major. The addresses of the
// weights and of the ordering (see orderSample) may be 0. Only a GPU takes points that are on the
// device, and their weights are still on the host.
enum SampleField {
  kSamplePoints = 0,
  kSampleWeights = 1,
  kSampleOrdering = 2,
  kSampleRows = 3,
  kSampleDimension = 4,
  kSampleIsFloat = 5,
  kSampleIsOnDevice = 6,
  kSampleFields = 7
};

// A `control` is 0 or the address of kControlFields 64-bit integers that the caller shares with a
// running call. The caller sets kControlCancel to stop it. The call sets kControlProgress.
enum ControlField { kControlCancel = 0, kControlProgress = 1, kControlFields = 2 };
enum Progress { kProgressComplete = 1000000 };

enum Metric { kEuclidean = 0, kManhattan = 1, kChebyshev = 2, kCosine = 3 };

// What is to be measured crosses as kMeasureFields doubles.
enum MeasureField {
  kMeasureMetric = 0,
  kMeasureOrder = 1,
  kMeasureTrimFirst = 2,
  kMeasureTrimSecond = 3,
  kMeasureIsSymmetric = 4,
  kMeasureFields = 5
};

// Returns a handle, or 0 if there is no memory for one.
int64_t openCpu(int threads, int64_t memoryBytes);
void closeCpu(int64_t cpu);

// Names the widest instruction set that kernels will use. The environment variable BARROW_SIMD
// (avx512, avx2, sse4 or portable) caps it.
int describeSimd(char* name, char* message);

int64_t addressOf(const void* memory);

// The index of the first of `count` numbers that is below `least` or not finite, or -1.
int findInvalid(int64_t address, int count, int isFloat, double least);

// Sorts finite numbers in place, rising.
int sortNumbers(int count, double* values, char* message);

}  // namespace barrow

#endif  // BARROW_RUNTIME_H_
