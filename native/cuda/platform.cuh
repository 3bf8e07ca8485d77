// All that differs between a GPU and the emulator on which the tests run these same kernels.
#pragma once

#ifdef __CUDACC__

#include <cooperative_groups.h>
#include <cuda_runtime.h>

// An array stays in registers only if every loop over it is unrolled.
#define BARROW_UNROLL _Pragma("unroll")

namespace barrow {

__device__ inline char* sharedMemory() {
  extern __shared__ __align__(128) char dynamicShared[];
  return dynamicShared;
}

__device__ inline void syncGrid() { cooperative_groups::this_grid().sync(); }

// sums (16 × 8) += a (16 × 8) b (8 × 8) on the tensor cores. With g = lane / 4 and t = lane % 4, a
// lane holds a at (g, t), (g + 8, t), (g, t + 4), (g + 8, t + 4); b at (t, g), (t + 4, g); and sums
// at (g, 2t), (g, 2t + 1) in `upper` and the same in row g + 8 in `lower`.
__device__ inline void multiplyTensorFloats(float* upper, float* lower, const float (&a)[4],
                                            const float (&b)[2]) {
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(upper[0]), "+f"(upper[1]), "+f"(lower[0]), "+f"(lower[1])
      : "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])),
        "r"(__float_as_uint(a[3])), "r"(__float_as_uint(b[0])), "r"(__float_as_uint(b[1])));
}

__device__ inline float quickExp(float exponent) { return __expf(exponent); }
__device__ inline double quickExp(double exponent) { return exp(exponent); }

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
