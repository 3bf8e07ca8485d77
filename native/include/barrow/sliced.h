// Exact distances between projections of two samples.
#ifndef BARROW_SLICED_H_
#define BARROW_SLICED_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

// Addresses of doubles, each of which may be 0.
enum SliceField {
  // What projectReference wrote of each sample for these frames. They serve only when no gradient
  // is asked for.
  kSliceFirstProjections = 0,
  kSliceSecondProjections = 1,
  // The gradients of the slices' costs with respect to the points are added to these two.
  kSliceFirstGradient = 2,
  kSliceSecondGradient = 3,
  // Laid out like the frames, the gradient of each slice's distance with respect to its frame.
  kSliceFrameGradients = 4,
  kSliceFields = 5
};

// Writes a distance for each of `count` frames. A frame is `width` unit vectors, one after another.
// With a width of 0 the frames are not read, and the slices are the samples' columns.
int scoreSlices(int64_t cpu, int64_t control, const double* measure, const int64_t* samples,
                int width, int count, const double* frames, const int64_t* fields,
                double* distances, char* message);

// Projects a sample on frames of width 1, and sorts it. Each frame takes a double for each
// row, or two if the sample has weights.
int projectReference(int64_t cpu, int64_t control, const int64_t* sample, int count,
                     const double* frames, int64_t projections, char* message);

// For each direction and then each deal, writes the untrimmed distance between the two
// samples that the deal makes of a pool's rows. At the address `deals`, each row has a bit for each
// deal, padded to whole bytes, that is set if it goes to the first sample.
int scoreDeals(int64_t cpu, int64_t control, const int64_t* pool, double order, int directionCount,
               const double* directions, int dealCount, int64_t deals, double* distances,
               char* message);

}  // namespace barrow

#endif  // BARROW_SLICED_H_
