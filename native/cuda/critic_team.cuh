// The Team of a critic's reduction. critic/reduction.h says what it does.
#pragma once

#include <type_traits>

#include "critic/reduction.h"
#include "team.cuh"

namespace barrow {

constexpr int kCriticThreads = kDigits;

// A block's shared memory.
struct CriticScratch {
  BlockScratch team;
  int tally[kDigits];
};

template <class Threads>
class CriticTeam : public GpuTeam<Threads> {
 public:
  using GpuTeam<Threads>::GpuTeam;

  template <class T>
  __device__ Extremes scan(const T* scores, int count, T* gradient, T slope) {
    // Several loads in flight are what it takes to use the memory's bandwidth.
    constexpr int kInFlight = 8;
    const int span = kInFlight * kCriticThreads;
    const int64_t start = this->rank() / kCriticThreads * int64_t{span} + threadIdx.x;
    Extremes own;
    T low = HUGE_VALF;
    T high = -HUGE_VALF;
    const auto add = [&](int i, T score) {
      gradient[i] = slope;
      own.sum += score;
      own.lowAt = score < low ? i : own.lowAt;
      own.highAt = score > high ? i : own.highAt;
      low = lesser(low, score);
      high = greater(high, score);
    };
    for (int64_t first = start; first < count; first += int64_t{kInFlight} * this->size()) {
      if (first + span - kCriticThreads < count) {
        T loaded[kInFlight];
        BARROW_UNROLL
        for (int k = 0; k < kInFlight; ++k) loaded[k] = scores[first + k * kCriticThreads];
        BARROW_UNROLL
        for (int k = 0; k < kInFlight; ++k)
          add(static_cast<int>(first) + k * kCriticThreads, loaded[k]);
      } else {
        for (int64_t i = first; i < count; i += kCriticThreads) add(static_cast<int>(i), scores[i]);
      }
    }
    own.low = low;
    own.high = high;
    return this->combine(own, Extremes(), MergeExtremes());
  }

  template <class DigitOf>
  __device__ const int* histogram(int count, const DigitOf& digitOf) {
    constexpr bool kIsGrid = std::is_same_v<Threads, GridThreads>;
    int* own = reinterpret_cast<CriticScratch*>(sharedMemory())->tally;
    int* all = own;
    if constexpr (kIsGrid) all = this->scratch().tally;
    // The last histogram may still be being read.
    this->sync();
    own[threadIdx.x] = 0;
    if (this->rank() < kDigits) all[threadIdx.x] = 0;
    this->sync();
    for (int i = this->rank(); i < count; i += this->size()) {
      if (const int digit = digitOf(i); digit >= 0) atomicAdd(&own[digit], 1);
    }
    __syncthreads();
    if constexpr (kIsGrid) {
      atomicAdd(&all[threadIdx.x], own[threadIdx.x]);
      this->sync();
    }
    return all;
  }

 private:
  static_assert(sizeof(GridScratch::tally) == sizeof(CriticScratch::tally));

  struct MergeExtremes {
    __device__ Extremes operator()(const Extremes& a, const Extremes& b) const {
      const bool isLower = b.low < a.low || (b.low == a.low && b.lowAt < a.lowAt);
      const bool isHigher = b.high > a.high || (b.high == a.high && b.highAt < a.highAt);
      return {a.sum + b.sum, isLower ? b.low : a.low, isHigher ? b.high : a.high,
              isLower ? b.lowAt : a.lowAt, isHigher ? b.highAt : a.highAt};
    }
  };
};

}  // namespace barrow
