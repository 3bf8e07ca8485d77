#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "barrow/cuda.h"
#include "gpu.cuh"

namespace barrow {

void require(cudaError_t error, const char* action) {
  if (error == cudaSuccess) return;
  // Otherwise a later, unrelated call would report it too.
  cudaGetLastError();
  fail(error == cudaErrorMemoryAllocation ? kOutOfMemory : kDeviceFailure, "CUDA failed in ",
       action, ": ", cudaGetErrorString(error));
}

Gpu::Gpu(int ordinal, cudaStream_t stream, size_t budget)
    : ordinal_(ordinal), stream_(stream), budget_(budget) {
  int count = 0;
  require(cudaGetDeviceCount(&count), "looking for a GPU");
  if (ordinal < 0 || ordinal >= count) {
    fail(kDeviceFailure, "there is no GPU number ", ordinal, ": CUDA found ", count);
  }
  require(cudaGetDeviceProperties(&properties_, ordinal), "describing the GPU");
  if (properties_.major < 8) {
    fail(kDeviceFailure, name(), " has compute capability ", properties_.major, ".",
         properties_.minor, ", and Barrow needs 8.0");
  }
  try {
    open();
  } catch (const Error&) {
    release();
    throw;
  }
}

void Gpu::open() {
  const Control none(0);
  const Turn turn(*this, none);
  size_t available = 0;
  size_t total = 0;
  require(cudaMemGetInfo(&available, &total), "measuring its memory");
  if (budget_ == 0) budget_ = available / 5 * 4;
  for (Lane& lane : lanes_) {
    require(cudaStreamCreateWithFlags(&lane.stream, cudaStreamNonBlocking), "making a stream");
  }
  require(cudaEventCreateWithFlags(&ready_, cudaEventDisableTiming), "making an event");
  require(cudaMalloc(&gridScratch_, 3 * sizeof(GridScratch)), "allocating GPU memory");
  Signals* signals = nullptr;
  require(cudaHostAlloc(&signals, sizeof(Signals), cudaHostAllocMapped), "pinning host memory");
  *signals = {};
  signals_ = signals;
  require(cudaHostGetDevicePointer(&deviceSignals_, signals, 0), "mapping host memory");
}

Gpu::~Gpu() { release(); }

// cudaFree waits for any kernel that the caller's stream still holds.
void Gpu::release() {
  cudaFree(gridScratch_);
  for (Lane& lane : lanes_) {
    releaseBuffers(lane);
    if (lane.stream != nullptr) cudaStreamDestroy(lane.stream);
  }
  for (const auto& upload : uploads_) cudaFree(upload.first);
  if (ready_ != nullptr) cudaEventDestroy(ready_);
  if (signals_ != nullptr) cudaFreeHost(const_cast<Signals*>(signals_));
}

void Gpu::releaseBuffers(Lane& lane) {
  if (lane.host != nullptr) cudaFreeHost(std::exchange(lane.host, nullptr));
  if (lane.device != nullptr) cudaFree(std::exchange(lane.device, nullptr));
  lane.hostBytes = lane.deviceBytes = 0;
}

Gpu::Turn::Turn(Gpu& gpu, const Control& control) : gpu_(gpu), control_(control) {
  std::unique_lock lock(gpu.mutex_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(20))) control.checkCancelled();
  require(cudaGetDevice(&previousOrdinal_), "choosing the GPU");
  require(cudaSetDevice(gpu.ordinal_), "choosing the GPU");
  lock.release();
}

Gpu::Turn::~Turn() {
  if (gpu_.lanes_[0].collect || gpu_.lanes_[1].collect) {
    gpu_.signals_->cancel = 1;
    for (Lane& lane : gpu_.lanes_) {
      cudaStreamSynchronize(lane.stream);
      lane.collect = nullptr;
    }
    gpu_.signals_->cancel = 0;
  }
  // Choosing a GPU that the caller never used would make a context on it.
  if (previousOrdinal_ != 0) cudaSetDevice(previousOrdinal_);
  gpu_.mutex_.unlock();
}

void Gpu::Turn::requireRoom(size_t bytes) const {
  if (bytes <= room()) return;
  fail(kOutOfMemory, "the problem needs ", bytes,
       " bytes of GPU memory, and the device's budget has ", room(), " left");
}

