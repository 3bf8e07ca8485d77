#include <chrono>
#include <limits>
#include <thread>
#include <utility>

#include "barrow/cuda.h"
#include "block_solver.cuh"
#include "gpu.cuh"

namespace barrow {
namespace {

// So many threads already copy as fast as memory allows.
constexpr int kMostHostThreads = 16;

// cudaStreamPerThread is another stream on each thread, and long calls run on a thread of Barrow's.
// The legacy stream waits for every thread's default stream, and they wait for it.
cudaStream_t sameOnEveryThread(cudaStream_t stream) {
  return stream == cudaStreamPerThread ? cudaStreamLegacy : stream;
}

std::unique_lock<std::timed_mutex> lockUnlessCancelled(std::timed_mutex& mutex,
                                                       const Control& control) {
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(20))) control.checkCancelled();
  return lock;
}

void freeHostBuffer(Lane& lane) {
  if (lane.host != nullptr) cudaFreeHost(std::exchange(lane.host, nullptr));
  lane.hostBytes = 0;
}

void freeDeviceBuffer(Lane& lane) {
  if (lane.device != nullptr) cudaFree(std::exchange(lane.device, nullptr));
  lane.deviceBytes = 0;
}

}  // namespace

Gpu::Gpu(int ordinal, cudaStream_t stream, size_t budget)
    : ordinal_(ordinal), stream_(sameOnEveryThread(stream)), budget_(budget) {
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
  require(cudaDeviceGetAttribute(&doubleSlowness_, cudaDevAttrSingleToDoublePrecisionPerfRatio,
                                 ordinal),
          "describing the GPU");
  require(cudaDeviceGetAttribute(&hasWatchdog_, cudaDevAttrKernelExecTimeout, ordinal),
          "describing the GPU");
  // The budget is for the GPU's memory. The host holds only vectors and what is on its way.
  cpu_.reset(pointerAt<void>(openCpu(kMostHostThreads, std::numeric_limits<int64_t>::max() / 2)));
  if (!cpu_) throw std::bad_alloc();
  const GpuChoice choice(ordinal);
  try {
    open();
  } catch (const Error&) {
    release();
    throw;
  }
}

void Gpu::open() {
  size_t available = 0;
  size_t total = 0;
  require(cudaMemGetInfo(&available, &total), "measuring its memory");
  if (budget_ == 0) budget_ = available / 5 * 4;
  require(cudaDeviceGetLimit(&stackAllowance_, cudaLimitStackSize), "measuring its memory");
  prepareBlockSolver(*this);
  for (Lane& lane : lanes_) {
    require(cudaStreamCreateWithFlags(&lane.stream, cudaStreamNonBlocking), "making a stream");
  }
  require(cudaEventCreateWithFlags(&ready_, cudaEventDisableTiming), "making an event");
  require(cudaMalloc(&gridScratch_, (kLanes + 1) * sizeof(GridScratch)), "allocating GPU memory");
  // With unified addressing, which every supported GPU has, kernels reach pinned memory in place.
  Signals* signals = nullptr;
  require(cudaHostAlloc(&signals, sizeof(Signals), cudaHostAllocMapped), "pinning host memory");
  *signals = {};
  signals_ = signals;
}

void Gpu::budgetStack(size_t bytesEach) {
  const size_t threads = size_t{1} * properties_.maxThreadsPerMultiProcessor * multiprocessors();
  stackBytes_ = greater(stackBytes_, threads * (bytesEach - lesser(bytesEach, stackAllowance_)));
  if (stackBytes_ <= budget_) return;
  fail(kOutOfMemory, "the kernels' stacks need ", stackBytes_,
       " bytes of GPU memory, and the device's budget is ", budget_);
}

Gpu::~Gpu() {
  // If the GPU can no longer be chosen, its context has gone, and all that it held.
  std::array<char, kMessageBytes> ignored{};
  guarded(ignored.data(), [&] {
    const GpuChoice choice(ordinal_);
    release();
  });
}

// cudaFree waits for any kernel that the caller's stream still holds.
void Gpu::release() {
  cudaFree(gridScratch_);
  for (Lane& lane : lanes_) {
    freeHostBuffer(lane);
    freeDeviceBuffer(lane);
    if (lane.stream != nullptr) cudaStreamDestroy(lane.stream);
  }
  for (const auto& upload : uploads_) cudaFree(upload.first);
  if (ready_ != nullptr) cudaEventDestroy(ready_);
  if (signals_ != nullptr) cudaFreeHost(signals());
}

