// Vectorised sorting of finite doubles.
#pragma once

#include <span>

namespace barrow {

void sortValues(std::span<double> values);

// Also writes where each value came from. Equal values keep their order.
void sortWithRows(std::span<double> values, std::span<int> rows);

}  // namespace barrow
