// The native memory budget, and uninitialised aligned buffers.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "runtime/shared.h"

namespace barrow {

class Context;

struct MemoryBudget {
  explicit MemoryBudget(int64_t bytes) : limit(bytes), available(bytes) {}
  const int64_t limit;
  std::atomic<int64_t> available;
};

// A claim on the budget, made before allocating. Sizes are doubles so that products cannot wrap.
class Reservation {
 public:
  // Fails if `bytes` could never fit, and waits while other calls hold the room.
  Reservation(const Context& context, double bytes);
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { budget_.available += held_; }

  // Neither waits: two calls that each held some memory and waited for more would deadlock.
  bool tryGrow(double bytes);
  void grow(double bytes);

 private:
  MemoryBudget& budget_;
  int64_t held_ = 0;
};

void* allocateAligned(size_t bytes);

template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size) : data_(static_cast<T*>(allocateAligned(size * sizeof(T)))) {}

  T* data() const { return data_.get(); }
  T& operator[](size_t index) const { return data_.get()[index]; }
  explicit operator bool() const { return data_ != nullptr; }

 private:
  struct Free {
    void operator()(T* memory) const { std::free(memory); }
  };
  std::unique_ptr<T, Free> data_;
};

}  // namespace barrow
