#include "sinkhorn/kernels.h"

#include <algorithm>
#include <bit>
#include <numbers>

#include "geometry/kernels.h"
#include "runtime/dispatch.h"
#include "sinkhorn/iteration.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sinkhorn/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/power-inl.h"

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace {

template <class T>
using Step = hn::CappedTag<T, kLineStep>;

template <class D>
HWY_INLINE double total(D d, hn::Vec<D> values) {
  return hn::GetLane(hn::SumOfLanes(d, values));
}

// Arithmetic<T>::surplus on vectors.
template <class T, class V>
HWY_INLINE V surplus(V base, V other, V cost) {
  const V high = hn::Add(base, other);
  if constexpr (Arithmetic<T>::kIsFloat) return hn::Sub(high, cost);
  const V fromOther = hn::Sub(high, base);
  const V low = hn::Add(hn::Sub(base, hn::Sub(high, fromOther)), hn::Sub(other, fromOther));
  return hn::Add(hn::Sub(high, cost), low);
}

template <class D, class T>
HWY_INLINE hn::Vec<D> exponentAt(D d, const CostLine<T>& line, int i) {
  return hn::MulAdd(
      surplus<T>(hn::Set(d, line.base), hn::Load(d, line.bases + i), hn::Load(d, line.costs + i)),
      hn::Set(d, line.coldness), hn::Load(d, line.offsets + i));
}

constexpr double inverseFactorial(int n) { return n == 0 ? 1 : inverseFactorial(n - 1) / n; }

template <class T>
constexpr auto kTaylorTerms = [] {
  std::array<T, Arithmetic<T>::kIsFloat ? 7 : 12> terms{};
  for (int n = 0; n < std::ssize(terms); ++n) terms[n] = static_cast<T>(inverseFactorial(n));
  return terms;
}();

// Writes exp(exponent - peak) for so many vectors, within 3e-7 in floats and 1e-14 in doubles, and
// returns their sum. Each is one long chain of operations, so they take turns. Without overflow or
// subnormal numbers to allow for, the power of two goes straight into the exponent's bits.
template <int vectors, class D, class T, class V = hn::Vec<D>>
HWY_INLINE V exponentiateFew(D d, const T* exponents, V peak, T* out) {
  constexpr int kFraction = std::numeric_limits<T>::digits - 1;
  // ln 2 in two parts, of which the first multiplies without rounding.
  constexpr T kHead = 355.0 / 512;
  constexpr auto kTail = static_cast<T>(std::numbers::ln2_v<long double> - kHead);
  const hn::RebindToSigned<D> bits;
  const V rounder = hn::Set(d, T{1.5} * (int64_t{1} << kFraction));
  const V bias = hn::Set(d, std::numeric_limits<T>::max_exponent - 1);
  std::array<V, vectors> power, rest, series;
  for (int k = 0; k < vectors; ++k) {
    const V exponent = hn::Sub(hn::Load(d, exponents + k * hn::Lanes(d)), peak);
    const V shifted =
        hn::MulAdd(exponent, hn::Set(d, std::numbers::log2e_v<T>), hn::Add(rounder, bias));
    const V twos = hn::Sub(shifted, hn::Add(rounder, bias));
    const auto counts = hn::Gt(exponent, hn::Set(d, -Arithmetic<T>::kCutoff));
    power[k] = hn::IfThenElseZero(
        counts, hn::BitCast(d, hn::ShiftLeft<kFraction>(hn::BitCast(bits, shifted))));
    rest[k] = hn::IfThenElseZero(
        counts,
        hn::NegMulAdd(twos, hn::Set(d, kTail), hn::NegMulAdd(twos, hn::Set(d, kHead), exponent)));
    series[k] = hn::Set(d, kTaylorTerms<T>.back());
  }
  for (auto n = std::ssize(kTaylorTerms<T>) - 2; n >= 0; --n) {
    for (int k = 0; k < vectors; ++k) {
      series[k] = hn::MulAdd(series[k], rest[k], hn::Set(d, kTaylorTerms<T>[n]));
    }
  }
  V sum = hn::Zero(d);
  for (int k = 0; k < vectors; ++k) {
    const V value = hn::Mul(series[k], power[k]);
    hn::Store(value, d, out + k * hn::Lanes(d));
    sum = k == 0 ? value : hn::Add(sum, value);
  }
  return sum;
}

template <class T>
typename SinkhornKernels<T>::Exponentials exponentiate(const CostLine<T>& given, T* exponents,
                                                       T* out) {
  const Step<T> d;
  const CostLine<T> line = given;
  auto peak = hn::Set(d, std::numeric_limits<T>::lowest());
  for (int i = 0; i < line.count; i += hn::Lanes(d)) {
    const auto exponent = exponentAt(d, line, i);
    hn::Store(exponent, d, exponents + i);
    peak = hn::Max(peak, exponent);
  }
  peak = hn::MaxOfLanes(d, peak);
  const auto lanes = static_cast<int>(hn::Lanes(d));
  auto sum = hn::Zero(d);
  int i = 0;
  for (; i + 4 * lanes <= line.count; i += 4 * lanes) {
    sum = hn::Add(sum, exponentiateFew<4>(d, exponents + i, peak, out + i));
  }
  for (; i < line.count; i += lanes) {
    sum = hn::Add(sum, exponentiateFew<1>(d, exponents + i, peak, out + i));
  }
  return {hn::GetLane(peak), total(d, sum)};
}

template <class T>
double multiply(const T* row, const T* scaling, int count, T* out) {
  const Step<T> d;
  auto sum = hn::Zero(d);
  for (int i = 0; i < count; i += hn::Lanes(d)) {
    const auto value = hn::Mul(hn::Load(d, row + i), hn::Load(d, scaling + i));
    hn::Store(value, d, out + i);
    sum = hn::Add(sum, value);
  }
  return total(d, sum);
}

// Takes the sums of four rows while it adds the four before to the columns, so that memory is read
// all the time.
template <bool sums, bool adds, class T>
HWY_INLINE void scaleStep(const T* HWY_RESTRICT rows, ptrdiff_t stride, int count,
                          const T* HWY_RESTRICT scaling, std::array<T, 4>& values,
                          T* HWY_RESTRICT columnSums) {
  const Step<T> d;
  const auto u0 = hn::Set(d, values[0]), u1 = hn::Set(d, values[1]);
  const auto u2 = hn::Set(d, values[2]), u3 = hn::Set(d, values[3]);
  auto z0 = hn::Zero(d), z1 = z0, z2 = z0, z3 = z0;
  for (int i = 0; i < count; i += hn::Lanes(d)) {
    if constexpr (sums) {
      const auto v = hn::Load(d, scaling + i);
      z0 = hn::MulAdd(hn::Load(d, rows + i), v, z0);
      z1 = hn::MulAdd(hn::Load(d, rows + stride + i), v, z1);
      z2 = hn::MulAdd(hn::Load(d, rows + 2 * stride + i), v, z2);
      z3 = hn::MulAdd(hn::Load(d, rows + 3 * stride + i), v, z3);
    }
    if constexpr (adds) {
      auto column = hn::MulAdd(hn::Load(d, rows - 4 * stride + i), u0, hn::Load(d, columnSums + i));
      column = hn::MulAdd(hn::Load(d, rows - 3 * stride + i), u1, column);
      column = hn::MulAdd(hn::Load(d, rows - 2 * stride + i), u2, column);
      hn::Store(hn::MulAdd(hn::Load(d, rows - stride + i), u3, column), d, columnSums + i);
    }
  }
  if constexpr (sums) {
    values = {static_cast<T>(total(d, z0)), static_cast<T>(total(d, z1)),
              static_cast<T>(total(d, z2)), static_cast<T>(total(d, z3))};
  }
}

template <class T>
void scale(const T* kernel, ptrdiff_t stride, int rows, int count, const T* scaling,
           const double* mass, double* rowSums, T* columnSums) {
  std::array<T, 4> values{};
  scaleStep<true, false>(kernel, stride, count, scaling, values, columnSums);
  for (int first = 0; first < rows; first += 4) {
    for (int row = first; row < first + 4; ++row) {
      T& value = values[row - first];
      if (row < rows) rowSums[row] = value;
      value = row < rows ? static_cast<T>(mass[row]) / value : 0;
    }
    kernel += 4 * stride;
    if (first + 4 < rows) {
      scaleStep<true, true>(kernel, stride, count, scaling, values, columnSums);
    } else {
      scaleStep<false, true>(kernel, stride, count, scaling, values, columnSums);
    }
  }
}

// The compiler vectorises these loops.
template <class T>
bool rescale(int count, const double* HWY_RESTRICT mass, const double* HWY_RESTRICT sums,
             T* HWY_RESTRICT scaling) {
  const auto range = static_cast<T>(std::exp(Arithmetic<T>::kDrift));
  int misfits = 0;
  for (int j = 0; j < count; ++j) {
    misfits += isUsable(nextScaling<T, T>(mass[j], sums[j], scaling[j]), range) ? 0 : 1;
  }
  if (misfits > 0) return false;
  for (int j = 0; j < count; ++j) scaling[j] = nextScaling<T, T>(mass[j], sums[j], scaling[j]);
  return true;
}

template <class T>
Draw draw(const CostLine<T>& given, const T* noise, T* keys) {
  constexpr int kRanked = Draw::kTargets + 1;
  const Step<T> d;
  const CostLine<T> line = given;
  // Below this lie the targets without mass.
  constexpr T kLeast = Arithmetic<T>::kAbsent / 2;
  // The peaks of interleaved groups give a bar that few other keys reach.
  HWY_ALIGN std::array<T, kLineStep> peaks;
  peaks.fill(kLeast);
  for (int first = 0; first < line.count; first += kLineStep) {
    for (int lane = 0; lane < kLineStep; lane += hn::Lanes(d)) {
      const int i = first + lane;
      const auto key = hn::Add(exponentAt(d, line, i), hn::LoadU(d, noise + i));
      hn::Store(key, d, keys + i);
      hn::Store(hn::Max(key, hn::Load(d, &peaks[lane])), d, &peaks[lane]);
    }
  }
  std::nth_element(peaks.begin(), peaks.end() - kRanked, peaks.end());
  const T bar = peaks[kLineStep - kRanked];
  std::array<int, kRanked> best{};
  int count = 0;
  for (int first = 0; first < line.count; first += hn::Lanes(d)) {
    if (hn::AllFalse(d, hn::Ge(hn::Load(d, keys + first), hn::Set(d, bar)))) continue;
    for (int i = first; i < first + static_cast<int>(hn::Lanes(d)); ++i) {
      if (keys[i] < bar || (count == kRanked && keys[i] <= keys[best.back()])) continue;
      count = std::min(count + 1, kRanked);
      int place = count - 1;
      for (; place > 0 && keys[best[place - 1]] < keys[i]; --place) best[place] = best[place - 1];
      best[place] = i;
    }
  }
  Draw drawn{{}, {}, count == kRanked ? keys[best.back()] : -HUGE_VAL};
  for (int i = 0; i < Draw::kTargets; ++i) {
    drawn.targets[i] = i < count ? best[i] : -1;
    drawn.exponents[i] = keys[best[i]] - noise[best[i]];
  }
  return drawn;
}

template <class T>
RowSummary summarise(const T* costs, const T* plan, int count, const T* shrink, const T* fill,
                     const T* potential) {
  const Step<T> d;
  auto mass = hn::Zero(d), cost = mass, shrunkMass = mass, shrunkCost = mass, fillCost = mass;
  auto leastSlack = hn::Set(d, std::numeric_limits<T>::max());
  for (int i = 0; i < count; i += hn::Lanes(d)) {
    const auto each = hn::Load(d, costs + i);
    const auto entry = hn::Load(d, plan + i);
    const auto shrunk = hn::Mul(entry, hn::Load(d, shrink + i));
    mass = hn::Add(mass, entry);
    cost = hn::MulAdd(entry, each, cost);
    shrunkMass = hn::Add(shrunkMass, shrunk);
    shrunkCost = hn::MulAdd(shrunk, each, shrunkCost);
    fillCost = hn::MulAdd(hn::Load(d, fill + i), each, fillCost);
    leastSlack = hn::Min(leastSlack, hn::Sub(each, hn::Load(d, potential + i)));
  }
  return {total(d, mass),       total(d, cost),     total(d, shrunkMass),
          total(d, shrunkCost), total(d, fillCost), hn::GetLane(hn::MinOfLanes(d, leastSlack))};
}

template <class T>
void weigh(const T* costs, int count, T order, T* plan) {
  const Step<T> d;
  for (int i = 0; i < count; i += hn::Lanes(d)) {
    auto factor = hn::Set(d, order);
    if (order != 2) {
      const auto cost = hn::Load(d, costs + i);
      const auto power =
          order == 1 ? hn::Div(hn::Set(d, 1), cost) : generalPower(d, cost, 1 - 2 / order);
      factor = hn::IfThenElseZero(hn::Gt(cost, hn::Set(d, T{1e-30})), hn::Mul(factor, power));
    }
    hn::Store(hn::Mul(hn::Load(d, plan + i), factor), d, plan + i);
  }
}

template <class T>
void pull(const T* queries, const T* targets, int panels, int dimension, const T* weights,
          ptrdiff_t stride, double* out) {
  const Step<T> d;
  // So many panels' weights stay in the first-level cache while the axes go by.
  constexpr int kPanelsAtOnce = 16;
  const ptrdiff_t panelSize = ptrdiff_t{kPanel} * (dimension + 1);
  std::fill_n(out, 4 * dimension, 0);
  for (int first = 0; first < panels; first += kPanelsAtOnce) {
    for (int axis = 0; axis < dimension; ++axis) {
      const T* own = queries + axis * kPanel;
      const auto q0 = hn::Set(d, own[0]), q1 = hn::Set(d, own[1]);
      const auto q2 = hn::Set(d, own[2]), q3 = hn::Set(d, own[3]);
      auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
      for (int panel = first; panel < std::min(panels, first + kPanelsAtOnce); ++panel) {
        for (int lane = 0; lane < kPanel; lane += hn::Lanes(d)) {
          const auto other = hn::Load(d, targets + panel * panelSize + axis * kPanel + lane);
          const T* weight = weights + panel * kPanel + lane;
          s0 = hn::MulAdd(hn::Load(d, weight), hn::Sub(q0, other), s0);
          s1 = hn::MulAdd(hn::Load(d, weight + stride), hn::Sub(q1, other), s1);
          s2 = hn::MulAdd(hn::Load(d, weight + 2 * stride), hn::Sub(q2, other), s2);
          s3 = hn::MulAdd(hn::Load(d, weight + 3 * stride), hn::Sub(q3, other), s3);
        }
      }
      out[axis] += total(d, s0);
      out[dimension + axis] += total(d, s1);
      out[2 * dimension + axis] += total(d, s2);
      out[3 * dimension + axis] += total(d, s3);
    }
  }
}

template <bool isLog, class T>
void transform(T* values, int count) {
  const Step<T> d;
  const auto limit = hn::Set(d, sizeof(T) == 4 ? T{85} : T{700});
  std::fill(values + count, values + roundUp(count, kLineStep), 1);
  for (int i = 0; i < count; i += hn::Lanes(d)) {
    const auto value = hn::Load(d, values + i);
    hn::Store(
        isLog ? hn::Log(d, value) : hn::Exp(d, hn::Max(hn::Min(value, limit), hn::Neg(limit))), d,
        values + i);
  }
}

template <class T>
constexpr SinkhornKernels<T> kTable = {
    exponentiate<T>, multiply<T>, scale<T>, rescale<T>,          draw<T>,
    summarise<T>,    weigh<T>,    pull<T>,  transform<false, T>, transform<true, T>};

BARROW_TABLE_ENTRIES(SinkhornKernels)

}  // namespace
}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace barrow {
BARROW_EXPORT_TABLES(SinkhornKernels, sinkhornKernels)
}  // namespace barrow
#endif
