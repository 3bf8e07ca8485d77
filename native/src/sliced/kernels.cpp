#include "sliced/kernels.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sliced/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace barrow::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The bits of each byte, as numbers.
alignas(64) constexpr auto kBits = [] {
  std::array<std::array<double, 8>, 256> bits{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) bits[byte][bit] = (byte >> bit) & 1U;
  }
  return bits;
}();

void addAreasOf(const SortedStretch& rows, int count, const double* totals, double* sofar,
                double* areas) {
  const hn::CappedTag<double, 4> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  for (int deal = 0; deal < count; deal += 2 * lanes) {
    const int next = deal + lanes;
    const auto total0 = hn::LoadU(d, totals + deal);
    const auto total1 = hn::LoadU(d, totals + next);
    auto sofar0 = hn::LoadU(d, sofar + deal);
    auto sofar1 = hn::LoadU(d, sofar + next);
    auto area0 = hn::LoadU(d, areas + deal);
    auto area1 = hn::LoadU(d, areas + next);
    const uint8_t* byte = rows.deals + deal / 8;
    for (int row = 0; row < rows.size; ++row, byte += count / 8) {
      const double* bits = kBits[*byte].data() + deal % 8;
      const auto weight = hn::Set(d, rows.weights[row]);
      const auto share = hn::Set(d, rows.shares[row]);
      const auto gap = hn::Set(d, rows.gaps[row]);
      sofar0 = hn::MulAdd(hn::Load(d, bits), weight, sofar0);
      sofar1 = hn::MulAdd(hn::Load(d, bits + lanes), weight, sofar1);
      area0 = hn::MulAdd(hn::Abs(hn::NegMulAdd(share, total0, sofar0)), gap, area0);
      area1 = hn::MulAdd(hn::Abs(hn::NegMulAdd(share, total1, sofar1)), gap, area1);
    }
    hn::StoreU(sofar0, d, sofar + deal);
    hn::StoreU(sofar1, d, sofar + next);
    hn::StoreU(area0, d, areas + deal);
    hn::StoreU(area1, d, areas + next);
  }
}

}  // namespace
}  // namespace barrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace barrow {

HWY_EXPORT(addAreasOf);

void addAreas(const SortedStretch& rows, int count, const double* totals, double* sofar,
              double* areas) {
  HWY_DYNAMIC_DISPATCH(addAreasOf)(rows, count, totals, sofar, areas);
}

}  // namespace barrow
#endif
