// Runs CUDA kernels on the host, so that their logic is tested without a GPU.
//
// Each thread of a block or of a cooperative grid is a fibre, which runs until it meets a barrier
// or a shuffle. Launches alternate the order of the threads, so a missing barrier shows, and a
// barrier that some threads never reach is an error. New memory is filled with NaN. Streams do
// their work only when they are awaited. It says nothing about speed, nor about the hardware.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "emulator/runtime.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define __device__
#define __global__
#define __grid_constant__
#define BARROW_UNROLL
#define BARROW_KEEP_LOOP
#define __launch_bounds__(...)

struct Index {
  unsigned x;
};
extern Index threadIdx;
extern Index blockIdx;
extern Index blockDim;
extern Index gridDim;

namespace barrow::emulator {

// Publishes up to 32 bytes to the warp, waits for its lanes, and returns what they published.
using Published = std::array<std::array<char, 32>, 32>;
const Published& exchange(const void* value, size_t bytes);

}  // namespace barrow::emulator

void __syncthreads();
int __syncthreads_or(int predicate);

template <class T>
T __shfl_sync(unsigned /*lanes*/, T value, int lane) {
  std::memcpy(&value, barrow::emulator::exchange(&value, sizeof value)[lane].data(), sizeof value);
  return value;
}

template <class T>
T __shfl_xor_sync(unsigned lanes, T value, int distance) {
  return __shfl_sync(lanes, value, static_cast<int>(threadIdx.x % 32) ^ distance);
}

inline void atomicAdd(int* place, int amount) { *place += amount; }
inline uint32_t __float_as_uint(float value) { return std::bit_cast<uint32_t>(value); }
inline float __uint_as_float(uint32_t bits) { return std::bit_cast<float>(bits); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace barrow {

char* sharedMemory();
void syncGrid();

template <class T>
T* inGlobalMemory(T* pointer) {
  return pointer;
}

float roundToHalf(float value);
uint32_t toHalves(float first, float second);
void multiplyHalves(float (&sums)[4], const uint32_t (&a)[4], const uint32_t (&b)[2]);

// The hardware flushes subnormal results to 0.
inline float quickExp2(float exponent) { return exponent < -126 ? 0 : std::exp2(exponent); }
inline float quickSqrt(float value) { return std::sqrt(value); }
inline float quickDivide(float a, float b) { return a / b; }

template <class Argument>
cudaError_t launchKernel(void (*kernel)(Argument), int blocks, int threads, size_t sharedBytes,
                         cudaStream_t stream, bool cooperative, Argument argument) {
  return emulator::launch([=] { kernel(argument); }, blocks, threads, sharedBytes, stream,
                          cooperative);
}

}  // namespace barrow
