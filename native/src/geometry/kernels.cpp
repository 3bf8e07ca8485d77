#include "geometry/kernels.h"

#include <algorithm>

#include "geometry/power.h"
#include "runtime/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/power-inl.h"
#include "geometry/widen-inl.h"

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace {

template <Fold fold, class V>
HWY_INLINE V accumulate(V total, V a, V b) {
  if constexpr (fold == kNegatedProducts) return hn::NegMulAdd(a, b, total);
  const V difference = hn::Sub(a, b);
  if constexpr (fold == kSquaredDifferences) return hn::MulAdd(difference, difference, total);
  if constexpr (fold == kAbsoluteDifferences) return hn::Add(total, hn::Abs(difference));
  return hn::Max(total, hn::Abs(difference));
}

// Four queries against two vectors of targets, over the axes [begin, end), all in registers.
template <Fold fold, class D, class T>
HWY_INLINE void foldBlock(D d, const T* HWY_RESTRICT queries, const T* HWY_RESTRICT targets,
                          ptrdiff_t begin, ptrdiff_t end, ptrdiff_t dimension, T* HWY_RESTRICT out,
                          ptrdiff_t stride) {
  const size_t lanes = hn::Lanes(d);
  auto a0 = hn::Zero(d), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, e0 = a0, e1 = a0;
#define BARROW_EACH_QUERY(STEP) STEP(0, a0, a1) STEP(1, b0, b1) STEP(2, c0, c1) STEP(3, e0, e1)
#define BARROW_RESUME(query, low, high)      \
  (low) = hn::Load(d, out + (query)*stride); \
  (high) = hn::Load(d, out + (query)*stride + lanes);
#define BARROW_FOLD(query, low, high)                                \
  {                                                                  \
    const auto point = hn::Set(d, queries[axis * kPanel + (query)]); \
    (low) = accumulate<fold>(low, point, t0);                        \
    (high) = accumulate<fold>(high, point, t1);                      \
  }
#define BARROW_BIAS(query, low, high)                                    \
  {                                                                      \
    const auto bias = hn::Set(d, queries[dimension * kPanel + (query)]); \
    (low) = hn::Add(low, hn::Add(bias, t0));                             \
    (high) = hn::Add(high, hn::Add(bias, t1));                           \
  }
#define BARROW_STORE(query, low, high)     \
  hn::Store(low, d, out + (query)*stride); \
  hn::Store(high, d, out + (query)*stride + lanes);
  if (begin > 0) {
    BARROW_EACH_QUERY(BARROW_RESUME)
  }
  for (ptrdiff_t axis = begin; axis < end; ++axis) {
    const auto t0 = hn::Load(d, targets + axis * kPanel);
    const auto t1 = hn::Load(d, targets + axis * kPanel + lanes);
    BARROW_EACH_QUERY(BARROW_FOLD)
  }
  if (end == dimension) {
    const auto t0 = hn::Load(d, targets + dimension * kPanel);
    const auto t1 = hn::Load(d, targets + dimension * kPanel + lanes);
    BARROW_EACH_QUERY(BARROW_BIAS)
  }
  BARROW_EACH_QUERY(BARROW_STORE)
}

template <Fold fold, class T>
void tile(const T* queries, int queryCount, const T* targets, int panels, int dimension, T* out,
          ptrdiff_t stride) {
  const hn::CappedTag<T, kPanel / 2> d;
  const auto width = static_cast<ptrdiff_t>(2 * hn::Lanes(d));
  // So many axes of two panels stay in the first-level cache.
  constexpr ptrdiff_t kAxesAtOnce = 320 / sizeof(T);
  for (ptrdiff_t panel = 0; panel < panels; ++panel) {
    const T* packed = targets + panel * kPanel * (dimension + 1);
    for (ptrdiff_t begin = 0; begin < dimension; begin += kAxesAtOnce) {
      const ptrdiff_t end = std::min<ptrdiff_t>(dimension, begin + kAxesAtOnce);
      for (ptrdiff_t target = 0; target < kPanel; target += width) {
        for (ptrdiff_t query = 0; query < queryCount; query += 4) {
          foldBlock<fold>(d, queries + query, packed + target, begin, end, dimension,
                          out + query * stride + panel * kPanel + target, stride);
        }
      }
    }
  }
}

// powerOf on vectors, in the same order.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V powerOfQuarters(D d, V base, int quarters) {
  V power = hn::Set(d, 1);
  if (quarters % 4 != 0) {
    const V root = hn::Sqrt(base);
    if (quarters % 4 >= 2) power = root;
    if (quarters % 2 == 1) power = hn::Mul(power, hn::Sqrt(root));
  }
  for (int i = 0; i < quarters / 4; ++i) power = hn::Mul(power, base);
  return power;
}

