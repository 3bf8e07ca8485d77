// Hands out aligned arrays from one piece of memory. Without memory it only adds up their sizes.
#pragma once

#include <cstddef>

#include "runtime/shared.h"

namespace barrow {

class Carver {
 public:
  static constexpr size_t kAlignment = 128;

  BARROW_SHARED static constexpr size_t padded(size_t bytes) { return roundUp(bytes, kAlignment); }

  BARROW_SHARED explicit Carver(void* memory) : memory_(static_cast<char*>(memory)) {}

  template <class T>
  BARROW_SHARED void take(T*& array, size_t count) {
    array = memory_ == nullptr ? nullptr : reinterpret_cast<T*>(memory_ + bytes_);
    bytes_ += padded(count * sizeof(T));
  }

  BARROW_SHARED size_t bytes() const { return bytes_; }

 private:
  char* memory_;
  size_t bytes_ = 0;
};

}  // namespace barrow
