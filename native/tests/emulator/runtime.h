// The part of CUDA's runtime that Barrow calls, as the emulator has it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

// NOLINTBEGIN(readability-identifier-naming)
enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorNotReady,
  cudaErrorLaunchFailure
};
enum CUresult { CUDA_SUCCESS };
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
enum {
  cudaStreamNonBlocking,
  cudaEventDisableTiming,
  cudaHostAllocMapped,
  cudaFuncAttributeMaxDynamicSharedMemorySize,
  cudaDevAttrSingleToDoublePrecisionPerfRatio,
  cudaDevAttrKernelExecTimeout,
  cudaLimitStackSize,
  cudaEnableDefault
};

struct CUstream_st;
using cudaStream_t = CUstream_st*;
using cudaEvent_t = void*;
struct CUctx_st;
using CUcontext = CUctx_st*;
extern CUstream_st* const cudaStreamLegacy;
extern CUstream_st* const cudaStreamPerThread;

// Smaller than any real GPU, so that small problems already overflow its shared memory and fill it.
struct cudaDeviceProp {
  char name[16] = "emulated GPU";
  int major = 9;
  int minor = 0;
  int multiProcessorCount = 3;
  int maxThreadsPerMultiProcessor = 2048;
  size_t sharedMemPerBlockOptin = 99 << 10;
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
};

struct cudaFuncAttributes {
  size_t localSizeBytes;
};

namespace barrow::emulator {

// A machine with two GPUs. Tests may change it, and read what happened to it.
struct Machine {
  static constexpr int kGpus = 2;
  static constexpr size_t kStackAllowance = 1024;

  int hasWatchdog = 0;
  int doubleSlowness = 2;
  size_t stackBytes = 0;
  std::function<void()> onLaunch;
  // How often a call has needed each GPU's context.
  int uses[kGpus] = {};
};

Machine& machine();

// The GPU of this thread's context, or -1 if it has none.
int currentGpu();

cudaError_t allocate(void** address, size_t bytes, bool onDevice);
cudaError_t launch(std::function<void()> kernel, int blocks, int threads, size_t sharedBytes,
                   cudaStream_t stream, bool cooperative);

}  // namespace barrow::emulator

const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaSetDevice(int ordinal);
cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** address, unsigned version,
                                             int flags, void* status);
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
inline cudaError_t cudaGetDeviceCount(int* count) {
  return answer(count, barrow::emulator::Machine::kGpus);
}
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*ordinal*/) {
  return answer(properties, {});
}
inline cudaError_t cudaDeviceGetAttribute(int* value, int attribute, int /*ordinal*/) {
  const auto& machine = barrow::emulator::machine();
  return answer(value, attribute == cudaDevAttrKernelExecTimeout ? machine.hasWatchdog
                                                                 : machine.doubleSlowness);
}
inline cudaError_t cudaDeviceGetLimit(size_t* value, int /*limit*/) {
  return answer(value, barrow::emulator::Machine::kStackAllowance);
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

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel /*kernel*/) {
  return answer(attributes, {barrow::emulator::machine().stackBytes});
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
// NOLINTEND(readability-identifier-naming)
