// The symmetric robust cost as a function of the trimming.
#ifndef BARROW_CURVE_H_
#define BARROW_CURVE_H_

#include <cstdint>

#include "barrow/runtime.h"

namespace barrow {

// A point of the curve. Minus its length to the power p is a slope of the curve there.
enum CurveField { kCurveEps = 0, kCurveCost = 1, kCurveLength = 2, kCurveFields = 3 };
enum CurveLimits { kMostCurvePoints = 128 };

// Writes exact points from the measure's ε down to 0, by rising length, and their number. A corner
// of the curve is repeated with each length that was tried there.
int traceCurve(int64_t cpu, int64_t control, const double* measure, const int64_t* samples,
               double* points, int* count, char* message);

}  // namespace barrow

#endif  // BARROW_CURVE_H_
