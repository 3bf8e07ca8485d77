// The objectives of a robust critic, with their gradients.
#ifndef BARROW_CRITIC_H_
#define BARROW_CRITIC_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

// kDualObjective penalises the extreme scores as the trimming's dual says. kTrimmedObjective leaves
// out the highest real scores and the lowest fake ones.
enum CriticObjective { kDualObjective = 0, kTrimmedObjective = 1 };

// A batch's result is kCriticFields doubles. kCriticFault is -1, or the place of the first score
// that is not finite, counting the real ones and then the fake ones. The value is then NaN.
enum CriticField { kCriticValue = 0, kCriticFault = 1, kCriticFields = 2 };

// `scores` describes the real and the fake scores as two samples of one element type, with a row
// for each batch. `outputs` has three addresses: the two gradients, laid out like the scores, and
// the results. Only the trimming of `measure` counts.
int reduceCritic(int64_t cpu, int64_t control, const double* measure, int objective,
                 const int64_t* scores, const int64_t* outputs, char* message);

}  // namespace barrow

#endif  // BARROW_CRITIC_H_
