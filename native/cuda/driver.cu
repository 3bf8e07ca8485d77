#include "driver.cuh"
#include "runtime/error.h"

namespace barrow {
namespace {

// The library must load without a driver, so it asks the runtime for the driver's functions.
template <class Function>
Function* driverFunction(const char* name) {
  constexpr unsigned kOldestCuda = 12000;
  void* address = nullptr;
  require(cudaGetDriverEntryPointByVersion(name, &address, kOldestCuda, cudaEnableDefault, nullptr),
          "looking into the driver");
  if (address == nullptr) fail(kDeviceFailure, "the CUDA driver has no ", name);
  return reinterpret_cast<Function*>(address);
}

struct Contexts {
  CUresult (*get)(CUcontext*) = driverFunction<CUresult(CUcontext*)>("cuCtxGetCurrent");
  CUresult (*set)(CUcontext) = driverFunction<CUresult(CUcontext)>("cuCtxSetCurrent");
};

const Contexts& contexts() {
  static const Contexts functions;
  return functions;
}

}  // namespace

void require(cudaError_t error, const char* action) {
  if (error == cudaSuccess) return;
  // Otherwise a later, unrelated call would report it too.
  cudaGetLastError();
  fail(error == cudaErrorMemoryAllocation ? kOutOfMemory : kDeviceFailure, "CUDA failed in ",
       action, ": ", cudaGetErrorString(error));
}

GpuChoice::GpuChoice(int ordinal) {
  if (contexts().get(&previous_) != CUDA_SUCCESS) {
    fail(kDeviceFailure, "CUDA failed in saving this thread's context");
  }
  require(cudaSetDevice(ordinal), "choosing the GPU");
}

// The constructor has found the functions.
// NOLINTNEXTLINE(bugprone-exception-escape)
GpuChoice::~GpuChoice() { contexts().set(previous_); }

}  // namespace barrow
