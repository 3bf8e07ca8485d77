// Loads floats or doubles as doubles, for kernel files. Highway includes this once for each target.
#if defined(BARROW_GEOMETRY_WIDEN_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef BARROW_GEOMETRY_WIDEN_INL_H_
#undef BARROW_GEOMETRY_WIDEN_INL_H_
#else
#define BARROW_GEOMETRY_WIDEN_INL_H_
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE hn::Vec<D> loadWidened(D d, const double* values) {
  return hn::LoadU(d, values);
}

template <class D>
HWY_INLINE hn::Vec<D> loadWidened(D d, const float* values) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, D>(), values));
}

}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
