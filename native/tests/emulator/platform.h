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
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define __device__
#define __global__
#define BARROW_UNROLL
#define __launch_bounds__(...)

enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorNotReady,
  cudaErrorLaunchFailure
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
enum {
  cudaStreamNonBlocking,
  cudaEventDisableTiming,
  cudaHostAllocDefault,
  cudaHostAllocMapped,
  cudaFuncAttributeMaxDynamicSharedMemorySize
};

struct CUstream_st;
using cudaStream_t = CUstream_st*;
using cudaEvent_t = void*;

// Smaller than any real GPU, so that small problems already overflow its shared memory and fill it.
struct cudaDeviceProp {
  char name[16] = "emulated GPU";
  int major = 9;
  int minor = 0;
  int multiProcessorCount = 3;
  size_t sharedMemPerBlockOptin = 80 << 10;
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
};

struct Index {
  unsigned x;
};
extern Index threadIdx;
extern Index blockIdx;
extern Index gridDim;

namespace barrow::emulator {

cudaError_t allocate(void** address, size_t bytes, bool onDevice);
cudaError_t launch(std::function<void()> kernel, int blocks, int threads, size_t sharedBytes,
                   cudaStream_t stream, bool cooperative);

// Publishes up to 32 bytes to the warp, waits for its lanes, and returns what they published.
using Published = std::array<std::array<char, 32>, 32>;
const Published& exchange(const void* value, size_t bytes);

}  // namespace barrow::emulator

void __syncthreads();
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaFree(void* address);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, int flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address);

template <class T>
cudaError_t answer(T* place, T value) {
  *place = value;
  return cudaSuccess;
}

inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
inline cudaError_t cudaGetDevice(int* ordinal) { return answer(ordinal, 0); }
inline cudaError_t cudaSetDevice(int /*ordinal*/) { return cudaSuccess; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*ordinal*/) {
  return answer(properties, {});
}
inline cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return answer(available, *total = size_t{1} << 30);
}
inline cudaError_t cudaFreeHost(void* address) { return cudaFree(address); }
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t* /*event*/, int /*flags*/) {
  return cudaSuccess;
}
inline cudaError_t cudaEventDestroy(cudaEvent_t /*event*/) { return cudaSuccess; }
inline cudaError_t cudaEventRecord(cudaEvent_t /*event*/, cudaStream_t stream) {
  return cudaStreamSynchronize(stream);
}
inline cudaError_t cudaStreamWaitEvent(cudaStream_t /*stream*/, cudaEvent_t /*event*/,
                                       int /*flags*/) {
  return cudaSuccess;
}

template <class T>
cudaError_t cudaMalloc(T** address, size_t bytes) {
  return barrow::emulator::allocate(reinterpret_cast<void**>(address), bytes, true);
}

template <class T>
cudaError_t cudaHostAlloc(T** address, size_t bytes, int /*flags*/) {
  return barrow::emulator::allocate(reinterpret_cast<void**>(address), bytes, false);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** address, T* host, int /*flags*/) {
  return answer(address, host);
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel /*kernel*/, int /*attribute*/, int /*value*/) {
  return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/,
                                                          int /*threads*/, size_t sharedBytes) {
  return answer(blocks, sharedBytes <= cudaDeviceProp().sharedMemPerBlockOptin ? 1 : 0);
}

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
void multiplyTensorFloats(float* upper, float* lower, const float (&a)[4], const float (&b)[2]);

template <class T>
T quickExp(T exponent) {
  return std::exp(exponent);
}

template <class Argument>
cudaError_t launchKernel(void (*kernel)(Argument), int blocks, int threads, size_t sharedBytes,
                         cudaStream_t stream, bool cooperative, Argument argument) {
  return emulator::launch([=] { kernel(argument); }, blocks, threads, sharedBytes, stream,
                          cooperative);
}

}  // namespace barrow
