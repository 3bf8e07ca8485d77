// The Wasserstein distance of order 1 after Gaussian smoothing.
#ifndef BARROW_SMOOTH_H_
#define BARROW_SMOOTH_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

// A tolerance of 0 asks for the default. With kSmoothComponents above 0, the second sample has no
// rows, and `mixture` stands in its place: for each Gaussian its weight, its mean and its
// covariance matrix. The weights add up to 1.
enum SmoothOption {
  kSmoothSigma = 0,
  kSmoothTolerance = 1,
  kSmoothSeed = 2,
  kSmoothComponents = 3,
  kSmoothNodes = 4,
  kSmoothOptions = 5
};

enum SmoothMethod { kSmoothOnLine = 0, kSmoothOnGrid = 1, kSmoothByBounds = 2 };

enum SmoothField {
  kSmoothDistance = 0,
  kSmoothLower = 1,
  kSmoothUpper = 2,
  kSmoothMethod = 3,
  kSmoothFields = 4
};

// `gradient` is 0, or the address of a double for each coordinate of both samples.
int measureSmooth(int64_t cpu, int64_t control, const double* options, const int64_t* samples,
                  const double* mixture, int64_t gradient, double* result, char* message);

// Writes the norms of `count` signed measures on the same points. At the address `weights`, each
// has a double for each row of both samples and then one for the mixture, and these add up to 0.
// Off the line the norm is a coarse one, on a grid or on kSmoothNodes random nodes, that depends
// only on the options and the pooled points.
int measureSmoothReplicates(int64_t cpu, int64_t control, const double* options,
                            const int64_t* samples, const double* mixture, int count,
                            int64_t weights, double* norms, char* message);

// Draws kSmoothNodes nodes from the smoothed first sample, and writes them relative to its centre.
// Then it shares the second sample's rows among them: at the address `weights`, each of `count`
// measures has a double for each of those rows, and in `onNodes` it gets one for each node.
int spreadOnNodes(int64_t cpu, int64_t control, const double* options, const int64_t* samples,
                  int count, int64_t weights, double* nodes, double* onNodes, char* message);

}  // namespace barrow

#endif  // BARROW_SMOOTH_H_