GridScratch* Gpu::gridScratchOn(cudaStream_t stream) const {
  int place = 0;
  while (place < kLanes && lanes_[place].stream != stream) ++place;
  return gridScratch_ + place;
}

Gpu::Turn::Turn(Gpu& gpu, int64_t control)
    : gpu_(gpu),
      context_(addressOf(gpu.cpu_.get()), control),
      lock_(lockUnlessCancelled(gpu.mutex_, context_)),
      choice_(gpu.ordinal_) {}

Gpu::Turn::~Turn() {
  for (Lane& lane : gpu_.lanes_) {
    if (!lane.collect) continue;
    gpu_.signals_->cancel = 1;
    cudaStreamSynchronize(lane.stream);
    lane.collect = nullptr;
  }
  gpu_.signals_->cancel = 0;
}

void Gpu::Turn::requireRoom(size_t bytes) const {
  if (bytes <= room()) return;
  fail(kOutOfMemory, "the problem needs ", bytes,
       " bytes of GPU memory, and the device's budget has ", room(), " left");
}

void Gpu::Turn::makeRoom(size_t bytes) {
  requireRoom(bytes);
  size_t held = 0;
  for (const Lane& lane : gpu_.lanes_) held += lane.deviceBytes;
  for (int age = 0; held + bytes > room(); ++age) {
    Lane& lane = gpu_.lanes_[(turns_ + age) % kLanes];
    finish(lane);
    held -= lane.deviceBytes;
    freeDeviceBuffer(lane);
  }
}

Lane& Gpu::Turn::nextLane(size_t hostBytes, size_t deviceBytes) {
  if (turns_ == 0) require(cudaEventRecord(gpu_.ready_, gpu_.stream_), "using the caller's stream");
  Lane& lane = gpu_.lanes_[turns_++ % kLanes];
  finish(lane);
  if (hostBytes > lane.hostBytes) {
    freeHostBuffer(lane);
    require(cudaHostAlloc(&lane.host, hostBytes, cudaHostAllocMapped), "pinning host memory");
    lane.hostBytes = hostBytes;
  }
  if (deviceBytes > lane.deviceBytes) {
    freeDeviceBuffer(lane);
    makeRoom(deviceBytes);
    require(cudaMalloc(&lane.device, deviceBytes), "allocating GPU memory");
    lane.deviceBytes = deviceBytes;
  }
  require(cudaStreamWaitEvent(lane.stream, gpu_.ready_, 0), "using the caller's stream");
  // From here on, leaving the turn early has to wait for this lane.
  lane.collect = [] {};
  return lane;
}

// Short work is awaited by spinning, since a sleep lasts longer than a small kernel.
void Gpu::Turn::await(const Lane& lane) const {
  const auto sleepsFrom = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
  cudaError_t state = cudaErrorNotReady;
  while (state == cudaErrorNotReady) {
    context_.checkCancelled();
    if (reportsProgress) context_.reportProgress(gpu_.signals_->progress);
    if (std::chrono::steady_clock::now() > sleepsFrom) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    state = cudaStreamQuery(lane.stream);
  }
  require(state, "a kernel or a transfer");
}

void Gpu::Turn::finish(Lane& lane) {
  if (!lane.collect) return;
  await(lane);
  gpu_.signals_->progress = 0;
  std::exchange(lane.collect, nullptr)();
}

void Gpu::Turn::finishAll() {
  for (int age = 0; age < kLanes; ++age) finish(gpu_.lanes_[(turns_ + age) % kLanes]);
  turns_ = 0;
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
  makeRoom(count);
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
    const Sample given = Sample::at(sample);
    Gpu::Turn turn(*pointerAt<Gpu>(cuda), 0);
    *address = reinterpret_cast<int64_t>(turn.upload(given.points, given.pointBytes()));
  });
}

void freeCuda(int64_t cuda, int64_t address) {
  std::array<char, kMessageBytes> ignored{};
  guarded(ignored.data(),
          [&] { Gpu::Turn(*pointerAt<Gpu>(cuda), 0).free(pointerAt<void>(address)); });
}

int synchroniseCuda(int64_t cuda, char* message) {
  return guarded(message, [&] {
    const Gpu::Turn turn(*pointerAt<Gpu>(cuda), 0);
    require(cudaStreamSynchronize(turn.gpu().stream()), "the caller's stream");
  });
}

}  // namespace barrow