// The usual exponents are known at compile time, by their quarters.
template <int known, class T>
void raise(T* values, ptrdiff_t count, T factor, T exponent, T ceiling) {
  const hn::CappedTag<T, kPanel> d;
  const int quarters = known > 0 ? known : quartersOf(exponent);
  for (ptrdiff_t i = 0; i < count; i += hn::Lanes(d)) {
    auto value = hn::Mul(hn::Max(hn::Load(d, values + i), hn::Zero(d)), hn::Set(d, factor));
    value = quarters > 0 ? powerOfQuarters(d, value, quarters) : generalPower(d, value, exponent);
    hn::Store(hn::Min(value, hn::Set(d, ceiling)), d, values + i);
  }
}

template <class T>
void power(T* values, ptrdiff_t count, T factor, T exponent, T ceiling) {
  const auto loop = exponent == 1 ? raise<4, T> : exponent == T{0.5} ? raise<2, T> : raise<0, T>;
  loop(values, count, factor, exponent, ceiling);
}

template <Fold fold, class D, class T>
HWY_INLINE hn::Vec<D> foldAxes(D d, hn::Vec<D> total, const T* a, const T* b, double inverseScale) {
  const auto difference = hn::Sub(loadWidened(d, a), loadWidened(d, b));
  return accumulate<fold>(total, hn::Mul(difference, hn::Set(d, inverseScale)), hn::Zero(d));
}

template <Fold fold, class T>
double pair(const T* a, const T* b, int dimension, double inverseScale) {
  const hn::ScalableTag<double> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  int axis = 0;
  double head = 0;
  if (dimension >= 2 * lanes) {
    auto even = hn::Zero(d);
    auto odd = even;
    for (; axis + 2 * lanes <= dimension; axis += 2 * lanes) {
      even = foldAxes<fold>(d, even, a + axis, b + axis, inverseScale);
      odd = foldAxes<fold>(d, odd, a + axis + lanes, b + axis + lanes, inverseScale);
    }
    head = hn::GetLane(fold == kLargestDifference ? hn::MaxOfLanes(d, hn::Max(even, odd))
                                                  : hn::SumOfLanes(d, hn::Add(even, odd)));
  }
  const hn::CappedTag<double, 1> one;
  auto total = hn::Set(one, head);
  for (; axis < dimension; ++axis) {
    total = foldAxes<fold>(one, total, a + axis, b + axis, inverseScale);
  }
  return hn::GetLane(total);
}

template <class T>
constexpr GeometryKernels<T> kTable = {
    {tile<kSquaredDifferences, T>, tile<kAbsoluteDifferences, T>, tile<kLargestDifference, T>,
     tile<kNegatedProducts, T>},
    power<T>,
    {pair<kSquaredDifferences, T>, pair<kAbsoluteDifferences, T>, pair<kLargestDifference, T>}};

BARROW_TABLE_ENTRIES(GeometryKernels)

}  // namespace
}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace barrow {

BARROW_EXPORT_TABLES(GeometryKernels, geometryKernels)

}  // namespace barrow
#endif
