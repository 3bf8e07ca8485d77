// Euclidean distances from rows to their neighbours in another sample.
#ifndef BARROW_NEIGHBOURS_H_
#define BARROW_NEIGHBOURS_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

// For each row of both samples, the distance to the nearest row of the other that has mass. It is 0
// for a row without mass.
int findNearestLengths(int64_t cpu, int64_t control, const int64_t* samples, double* lengths,
                       char* message);

// For each row of the first sample, the distance to the row of the second that `rank` rows are
// nearer than. Above a rank of 0 the second sample must be small. Weights are not read.
int findRankedLengths(int64_t cpu, int64_t control, const int64_t* samples, int rank,
                      double* lengths, char* message);

}  // namespace barrow

#endif  // BARROW_NEIGHBOURS_H_
