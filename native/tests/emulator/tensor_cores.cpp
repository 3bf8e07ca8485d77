// The emulator's halves and tensor cores.
#include <algorithm>

#include "emulator/platform.h"

namespace barrow {
namespace {

// A half times 2^-112 is a float with the same bits, shifted. That holds for subnormal ones too.
constexpr float kHalfToFloat = 0x1p112F;

double fromHalf(uint32_t bits) {
  const double size = (bits & 0x7c00U) == 0
                          ? (bits & 0x3ffU) * 0x1p-24
                          : __uint_as_float((bits & 0x7fffU) << 13) * kHalfToFloat;
  return (bits & 0x8000U) != 0 ? -size : size;
}

uint32_t toHalf(float value) {
  const uint32_t bits = __float_as_uint(roundToHalf(value) / kHalfToFloat);
  return (bits >> 16 & 0x8000U) | (bits >> 13 & 0x7fffU);
}

float towardsZero(double value) {
  const auto rounded = static_cast<float>(value);
  return std::abs(rounded) > std::abs(value) ? std::nextafter(rounded, 0.0F) : rounded;
}

}  // namespace

float roundToHalf(float value) {
  if (std::abs(value) >= 65520) return std::copysign(HUGE_VALF, value);
  const float lastPlace = std::ldexp(1.0F, std::max(std::ilogb(value), -14) - 10);
  return std::nearbyint(value / lastPlace) * lastPlace;
}

uint32_t toHalves(float first, float second) { return toHalf(first) | toHalf(second) << 16; }

// The layout of mma.m16n8k16 in the PTX manual. The products are exact, and their sum is truncated,
// not rounded (Fasi, Higham, Mikaitis and Pranesh, PeerJ Computer Science 7:e330).
void multiplyHalves(float (&sums)[4], const uint32_t (&a)[4], const uint32_t (&b)[2]) {
  const std::array<uint32_t, 6> own = {a[0], a[1], a[2], a[3], b[0], b[1]};
  const emulator::Published& lanes = emulator::exchange(own.data(), sizeof own);
  // The 16 halves that four lanes hold in two of their words.
  const auto line = [&](unsigned group, unsigned firstWord, unsigned secondWord) {
    std::array<double, 16> values{};
    for (unsigned k = 0; k < 16; ++k) {
      uint32_t bits = 0;
      const size_t word = k < 8 ? firstWord : secondWord;
      std::memcpy(&bits, &lanes[4 * group + k % 8 / 2][word * sizeof bits], sizeof bits);
      values[k] = fromHalf(bits >> (k % 2 * 16));
    }
    return values;
  };
  const unsigned row = threadIdx.x % 32 / 4;
  const unsigned column = threadIdx.x % 4 * 2;
  const std::array rows = {line(row, 0, 2), line(row, 1, 3)};
  const std::array columns = {line(column, 4, 5), line(column + 1, 4, 5)};
  for (unsigned i = 0; i < 4; ++i) {
    double sum = sums[i];
    for (unsigned k = 0; k < 16; ++k) sum += rows[i / 2][k] * columns[i % 2][k];
    sums[i] = towardsZero(sum);
  }
}

}  // namespace barrow
