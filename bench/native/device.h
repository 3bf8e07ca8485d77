// The device of a workload: device=cpu, or device=cuda in a build with nvcc.
#pragma once

#include <array>
#include <thread>

#include "barrow/critic.h"
#include "barrow/cuda.h"
#include "barrow/sinkhorn.h"
#include "options.h"

namespace barrow::bench {

#ifdef BARROW_CUDA
constexpr bool kHasCuda = true;
#else
constexpr bool kHasCuda = false;
#endif

class Device {
 public:
  explicit Device(const Options& options) {
    const int threads = options.whole("threads");
    cpu_ = openCpu(threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency()),
                   int64_t{16} << 30);
    if (options.text("device") == "cpu") return;
    if constexpr (kHasCuda) {
      int64_t budget = 0;
      std::array<char, kMessageBytes> name{};
      check(openCuda(0, 0, 0, &gpu_, &budget, name.data(), message_.data()));
      solveSinkhorn = solveSinkhornCuda;
      reduceCritic = reduceCriticCuda;
    } else {
      throw std::invalid_argument("this harness has no CUDA; bin/pack-gpu builds one that does");
    }
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() {
    closeCpu(cpu_);
    if constexpr (kHasCuda) closeCuda(gpu_);
  }

  int64_t handle() const { return gpu_ != 0 ? gpu_ : cpu_; }

  int64_t cpu() const {
    if (gpu_ != 0) throw std::invalid_argument("this method needs device=cpu");
    return cpu_;
  }

  int64_t upload(const int64_t* sample) {
    if (gpu_ == 0) throw std::invalid_argument("resident=1 needs device=cuda");
    int64_t address = 0;
    if constexpr (kHasCuda) check(uploadCuda(gpu_, sample, &address, message_.data()));
    return address;
  }

  void wait() {
    if constexpr (kHasCuda) {
      if (gpu_ != 0) check(synchroniseCuda(gpu_, message_.data()));
    }
  }

  decltype(barrow::solveSinkhorn)* solveSinkhorn = barrow::solveSinkhorn;
  decltype(barrow::reduceCritic)* reduceCritic = barrow::reduceCritic;

 private:
  void check(int status) const {
    if (status != kOk) throw std::runtime_error(message_.data());
  }

  int64_t cpu_ = 0;
  int64_t gpu_ = 0;
  std::array<char, kMessageBytes> message_{};
};

}  // namespace barrow::bench
