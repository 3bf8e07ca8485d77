// Small helpers for code that is compiled for both the host and the GPU.
#pragma once

#include <cstdint>

// A step is a large function with several callers. nvcc would inline it in each, for minutes.
#ifdef __CUDACC__
#define BARROW_SHARED __host__ __device__
#define BARROW_SHARED_STEP __host__ __device__ __noinline__
#define BARROW_DEVICE_STEP __device__ __noinline__
#else
#define BARROW_SHARED
#define BARROW_SHARED_STEP
#define BARROW_DEVICE_STEP
#endif

namespace barrow {

template <class T>
T* pointerAt(int64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// These take values, since device code cannot refer to the host's constants.
template <class T>
BARROW_SHARED constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
BARROW_SHARED constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class Int>
BARROW_SHARED constexpr Int ceilDiv(Int value, Int step) {
  return (value + step - 1) / step;
}

template <class Int>
BARROW_SHARED constexpr Int roundUp(Int value, Int step) {
  return ceilDiv(value, step) * step;
}

}  // namespace barrow
