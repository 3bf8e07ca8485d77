#include "critic/kernels.h"

#include <algorithm>

#include "runtime/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "critic/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/algo/find-inl.h>

#include "geometry/widen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace {

template <class T>
Extremes scan(const T* scores, int count, T* gradient, T slope) {
  const hn::ScalableTag<double> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  auto sum = hn::Zero(d);
  auto low = hn::Set(d, HUGE_VAL);
  auto high = hn::Neg(low);
  int i = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    const auto first = loadWidened(d, scores + i);
    const auto second = loadWidened(d, scores + i + lanes);
    sum = hn::Add(sum, hn::Add(first, second));
    low = hn::Min(low, hn::Min(first, second));
    high = hn::Max(high, hn::Max(first, second));
  }
  Extremes found{hn::GetLane(hn::SumOfLanes(d, sum)), hn::GetLane(hn::MinOfLanes(d, low)),
                 hn::GetLane(hn::MaxOfLanes(d, high))};
  for (; i < count; ++i) {
    found.sum += scores[i];
    found.low = std::min<double>(found.low, scores[i]);
    found.high = std::max<double>(found.high, scores[i]);
  }
  // A NaN may leave an extreme that no score equals.
  const auto placeOf = [&](double value) HWY_ATTR {
    const size_t place = hn::Find(hn::ScalableTag<T>(), static_cast<T>(value), scores, count);
    return std::min(static_cast<int>(place), count - 1);
  };
  found.lowAt = placeOf(found.low);
  found.highAt = placeOf(found.high);
  std::fill_n(gradient, count, slope);
  return found;
}

template <class T>
constexpr CriticKernels<T> kTable = {scan<T>};

BARROW_TABLE_ENTRIES(CriticKernels)

}  // namespace
}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace barrow {
BARROW_EXPORT_TABLES(CriticKernels, criticKernels)
}  // namespace barrow
#endif
