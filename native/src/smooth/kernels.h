// The vectorised loops of the smooth distance.
#pragma once

#include <cstdint>

#include "smooth/box.h"

namespace barrow {

// Adds each of `count` points to the box that `boxOf` names.
void addToBoxes(int64_t count, const double* points, const double* weights, const int* boxOf,
                const double* centres, Box* boxes);

constexpr int kNormalsAtOnce = 64;

// Turns kNormalsAtOnce uniform numbers in [0, 1) into standard normal ones, by Box and Muller.
void makeNormal(double* values);

}  // namespace barrow
