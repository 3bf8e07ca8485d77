// The emulator's memory and streams.
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "emulator/threads.h"
#include "runtime/memory.h"

struct CUstream_st {  // NOLINT(readability-identifier-naming)
  std::vector<std::function<cudaError_t()>> queue;
};

namespace barrow::emulator {
namespace {

struct Allocation {
  Buffer<char> memory;
  size_t bytes;
  bool onDevice;
};

std::recursive_mutex mutex;
std::map<const char*, Allocation, std::greater<>> allocations;
CUstream_st defaultStream;

bool isDeviceRange(const void* address, size_t bytes) {
  const auto* begin = static_cast<const char*>(address);
  const auto found = allocations.lower_bound(begin);
  return found != allocations.end() && found->second.onDevice &&
         begin + bytes <= found->first + found->second.bytes;
}

cudaError_t enqueue(cudaStream_t stream, std::function<cudaError_t()> work) {
  const std::lock_guard lock(mutex);
  (stream == nullptr ? defaultStream : *stream).queue.push_back(std::move(work));
  return cudaSuccess;
}

}  // namespace

cudaError_t allocate(void** address, size_t bytes, bool onDevice) {
  const std::lock_guard lock(mutex);
  if (bytes > size_t{1} << 30) return cudaErrorMemoryAllocation;
  Buffer<char> memory(bytes);
  *address = std::memset(memory.data(), 0xff, bytes);
  allocations[static_cast<char*>(*address)] = {std::move(memory), bytes, onDevice};
  return cudaSuccess;
}

cudaError_t launch(std::function<void()> kernel, int blocks, int threads, size_t sharedBytes,
                   cudaStream_t stream, bool cooperative) {
  const cudaDeviceProp limits;
  if (blocks < 1 || sharedBytes > limits.sharedMemPerBlockOptin ||
      (cooperative && blocks > limits.multiProcessorCount)) {
    return cudaErrorInvalidValue;
  }
  return enqueue(stream, [=, kernel = std::move(kernel)] {
    static bool backwards = false;
    backwards = !backwards;
    gridDim = {static_cast<unsigned>(blocks)};
    const int together = cooperative ? blocks : 1;
    for (int first = 0; first < blocks; first += together) {
      if (!runBlocks(kernel, first, first + together, threads, sharedBytes, backwards)) {
        return cudaErrorLaunchFailure;
      }
    }
    return cudaSuccess;
  });
}

}  // namespace barrow::emulator

namespace emulator = barrow::emulator;

const char* cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorMemoryAllocation ? "out of memory"
         : error == cudaErrorLaunchFailure  ? "threads deadlocked"
                                            : "invalid argument";
}

cudaError_t cudaFree(void* address) {
  const std::lock_guard lock(emulator::mutex);
  emulator::allocations.erase(static_cast<char*>(address));
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, int /*flags*/) {
  return answer(stream, new CUstream_st);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return cudaSuccess;
}

// Does one piece of work at each query.
cudaError_t cudaStreamQuery(cudaStream_t stream) {
  const std::lock_guard lock(emulator::mutex);
  auto& queue = (stream == nullptr ? emulator::defaultStream : *stream).queue;
  if (queue.empty()) return cudaSuccess;
  const cudaError_t error = queue.front()();
  queue.erase(queue.begin());
  return error == cudaSuccess ? cudaErrorNotReady : error;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  cudaError_t state = cudaErrorNotReady;
  while (state == cudaErrorNotReady) state = cudaStreamQuery(stream);
  return state;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return emulator::enqueue(stream, [=] {
    if (!emulator::isDeviceRange(kind == cudaMemcpyHostToDevice ? to : from, bytes)) {
      return cudaErrorInvalidValue;
    }
    std::memcpy(to, from, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
  const std::lock_guard lock(emulator::mutex);
  const bool onDevice = emulator::isDeviceRange(address, 1);
  return answer(attributes, {onDevice ? cudaMemoryTypeDevice : cudaMemoryTypeUnregistered, 0});
}
