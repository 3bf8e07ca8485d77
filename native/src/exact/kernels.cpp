#include "exact/kernels.h"

#include <algorithm>
#include <limits>

#include "geometry/kernels.h"
#include "runtime/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "exact/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// Two vectors divide a panel.
template <class T>
using HalfPanel = hn::CappedTag<T, kPanel / 2>;

template <class T>
uint32_t subtractAndFlag(T* HWY_RESTRICT tile, ptrdiff_t stride, int count,
                         const T* HWY_RESTRICT potentials, const T* thresholds) {
  const HalfPanel<T> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  uint32_t flags = 0;
  for (unsigned line = 0; line < kPanel; ++line, tile += stride) {
    auto even = hn::Set(d, std::numeric_limits<T>::infinity());
    auto odd = even;
    for (int i = 0; i < count; i += 2 * lanes) {
      const auto first = hn::Sub(hn::Load(d, tile + i), hn::Load(d, potentials + i));
      const auto second =
          hn::Sub(hn::Load(d, tile + i + lanes), hn::Load(d, potentials + i + lanes));
      hn::Store(first, d, tile + i);
      hn::Store(second, d, tile + i + lanes);
      even = hn::Min(even, first);
      odd = hn::Min(odd, second);
    }
    const bool hit = !hn::AllFalse(d, hn::Le(hn::Min(even, odd), hn::Set(d, thresholds[line])));
    flags |= static_cast<uint32_t>(hit) << line;
  }
  return flags;
}

template <class T>
int nextAtMost(const T* values, int begin, int count, T threshold) {
  const HalfPanel<T> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  for (; begin % lanes != 0; ++begin) {
    if (values[begin] <= threshold) return begin;
  }
  for (; begin < count; begin += lanes) {
    const auto hits = hn::Le(hn::Load(d, values + begin), hn::Set(d, threshold));
    if (!hn::AllFalse(d, hits)) return begin + static_cast<int>(hn::FindFirstTrue(d, hits));
  }
  return count;
}

template <class T>
int leastAtMost(const T* values, int count, T threshold) {
  const HalfPanel<T> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  auto even = hn::Load(d, values);
  auto odd = hn::Load(d, values + lanes);
  for (int i = 2 * lanes; i < count; i += 2 * lanes) {
    even = hn::Min(even, hn::Load(d, values + i));
    odd = hn::Min(odd, hn::Load(d, values + i + lanes));
  }
  const T least = hn::GetLane(hn::MinOfLanes(d, hn::Min(even, odd)));
  return least <= threshold ? nextAtMost(values, 0, count, least) : count;
}

NearestColumn relax(const double* HWY_RESTRICT costs, double* HWY_RESTRICT potentials,
                    const double* HWY_RESTRICT ranks, double offset, int count,
                    double* HWY_RESTRICT distances) {
  // Wider vectors take longer to reduce, and each step waits for that twice.
  const hn::CappedTag<double, 4> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  const auto none = hn::Set(d, std::numeric_limits<double>::infinity());
  const auto relaxed = [&](int i) HWY_ATTR {
    const auto through =
        hn::Add(hn::Sub(hn::Load(d, costs + i), hn::Load(d, potentials + i)), hn::Set(d, offset));
    const auto distance = hn::Min(through, hn::Load(d, distances + i));
    hn::Store(distance, d, distances + i);
    return distance;
  };
  auto nearest = none;
  for (int i = 0; i < count; i += 2 * lanes) {
    nearest = hn::Min(nearest, hn::Min(relaxed(i), relaxed(i + lanes)));
  }
  nearest = hn::MinOfLanes(d, nearest);
  // A whole pass costs less than the mispredicted exit from a search.
  const auto rankIfNearest = [&](int i) HWY_ATTR {
    return hn::IfThenElse(hn::Le(hn::Load(d, distances + i), nearest), hn::Load(d, ranks + i),
                          none);
  };
  auto first = none;
  for (int i = 0; i < count; i += 2 * lanes) {
    first = hn::Min(first, hn::Min(rankIfNearest(i), rankIfNearest(i + lanes)));
  }
  first = hn::MinOfLanes(d, first);
  const auto rank = static_cast<int>(hn::GetLane(first));
  const int column = rank < count ? rank : rank - count;
  // Storing one number would stall the next step's load of its vector.
  const int at = column - column % lanes;
  const auto isFound = hn::Eq(hn::Load(d, ranks + at), first);
  hn::Store(hn::IfThenElse(isFound, none, hn::Load(d, distances + at)), d, distances + at);
  hn::Store(hn::IfThenElse(isFound, hn::Neg(none), hn::Load(d, potentials + at)), d,
            potentials + at);
  return {column, hn::GetLane(nearest)};
}

PricedPair priceRows(const int64_t* costs, int width, std::span<const uint64_t> rowPrices,
                     const uint64_t* columnPrices) {
  const hn::CappedTag<int64_t, kColumnStep / 2> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  const auto priced = [&](int row, int column) HWY_ATTR {
    return hn::Sub(
        hn::Load(d, costs + ptrdiff_t{row} * width + column),
        hn::BitCast(d, hn::LoadU(hn::RebindToUnsigned<decltype(d)>(), columnPrices + column)));
  };
  PricedPair best{};
  for (int row = 0; row < std::ssize(rowPrices); ++row) {
    const auto price = hn::Set(d, static_cast<int64_t>(rowPrices[row]));
    auto least = hn::Zero(d);
    for (int i = 0; i < width; i += 2 * lanes) {
      least = hn::Min(
          least, hn::Min(hn::Add(priced(row, i), price), hn::Add(priced(row, i + lanes), price)));
    }
    const int64_t value = hn::GetLane(hn::MinOfLanes(d, least));
    best.row = value < best.reducedCost ? row : best.row;
    best.reducedCost = std::min(best.reducedCost, value);
  }
  if (best.reducedCost == 0) return best;
  const auto wanted = hn::Set(d, static_cast<int64_t>(best.reducedCost - rowPrices[best.row]));
  auto place = hn::Zero(d);
  auto places = hn::Iota(d, 0);
  for (int i = 0; i < width; i += lanes) {
    place = hn::IfThenElse(hn::Eq(priced(best.row, i), wanted), places, place);
    places = hn::Add(places, hn::Set(d, lanes));
  }
  best.column = static_cast<int>(hn::GetLane(hn::MaxOfLanes(d, place)));
  return best;
}

template <class T>
constexpr PricingKernels<T> kTable = {subtractAndFlag<T>, leastAtMost<T>, nextAtMost<T>};

BARROW_TABLE_ENTRIES(PricingKernels)
RelaxKernel relaxEntry() { return relax; }
PriceRowsKernel priceRowsEntry() { return priceRows; }

}  // namespace
}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace barrow {

BARROW_EXPORT_TABLES(PricingKernels, pricingKernels)
HWY_EXPORT(relaxEntry);
HWY_EXPORT(priceRowsEntry);

RelaxKernel relaxKernel() { return HWY_DYNAMIC_DISPATCH(relaxEntry)(); }
PriceRowsKernel priceRowsKernel() { return HWY_DYNAMIC_DISPATCH(priceRowsEntry)(); }

}  // namespace barrow
#endif
