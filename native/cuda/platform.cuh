// All that differs between a GPU and the emulator on which the tests run these same kernels.
#pragma once

#ifdef __CUDACC__

#include <cooperative_groups.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>

// An array stays in registers only if every loop over it is unrolled.
#define BARROW_UNROLL _Pragma("unroll")
#define BARROW_KEEP_LOOP _Pragma("unroll 1")

namespace barrow {

__device__ inline char* sharedMemory() {
  extern __shared__ __align__(128) char dynamicShared[];
  return dynamicShared;
}

// The compiler does not know the address space of a pointer that it has read from memory.
template <class T>
__device__ T* inGlobalMemory(T* pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

__device__ inline void syncGrid() { cooperative_groups::this_grid().sync(); }

__device__ inline float roundToHalf(float value) { return __half2float(__float2half_rn(value)); }

__device__ inline uint32_t toHalves(float first, float second) {
  const __half2_raw both = __floats2half2_rn(first, second);
  return both.x | static_cast<uint32_t>(both.y) << 16;
}

// sums (16 × 8) += a (16 × 16) b (16 × 8) on the tensor cores, where each word holds two halves.
// With g = lane / 4 and t = lane % 4, a lane's words of a start at (g, 2t), (g + 8, 2t),
// (g, 2t + 8) and (g + 8, 2t + 8), and those of b at (2t, g) and (2t + 8, g). Its sums are at
// (g, 2t), (g, 2t + 1), (g + 8, 2t) and (g + 8, 2t + 1).
__device__ inline void multiplyHalves(float (&sums)[4], const uint32_t (&a)[4],
                                      const uint32_t (&b)[2]) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// Each of these is one or two instructions, and errs by at most two units in the last place.
__device__ inline float quickExp2(float exponent) {
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(exponent));
  return power;
}

__device__ inline float quickSqrt(float value) {
  float root;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(value));
  return root;
}

__device__ inline float quickDivide(float a, float b) {
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(b));
  return a * inverse;
}

template <class Argument>
cudaError_t launchKernel(void (*kernel)(Argument), int blocks, int threads, size_t sharedBytes,
                         cudaStream_t stream, bool cooperative, Argument argument) {
  void* arguments[] = {&argument};
  return cooperative
             ? cudaLaunchCooperativeKernel(kernel, blocks, threads, arguments, sharedBytes, stream)
             : cudaLaunchKernel(kernel, blocks, threads, arguments, sharedBytes, stream);
}

}  // namespace barrow

#else
#include "emulator/platform.h"
#endif
