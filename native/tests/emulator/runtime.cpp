// The emulator's contexts, memory and streams.
#include <map>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "emulator/threads.h"
#include "runtime/memory.h"

struct CUstream_st {  // NOLINT(readability-identifier-naming)
  std::vector<std::function<cudaError_t()>> queue;
};

struct CUctx_st {};  // NOLINT(readability-identifier-naming)

namespace barrow::emulator {
namespace {

struct Allocation {
  Buffer<char> memory;
  size_t bytes;
  // -1 for pinned memory.
  int gpu;
};

std::recursive_mutex mutex;
std::map<const char*, Allocation, std::greater<>> allocations;
CUstream_st legacyStream;
CUstream_st perThreadName;
std::map<std::thread::id, CUstream_st> threadStreams;
CUctx_st contexts[Machine::kGpus];
thread_local CUcontext current = nullptr;

// As in CUDA, a thread without a context gets the first GPU's when it needs one.
int useContext() {
  if (current == nullptr) current = contexts;
  ++machine().uses[currentGpu()];
  return currentGpu();
}

CUresult getContext(CUcontext* context) {
  *context = current;
  return CUDA_SUCCESS;
}

CUresult setContext(CUcontext context) {
  current = context;
  return CUDA_SUCCESS;
}

CUstream_st& resolve(cudaStream_t stream) {
  if (stream == cudaStreamPerThread) return threadStreams[std::this_thread::get_id()];
  if (stream != nullptr && stream != cudaStreamLegacy) return *stream;
  // The legacy stream comes after what every thread's default stream holds.
  for (auto& [thread, own] : threadStreams) {
    for (auto& work : std::exchange(own.queue, {})) legacyStream.queue.push_back(std::move(work));
  }
  return legacyStream;
}

// The GPU that holds this range, or -1.
int gpuOf(const void* address, size_t bytes) {
  const auto* begin = static_cast<const char*>(address);
  const auto found = allocations.lower_bound(begin);
  const bool isIn =
      found != allocations.end() && begin + bytes <= found->first + found->second.bytes;
  return isIn ? found->second.gpu : -1;
}

cudaError_t enqueue(cudaStream_t stream, std::function<cudaError_t()> work) {
  const std::lock_guard lock(mutex);
  useContext();
  resolve(stream).queue.push_back(std::move(work));
  return cudaSuccess;
}

}  // namespace

Machine& machine() {
  static Machine only;
  return only;
}

int currentGpu() { return current == nullptr ? -1 : static_cast<int>(current - contexts); }

cudaError_t allocate(void** address, size_t bytes, bool onDevice) {
  const std::lock_guard lock(mutex);
  if (bytes > size_t{1} << 30) return cudaErrorMemoryAllocation;
  Buffer<char> memory(bytes);
  *address = std::memset(memory.data(), 0xff, bytes);
  const int gpu = useContext();
  allocations[static_cast<char*>(*address)] = {std::move(memory), bytes, onDevice ? gpu : -1};
  return cudaSuccess;
}

cudaError_t launch(std::function<void()> kernel, int blocks, int threads, size_t sharedBytes,
                   cudaStream_t stream, bool cooperative) {
  const cudaDeviceProp limits;
  if (blocks < 1 || sharedBytes > limits.sharedMemPerBlockOptin ||
      (cooperative && blocks > limits.multiProcessorCount)) {
    return cudaErrorInvalidValue;
  }
  if (machine().onLaunch) machine().onLaunch();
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

CUstream_st* const cudaStreamLegacy = &emulator::legacyStream;
CUstream_st* const cudaStreamPerThread = &emulator::perThreadName;

cudaError_t cudaSetDevice(int ordinal) {
  const std::lock_guard lock(emulator::mutex);
  emulator::current = emulator::contexts + ordinal;
  emulator::useContext();
  return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** address, unsigned /*version*/,
                                             int /*flags*/, void* /*status*/) {
  const std::string_view wanted = name;
  return answer(address, wanted == "cuCtxGetCurrent" ? reinterpret_cast<void*>(emulator::getContext)
                         : wanted == "cuCtxSetCurrent"
                             ? reinterpret_cast<void*>(emulator::setContext)
                             : nullptr);
}

const char* cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorMemoryAllocation ? "out of memory"
         : error == cudaErrorLaunchFailure  ? "threads deadlocked"
                                            : "invalid argument";
}

cudaError_t cudaFree(void* address) {
  const std::lock_guard lock(emulator::mutex);
  emulator::useContext();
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
  auto& queue = emulator::resolve(stream).queue;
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
    if (emulator::gpuOf(kind == cudaMemcpyHostToDevice ? to : from, bytes) < 0) {
      return cudaErrorInvalidValue;
    }
    std::memcpy(to, from, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
  const std::lock_guard lock(emulator::mutex);
  const int gpu = emulator::gpuOf(address, 1);
  return answer(attributes, {gpu < 0 ? cudaMemoryTypeUnregistered : cudaMemoryTypeDevice, gpu});
}
