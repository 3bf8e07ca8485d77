// Puts near points next to each other, and finds repeated ones.
#pragma once

#include <vector>

#include "geometry/sample.h"
#include "runtime/context.h"

namespace barrow {

// The first row of each distinct point, and for each row the next with its point, or -1.
struct Repeats {
  std::vector<int> firstRows;
  std::vector<int> nextCopy;
};

Repeats findRepeats(const Sample& sample);

// Lists the rows so that each aligned run of 2^k distinct points is a cell of a k-d tree. A row
// that repeats the point before it is listed as ~row.
std::vector<int> spatialOrdering(const Context& context, const Sample& sample);

constexpr double kOrderingBytesPerRow = 48;

}  // namespace barrow
