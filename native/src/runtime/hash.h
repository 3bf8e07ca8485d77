// Repeatable pseudo-random choices that need no generator state.
#pragma once

#include <cstdint>

namespace barrow {

constexpr uint64_t kHashStep = 0x9e3779b97f4a7c15U;

// The SplitMix64 finaliser. On multiples of kHashStep it is that generator.
constexpr uint64_t scramble(uint64_t bits) {
  bits += kHashStep;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

constexpr double unitOf(uint64_t bits) {
  return static_cast<double>(static_cast<int64_t>(bits >> 11U)) * 0x1p-53;
}

// A number in [0, 1) that depends only on its arguments.
constexpr double unitHash(uint32_t first, uint32_t second) {
  return unitOf(scramble(uint64_t{first} << 32U | second));
}

}  // namespace barrow
