// The sinks for which the dummy source may bid. It has a link to each, and cannot search them all.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "exact/heap.h"

namespace barrow {

// A heap holds the cheapest offers by their last known values, which only rise. When it runs out, a
// pass over all offers fills it again. Each method takes valueOf(offer).
class Offers {
 public:
  struct Best {
    // -1 if every offer is taken.
    int offer;
    double value;
    // At most a step above the value of any other offer.
    double next;
  };

  // Values within a step of each other count as equal.
  void reset(int count, double step) {
    states_.assign(count, kWaiting);
    heap_.clear();
    limit_ = -HUGE_VAL;
    step_ = step;
  }

  // The offer is out until it is restored.
  template <class ValueOf>
  Best take(const ValueOf& valueOf) {
    for (;;) {
      if (heap_.empty()) fill(valueOf);
      if (heap_.empty()) return {-1, HUGE_VAL, HUGE_VAL};
      const Entry top = heap_.front();
      const double value = valueOf(top.offer);
      if (value > top.key && value <= limit_) {
        replaceTop(heap_.data(), std::ssize(heap_), Entry{value, top.offer});
        continue;
      }
      replaceTop(heap_.data(), std::ssize(heap_) - 1, heap_.back());
      heap_.pop_back();
      states_[top.offer] = value > limit_ ? kWaiting : kTaken;
      if (value <= limit_) return {top.offer, value, heap_.empty() ? value : heap_.front().key};
    }
  }

  void restore(int offer, double value) {
    if (states_[offer] != kTaken) return;
    states_[offer] = value > limit_ ? kWaiting : kInHeap;
    if (value > limit_) return;
    heap_.emplace_back();
    addToHeap(heap_.data(), std::ssize(heap_) - 1, Entry{value, offer});
  }

 private:
  enum State : uint8_t { kWaiting, kInHeap, kTaken };

  struct Entry {
    double key;
    int offer;
  };

  template <class ValueOf>
  void fill(const ValueOf& valueOf) {
    constexpr int kSampleStride = 61;
    constexpr int kOffersPerEntry = 16;
    const auto count = static_cast<int>(states_.size());
    double least = HUGE_VAL;
    std::vector<double> sample;
    for (int offer = 0; offer < count; ++offer) {
      least = std::min(least, states_[offer] == kTaken ? HUGE_VAL : valueOf(offer));
    }
    for (int offer = 0; offer < count; offer += kSampleStride) {
      if (states_[offer] != kTaken) sample.push_back(valueOf(offer));
    }
    limit_ = least + step_;
    if (!sample.empty()) {
      const auto quantile = sample.begin() + std::ssize(sample) / kOffersPerEntry;
      std::ranges::nth_element(sample, quantile);
      limit_ = std::max(limit_, *quantile);
    }
    for (int offer = 0; offer < count; ++offer) {
      const double value = valueOf(offer);
      if (value > limit_ || states_[offer] == kTaken) continue;
      states_[offer] = kInHeap;
      // Equal keys spare the heap its sifting.
      heap_.push_back({std::max(value, least + step_), offer});
    }
    makeHeap(heap_.data(), std::ssize(heap_));
  }

  std::vector<State> states_;
  std::vector<Entry> heap_;
  double limit_ = 0;
  double step_ = 0;
};

}  // namespace barrow
