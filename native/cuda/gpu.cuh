// One GPU as the host sees it: its memory budget, and two lanes that take turns, so that one's
// transfers overlap the other's work.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "runtime/control.h"
#include "team.cuh"

namespace barrow {

// Throws unless a call to the CUDA runtime succeeded.
void require(cudaError_t error, const char* action);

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
  Gpu(int ordinal, cudaStream_t stream, size_t budget);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  const char* name() const { return properties_.name; }
  size_t budget() const { return budget_; }
  int multiprocessors() const { return properties_.multiProcessorCount; }
  size_t mostSharedBytes() const { return properties_.sharedMemPerBlockOptin; }
  cudaStream_t stream() const { return stream_; }

  // One call's hold on the GPU. When it ends, nothing is running on the lanes.
  class Turn {
   public:
    Turn(Gpu& gpu, const Control& control);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    Gpu& gpu() const { return gpu_; }

    // What the lanes may use together.
    size_t room() const { return gpu_.budget_ - gpu_.uploadedBytes_; }
    void requireRoom(size_t bytes) const;

    // Waits for the next lane, and gives it buffers of these sizes.
    Lane& nextLane(size_t hostBytes, size_t deviceBytes);
    void finishAll();

    // Whether this GPU's kernels can use the address in place.
    bool isOnDevice(const void* address) const;
    void requireOnDevice(const void* address, const char* what) const;

    void* upload(const void* bytes, size_t count);
    void free(void* address);

    // A grid's progress is reported while this is set.
    bool reportsProgress = false;

   private:
    void finish(Lane& lane);

    Gpu& gpu_;
    const Control& control_;
    int previousOrdinal_ = 0;
    int turns_ = 0;
  };

  // The most blocks of a kernel that can run at once.
  template <class Argument>
  int residentBlocks(void (*kernel)(Argument), size_t sharedBytes) const {
    require(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 static_cast<int>(mostSharedBytes())),
            "loading a kernel");
    int each = 0;
    require(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, kThreads, sharedBytes),
            "sizing a launch");
    if (each == 0) fail(kDeviceFailure, name(), " has too little shared memory");
    return lesser(each * multiprocessors(), kMostGridBlocks);
  }

  // Kernels on one stream run in order, so each stream has one scratch for its grids.
  TeamLaunch teamsOn(cudaStream_t stream, bool isGrid) const {
    const int place = stream == lanes_[0].stream ? 0 : stream == lanes_[1].stream ? 1 : 2;
    return {isGrid ? gridScratch_ + place : nullptr, deviceSignals_};
  }

 private:
  void open();
  void release();
  static void releaseBuffers(Lane& lane);

  int ordinal_;
  cudaStream_t stream_;
  size_t budget_;
  cudaDeviceProp properties_{};
  std::timed_mutex mutex_;
  Lane lanes_[2];
  cudaEvent_t ready_ = nullptr;
  GridScratch* gridScratch_ = nullptr;
  volatile Signals* signals_ = nullptr;
  Signals* deviceSignals_ = nullptr;
  std::map<void*, size_t> uploads_;
  size_t uploadedBytes_ = 0;
};

}  // namespace barrow
