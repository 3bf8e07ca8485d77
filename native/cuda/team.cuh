// The threads that share one problem: a block, or a whole cooperative grid.
#pragma once

#include <cmath>
#include <cstring>

#include "platform.cuh"
#include "runtime/shared.h"

namespace barrow {

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffffU;
constexpr int kMostWarps = 16;
constexpr int kMostGridBlocks = 2048;

__device__ inline int laneIndex() { return static_cast<int>(threadIdx.x % kWarp); }
__device__ inline int warpIndex() { return static_cast<int>(threadIdx.x / kWarp); }
__device__ inline int warpCount() { return static_cast<int>(blockDim.x / kWarp); }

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

// The value of the lane whose index differs from this one's in the bit `distance`.
template <class Value>
__device__ Value fromPartner(Value value, int distance) {
  uint32_t words[sizeof(Value) / sizeof(uint32_t)];
  std::memcpy(words, &value, sizeof value);
  BARROW_UNROLL
  for (uint32_t& word : words) word = __shfl_xor_sync(kAllLanes, word, distance);
  std::memcpy(&value, words, sizeof value);
  return value;
}

// Over aligned groups of `width` lanes. Every lane gets the result.
template <int width = kWarp, class Value, class Merge>
__device__ Value acrossLanes(Value value, Merge merge) {
  BARROW_UNROLL
  for (int distance = width / 2; distance > 0; distance /= 2) {
    value = merge(value, fromPartner(value, distance));
  }
  return value;
}

// Merges each of four values over groups of `width` lanes. The kth quarter of a group gets the kth
// result, which takes far fewer shuffles than giving all four to every lane.
template <int width, class Value, class Merge>
__device__ Value intoQuarters(const Value (&values)[4], Merge merge) {
  const auto halve = [&](Value first, Value second, int distance) {
    const bool isSecond = (laneIndex() & distance) != 0;
    return merge(isSecond ? second : first, fromPartner(isSecond ? first : second, distance));
  };
  const Value even = halve(values[0], values[2], width / 2);
  const Value odd = halve(values[1], values[3], width / 2);
  return acrossLanes<width / 4>(halve(even, odd, width / 4), merge);
}

// Room for any value that a team combines.
struct alignas(16) Partial {
  char bytes[32];

  template <class Value>
  __device__ Value& as() {
    static_assert(sizeof(Value) <= sizeof(Partial));
    return *reinterpret_cast<Value*>(bytes);
  }
};

// The start of a block's shared memory.
struct alignas(128) BlockScratch {
  Partial partials[kMostWarps];
};

// It has no state, so that a solver that refers to it reads nothing from its stack.
struct BlockThreads {
  __device__ static int rank() { return static_cast<int>(threadIdx.x); }
  __device__ static int size() { return static_cast<int>(blockDim.x); }
  __device__ static void sync() { __syncthreads(); }

  template <class Value, class Merge>
  __device__ static Value combine(Value value, Value identity, Merge merge) {
    Partial* partials = reinterpret_cast<BlockScratch*>(sharedMemory())->partials;
    value = acrossLanes(value, merge);
    if (laneIndex() == 0) partials[warpIndex()].as<Value>() = value;
    __syncthreads();
    const int warp = laneIndex() % kMostWarps;
    value = warp < warpCount() ? partials[warp].as<Value>() : identity;
    __syncthreads();
    return acrossLanes<kMostWarps>(value, merge);
  }
};

// Where the blocks of a grid meet.
struct GridScratch {
  Partial partials[2][kMostGridBlocks];
  int tally[256];
};

class GridThreads {
 public:
  __device__ explicit GridThreads(GridScratch* scratch) : scratch_(scratch) {}

  __device__ static int rank() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }
  __device__ static int size() { return static_cast<int>(gridDim.x * blockDim.x); }
  __device__ static void sync() { syncGrid(); }
  __device__ GridScratch& scratch() const { return *scratch_; }

  // Two sets of partial results take turns, so that one barrier of the grid is enough.
  template <class Value, class Merge>
  __device__ Value combine(Value value, Value identity, Merge merge) {
    turn_ = 1 - turn_;
    Partial* partials = scratch_->partials[turn_];
    value = BlockThreads::combine(value, identity, merge);
    if (threadIdx.x == 0) partials[blockIdx.x].as<Value>() = value;
    syncGrid();
    value = identity;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x) {
      value = merge(value, partials[block].as<Value>());
    }
    return BlockThreads::combine(value, identity, merge);
  }

 private:
  GridScratch* scratch_;
  int turn_ = 0;
};

// What Sinkhorn's Team and the critic's have in common. sinkhorn/iteration.h says what each does.
template <class Threads>
class GpuTeam : public Threads {
 public:
  using Threads::Threads;

  template <class Body>
  __device__ void forEach(int count, const Body& body) const {
    for (int i = this->rank(); i < count; i += this->size()) body(i);
    this->sync();
  }

  template <class Term>
  __device__ double sum(int count, const Term& term) {
    double total = 0;
    for (int i = this->rank(); i < count; i += this->size()) total += term(i);
    return this->combine(total, 0.0, Add());
  }

  template <class Term>
  __device__ double largest(int count, const Term& term) {
    double most = -HUGE_VAL;
    for (int i = this->rank(); i < count; i += this->size()) most = greater<double>(most, term(i));
    return this->combine(most, -HUGE_VAL, Largest());
  }
};

}  // namespace barrow