Lane& Gpu::Turn::nextLane(size_t hostBytes, size_t deviceBytes) {
  requireRoom(deviceBytes);
  if (turns_ == 0) require(cudaEventRecord(gpu_.ready_, gpu_.stream_), "using the caller's stream");
  Lane& lane = gpu_.lanes_[turns_ % 2];
  Lane& other = gpu_.lanes_[++turns_ % 2];
  finish(lane);
  if (hostBytes > lane.hostBytes || deviceBytes > lane.deviceBytes) {
    releaseBuffers(lane);
    if (deviceBytes + other.deviceBytes > room()) {
      finish(other);
      releaseBuffers(other);
    }
    require(cudaHostAlloc(&lane.host, hostBytes, cudaHostAllocDefault), "pinning host memory");
    require(cudaMalloc(&lane.device, deviceBytes), "allocating GPU memory");
    lane.hostBytes = hostBytes;
    lane.deviceBytes = deviceBytes;
  }
  require(cudaStreamWaitEvent(lane.stream, gpu_.ready_, 0), "using the caller's stream");
  // From here on, leaving the turn early has to wait for this lane.
  lane.collect = [] {};
  return lane;
}

// Short work is awaited by spinning, since a sleep lasts longer than a small kernel.
void Gpu::Turn::finish(Lane& lane) {
  if (!lane.collect) return;
  const auto sleepsFrom = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
  cudaError_t state = cudaSuccess;
  while ((state = cudaStreamQuery(lane.stream)) == cudaErrorNotReady) {
    control_.checkCancelled();
    if (reportsProgress) control_.reportProgress(gpu_.signals_->progress);
    if (std::chrono::steady_clock::now() > sleepsFrom) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
  require(state, "a kernel or a transfer");
  gpu_.signals_->progress = 0;
  std::exchange(lane.collect, nullptr)();
}

void Gpu::Turn::finishAll() {
  finish(gpu_.lanes_[turns_ % 2]);
  finish(gpu_.lanes_[(turns_ + 1) % 2]);
}

bool Gpu::Turn::isOnDevice(const void* address) const {
  cudaPointerAttributes attributes{};
  require(cudaPointerGetAttributes(&attributes, address), "looking up a pointer");
  if (attributes.type == cudaMemoryTypeDevice && attributes.device != gpu_.ordinal_) {
    fail(kInvalidInput, "a pointer is into GPU ", attributes.device, ", not GPU ", gpu_.ordinal_);
  }
  return attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged;
}

void Gpu::Turn::requireOnDevice(const void* address, const char* what) const {
  if (!isOnDevice(address)) fail(kInvalidInput, "the pointer to ", what, " is not GPU memory");
}

void* Gpu::Turn::upload(const void* bytes, size_t count) {
  requireRoom(count);
  for (Lane& lane : gpu_.lanes_) {
    if (count + gpu_.lanes_[0].deviceBytes + gpu_.lanes_[1].deviceBytes > room())
      releaseBuffers(lane);
  }
  char* address = nullptr;
  require(cudaMalloc(&address, count), "allocating GPU memory");
  gpu_.uploads_[address] = count;
  gpu_.uploadedBytes_ += count;
  cudaStream_t stream = gpu_.lanes_[0].stream;
  require(cudaMemcpyAsync(address, bytes, count, cudaMemcpyHostToDevice, stream), "a transfer");
  require(cudaStreamSynchronize(stream), "a transfer");
  return address;
}

void Gpu::Turn::free(void* address) {
  gpu_.uploadedBytes_ -= gpu_.uploads_.at(address);
  gpu_.uploads_.erase(address);
  cudaFree(address);
}

int openCuda(int ordinal, int64_t stream, int64_t memoryBytes, int64_t* handle, int64_t* budget,
             char* name, char* message) {
  return guarded(message, [&] {
    auto* gpu = new Gpu(ordinal, pointerAt<CUstream_st>(stream), memoryBytes);
    *handle = reinterpret_cast<int64_t>(gpu);
    *budget = static_cast<int64_t>(gpu->budget());
    std::snprintf(name, kMessageBytes, "%s", gpu->name());
  });
}

void closeCuda(int64_t cuda) { delete pointerAt<Gpu>(cuda); }

int uploadCuda(int64_t cuda, const int64_t* sample, int64_t* address, char* message) {
  return guarded(message, [&] {
    const Control none(0);
    const Sample given = Sample::at(sample);
    Gpu::Turn turn(*pointerAt<Gpu>(cuda), none);
    *address = reinterpret_cast<int64_t>(turn.upload(given.points, given.pointBytes()));
  });
}

void freeCuda(int64_t cuda, int64_t address) {
  std::array<char, kMessageBytes> ignored{};
  guarded(ignored.data(), [&] {
    const Control none(0);
    Gpu::Turn(*pointerAt<Gpu>(cuda), none).free(pointerAt<void>(address));
  });
}

int synchroniseCuda(int64_t cuda, char* message) {
  return guarded(message, [&] {
    const Control none(0);
    const Gpu::Turn turn(*pointerAt<Gpu>(cuda), none);
    require(cudaStreamSynchronize(turn.gpu().stream()), "the caller's stream");
  });
}

}  // namespace barrow
