// Powers of vectors, for kernel files. Highway includes this once for each target.
#if defined(BARROW_GEOMETRY_POWER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef BARROW_GEOMETRY_POWER_INL_H_
#undef BARROW_GEOMETRY_POWER_INL_H_
#else
#define BARROW_GEOMETRY_POWER_INL_H_
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <limits>

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// base^exponent for base >= 0. Results near underflow are 0, and those near overflow saturate.
template <class D, class V = hn::Vec<D>, class T = hn::TFromD<D>>
HWY_INLINE V generalPower(D d, V base, T exponent) {
  const V limit = hn::Set(d, sizeof(T) == 4 ? T{85} : T{700});
  const V smallest = hn::Set(d, std::numeric_limits<T>::min());
  const V finite = hn::Min(hn::Max(base, smallest), hn::Set(d, std::numeric_limits<T>::max()));
  const V logarithm = hn::Mul(hn::Log(d, finite), hn::Set(d, exponent));
  const V power = hn::Exp(d, hn::Max(hn::Min(logarithm, limit), hn::Neg(limit)));
  return hn::IfThenZeroElse(hn::Or(hn::Lt(base, smallest), hn::Lt(logarithm, hn::Neg(limit))),
                            power);
}

}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
