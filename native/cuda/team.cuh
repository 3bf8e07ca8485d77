// The threads that share one problem: a block, or a whole cooperative grid.
#pragma once

#include "critic/reduction.h"
#include "platform.cuh"

namespace barrow {

constexpr int kThreads = 256;
constexpr int kWarp = 32;
constexpr int kWarps = kThreads / kWarp;
constexpr unsigned kAllLanes = 0xffffffffU;
constexpr int kMostGridBlocks = 2048;

// Host memory that a running kernel can reach.
struct Signals {
  int cancel;
  float progress;
};

// Where the blocks of a grid meet.
struct GridScratch {
  double partials[2][kMostGridBlocks];
  int tally[kDigits];
};

struct TeamLaunch {
  // Null if each block is a team of its own.
  GridScratch* grid;
  Signals* signals;
};

// The start of a block's shared memory.
struct alignas(128) BlockScratch {
  double partials[2][kWarps];
  int tally[kDigits];
};

// Merges must be commutative even for NaN: threads whose results differ would part ways for good.
struct Add {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

struct Largest {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return std::fmax(a, b);
  }
};

// Over aligned groups of `width` lanes. Every lane gets the result.
template <int width = kWarp, class T, class Merge>
__device__ T acrossLanes(T value, Merge merge) {
  for (int distance = width / 2; distance > 0; distance /= 2) {
    value = merge(value, __shfl_xor_sync(kAllLanes, value, distance));
  }
  return value;
}

class GpuTeam {
 public:
  __device__ explicit GpuTeam(const TeamLaunch& launch)
      : launch_(launch), scratch_(reinterpret_cast<BlockScratch*>(sharedMemory())) {}

  __device__ bool isGrid() const { return launch_.grid != nullptr; }
  // This team among those of the launch, and this block among those of the team.
  __device__ int index() const { return isGrid() ? 0 : blockIdx.x; }
  __device__ int teams() const { return isGrid() ? 1 : gridDim.x; }
  __device__ int block() const { return isGrid() ? blockIdx.x : 0; }
  __device__ int blocks() const { return isGrid() ? gridDim.x : 1; }
  __device__ int rank() const { return block() * kThreads + threadIdx.x; }
  __device__ int size() const { return blocks() * kThreads; }

  __device__ void sync() const {
    if (isGrid()) {
      syncGrid();
    } else {
      __syncthreads();
    }
  }

  template <class Body>
  __device__ void forEach(int count, const Body& body) const {
    for (int i = rank(); i < count; i += size()) body(i);
    sync();
  }

  template <class Term>
  __device__ double sum(int count, const Term& term) {
    double total = 0;
    for (int i = rank(); i < count; i += size()) total += term(i);
    return combine(total, 0, Add());
  }

  template <class Term>
  __device__ double largest(int count, const Term& term) {
    double most = -HUGE_VAL;
    for (int i = rank(); i < count; i += size()) most = greater<double>(most, term(i));
    return largestOf(most);
  }

  __device__ void exponentiate(double* values, int count) const {
    forEach(count, [&](int i) { values[i] = std::exp(greater(-700.0, lesser(values[i], 700.0))); });
  }

  __device__ void takeLogs(double* values, int count) const {
    forEach(count, [&](int i) { values[i] = std::log(values[i]); });
  }

  // A look at the host takes longer than a small problem's iteration.
  __device__ bool keepsGoing(double progress) {
    if (!isGrid() && ++polls_ % 32 != 0) return true;
    volatile Signals* signals = launch_.signals;
    return largest(1, [&](int) {
             if (isGrid()) signals->progress = static_cast<float>(progress);
             return signals->cancel;
           }) == 0;
  }

  template <class T>
  __device__ Extremes scan(const T* scores, int count, T* gradient, T slope) {
    // Several loads in flight are what it takes to use the memory's bandwidth.
    constexpr int kInFlight = 8;
    Extremes own;
    for (int first = rank(); first < count; first += kInFlight * size()) {
      T loaded[kInFlight];
      BARROW_UNROLL
      for (int k = 0; k < kInFlight; ++k) loaded[k] = scores[lesser(first + k * size(), count - 1)];
      BARROW_UNROLL
      for (int k = 0; k < kInFlight; ++k) {
        const int i = first + k * size();
        if (i >= count) break;
        const double score = loaded[k];
        gradient[i] = slope;
        own.sum += score;
        own.lowAt = score < own.low ? i : own.lowAt;
        own.highAt = score > own.high ? i : own.highAt;
        own.low = lesser(own.low, score);
        own.high = greater(own.high, score);
      }
    }
    Extremes all{combine(own.sum, 0, Add()), -largestOf(-own.low), largestOf(own.high)};
    all.lowAt = static_cast<int>(-largestOf(own.low == all.low ? -own.lowAt : -count));
    all.highAt = static_cast<int>(-largestOf(own.high == all.high ? -own.highAt : -count));
    return all;
  }

  template <class DigitOf>
  __device__ const int* histogram(int count, const DigitOf& digitOf) {
    static_assert(kDigits == kThreads);
    // The last histogram may still be being read.
    sync();
    scratch_->tally[threadIdx.x] = 0;
    if (isGrid() && block() == 0) launch_.grid->tally[threadIdx.x] = 0;
    sync();
    for (int i = rank(); i < count; i += size()) {
      if (const int digit = digitOf(i); digit >= 0) atomicAdd(&scratch_->tally[digit], 1);
    }
    __syncthreads();
    if (!isGrid()) return scratch_->tally;
    atomicAdd(&launch_.grid->tally[threadIdx.x], scratch_->tally[threadIdx.x]);
    sync();
    return launch_.grid->tally;
  }

 private:
  __device__ double largestOf(double value) { return combine(value, -HUGE_VAL, Largest()); }

  // Two sets of partial results take turns, so that one barrier for each level is enough.
  template <class Merge>
  __device__ double combine(double value, double identity, Merge merge) {
    turn_ = 1 - turn_;
    value = acrossLanes(value, merge);
    if (threadIdx.x % kWarp == 0) scratch_->partials[turn_][threadIdx.x / kWarp] = value;
    __syncthreads();
    value = identity;
    for (const double partial : scratch_->partials[turn_]) value = merge(value, partial);
    if (!isGrid()) return value;
    double* partials = launch_.grid->partials[turn_];
    if (threadIdx.x == 0) partials[block()] = value;
    syncGrid();
    value = identity;
    for (int i = threadIdx.x % kWarp; i < blocks(); i += kWarp) value = merge(value, partials[i]);
    return acrossLanes(value, merge);
  }

  TeamLaunch launch_;
  BlockScratch* scratch_;
  int turn_ = 0;
  unsigned polls_ = 0;
};

}  // namespace barrow
