// Puts near points next to each other, and finds repeated ones.
#pragma once

#include <vector>

#include "geometry/sample.h"
#include "runtime/context.h"

namespace barrow {

// Lists the rows so that each aligned run of 2^k distinct points is a cell of a k-d tree. A row
// that repeats the point before it is listed as ~row.
std::vector<int> spatialOrdering(const Context& context, const Sample& sample);

constexpr double kOrderingBytesPerRow = 48;

}  // namespace barrow
