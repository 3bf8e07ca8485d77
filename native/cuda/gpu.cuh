// One GPU as the host sees it: its memory budget, and lanes that take turns, so that the host's
// copies, the transfers and the kernels overlap.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "driver.cuh"
#include "runtime/context.h"
#include "team.cuh"

namespace barrow {

// Host memory that a running kernel can reach.
struct Signals {
  int cancel;
  float progress;
};

// Inputs and outputs have the same offsets in `host`, which is pinned, and in `device`.
struct Lane {
  cudaStream_t stream = nullptr;
  char* host = nullptr;
  char* device = nullptr;
  size_t hostBytes = 0;
  size_t deviceBytes = 0;
  // Takes the outputs of the work under way, if there is any.
  std::function<void()> collect;

  template <class T>
  T* onDevice(T* pinned) const {
    return reinterpret_cast<T*>(device + (reinterpret_cast<char*>(pinned) - host));
  }

  template <class T>
  T* onHost(T* address) const {
    return reinterpret_cast<T*>(host + (reinterpret_cast<char*>(address) - device));
  }

  void send(size_t begin, size_t end) const {
    require(
        cudaMemcpyAsync(device + begin, host + begin, end - begin, cudaMemcpyHostToDevice, stream),
        "a transfer");
  }

  void fetch(size_t begin, size_t end) const {
    require(
        cudaMemcpyAsync(host + begin, device + begin, end - begin, cudaMemcpyDeviceToHost, stream),
        "a transfer");
  }
};

class Gpu {
 public:
  static constexpr int kLanes = 3;

  Gpu(int ordinal, cudaStream_t stream, size_t budget);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  const char* name() const { return properties_.name; }
  size_t budget() const { return budget_; }
  int multiprocessors() const { return properties_.multiProcessorCount; }
  size_t mostSharedBytes() const { return properties_.sharedMemPerBlockOptin; }
  // How many times slower arithmetic is in doubles.
  int doubleSlowness() const { return doubleSlowness_; }
  // A GPU that drives a display kills a kernel after some seconds, with the process's CUDA state.
  bool hasWatchdog() const { return hasWatchdog_ != 0; }
  cudaStream_t stream() const { return stream_; }
  Signals* signals() const { return const_cast<Signals*>(signals_); }

  // Kernels on one stream run in order, so each stream has one scratch for its grids.
  GridScratch* gridScratchOn(cudaStream_t stream) const;

  // One call's hold on the GPU. When it ends, nothing is running on the lanes.
  class Turn {
   public:
    // `control` is the address of the caller's control integers, or 0.
    Turn(Gpu& gpu, int64_t control);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    Gpu& gpu() const { return gpu_; }
    // The host's threads, and the line to the caller.
    const Context& context() const { return context_; }

    // What the lanes may use together.
    size_t room() const { return gpu_.budget_ - gpu_.uploadedBytes_ - gpu_.stackBytes_; }
    void requireRoom(size_t bytes) const;

    // Waits for the next lane, and gives it buffers of these sizes.
    Lane& nextLane(size_t hostBytes, size_t deviceBytes);
    // Waits for what the lane's stream holds, and throws if the call is cancelled meanwhile.
    void await(const Lane& lane) const;
    void finishAll();

    // Whether this GPU's kernels can use the address in place.
    bool isOnDevice(const void* address) const;
    void requireOnDevice(const void* address, const char* what) const;

    void* upload(const void* bytes, size_t count);
    void free(void* address);

    // The progress that a kernel signals is reported while this is set.
    bool reportsProgress = false;

   private:
    void finish(Lane& lane);
    // Takes the lanes' GPU memory until so many bytes are free.
    void makeRoom(size_t bytes);

    Gpu& gpu_;
    Context context_;
    std::unique_lock<std::timed_mutex> lock_;
    GpuChoice choice_;
    int turns_ = 0;
  };

  // A kernel whose stack passes the driver's allowance makes it set more aside, for every thread
  // that the GPU can hold. This charges that to the budget before anything else can take it.
  template <class Argument>
  void budgetStackOf(void (*kernel)(Argument)) {
    cudaFuncAttributes attributes{};
    require(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    budgetStack(attributes.localSizeBytes);
  }

 private:
  void open();
  void release();
  void budgetStack(size_t bytesEach);

  struct CloseCpu {
    void operator()(void* cpu) const { closeCpu(addressOf(cpu)); }
  };

  int ordinal_;
  cudaStream_t stream_;
  size_t budget_;
  cudaDeviceProp properties_{};
  int doubleSlowness_ = 0;
  int hasWatchdog_ = 0;
  std::unique_ptr<void, CloseCpu> cpu_;
  std::timed_mutex mutex_;
  std::array<Lane, kLanes> lanes_;
  cudaEvent_t ready_ = nullptr;
  GridScratch* gridScratch_ = nullptr;
  volatile Signals* signals_ = nullptr;
  std::map<void*, size_t> uploads_;
  size_t uploadedBytes_ = 0;
  size_t stackAllowance_ = 0;
  size_t stackBytes_ = 0;
};

}  // namespace barrow
