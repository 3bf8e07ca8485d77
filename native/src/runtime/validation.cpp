// The flat API's check of the numbers that callers pass.
#include <algorithm>
#include <limits>

#include "barrow/runtime.h"
#include "runtime/shared.h"

namespace barrow {
namespace {

template <class T>
int firstInvalid(const T* values, int count, double given) {
  constexpr int kStretch = 1024;
  constexpr T kLargest = std::numeric_limits<T>::max();
  const auto least = static_cast<T>(std::max<double>(given, -kLargest));
  const auto isValid = [least](T value) { return value >= least && value <= kLargest; };
  for (int first = 0; first < count; first += kStretch) {
    const int end = std::min(count, first + kStretch);
    // A loop without an exit is vectorised.
    T fault = 0;
    for (int i = first; i < end; ++i) fault = isValid(values[i]) ? fault : 1;
    if (fault != 0)
      return static_cast<int>(std::find_if_not(values + first, values + end, isValid) - values);
  }
  return -1;
}

}  // namespace

int findInvalid(int64_t address, int count, int isFloat, double least) {
  return isFloat != 0 ? firstInvalid(pointerAt<const float>(address), count, least)
                      : firstInvalid(pointerAt<const double>(address), count, least);
}

}  // namespace barrow
