#include "smooth/kernels.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "smooth/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/power-inl.h"

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace {

void addToBoxesOf(int64_t count, const double* points, const double* weights, const int* boxOf,
                  const double* centres, Box* boxes) {
  const hn::CappedTag<double, 4> d;
  constexpr auto kLanes = static_cast<int>(hn::MaxLanes(d));
  const auto one = hn::Set(d, 1);
  const auto isHigh = hn::Ge(hn::Iota(d, 0), hn::Set(d, 2));
  const auto isOdd = hn::Eq(hn::Abs(hn::Sub(hn::Iota(d, 0), hn::Set(d, 2))), one);
  for (int64_t i = 0; i < count; ++i) {
    Box& box = boxes[boxOf[i]];
    const double offset = points[i] - centres[boxOf[i]];
    const auto first = hn::Set(d, offset);
    const auto second = hn::Mul(first, first);
    // Each lane starts at the power of its own number.
    auto powers = hn::Mul(hn::Mul(hn::Set(d, weights[i]), hn::IfThenElse(isOdd, first, one)),
                          hn::IfThenElse(isHigh, second, one));
    const auto step = kLanes == 1 ? first : kLanes == 2 ? second : hn::Mul(second, second);
    for (int k = 0; k < kTerms; k += kLanes) {
      hn::StoreU(hn::Add(hn::LoadU(d, &box.moments[k]), powers), d, &box.moments[k]);
      powers = hn::Mul(powers, step);
    }
    const Wide sum = Wide::sum(box.net.high, weights[i]);
    box.net = {sum.high, box.net.low + sum.low};
    box.gross += std::abs(weights[i]);
    box.farthest = greater(box.farthest, std::abs(offset));
  }
}

void makeNormalOf(double* values) {
  const hn::CappedTag<double, 8> d;
  constexpr int kHalf = kNormalsAtOnce / 2;
  for (size_t i = 0; i < kHalf; i += hn::Lanes(d)) {
    const auto logarithm = hn::Log(d, hn::Sub(hn::Set(d, 1), hn::LoadU(d, values + i)));
    const auto radius = hn::Sqrt(hn::Abs(hn::Add(logarithm, logarithm)));
    const auto angle = hn::Mul(hn::LoadU(d, values + kHalf + i), hn::Set(d, 2 * std::numbers::pi));
    hn::StoreU(hn::Mul(radius, hn::Cos(d, angle)), d, values + i);
    hn::StoreU(hn::Mul(radius, hn::Sin(d, angle)), d, values + kHalf + i);
  }
}

}  // namespace
}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace barrow {

HWY_EXPORT(addToBoxesOf);
HWY_EXPORT(makeNormalOf);

void addToBoxes(int64_t count, const double* points, const double* weights, const int* boxOf,
                const double* centres, Box* boxes) {
  HWY_DYNAMIC_DISPATCH(addToBoxesOf)(count, points, weights, boxOf, centres, boxes);
}

void makeNormal(double* values) { HWY_DYNAMIC_DISPATCH(makeNormalOf)(values); }

}  // namespace barrow
#endif
