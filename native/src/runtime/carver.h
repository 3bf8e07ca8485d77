// Hands out aligned arrays from one piece of memory. Without memory it only adds up their sizes.
#pragma once

#include <cstddef>

#include "runtime/shared.h"

namespace barrow {

class Carver {
 public:
  static constexpr size_t kAlignment = 128;

  BARROW_SHARED explicit Carver(void* memory) : memory_(static_cast<char*>(memory)) {}

  template <class T>
  BARROW_SHARED void take(T*& array, size_t count) {
    array = memory_ == nullptr ? nullptr : reinterpret_cast<T*>(memory_ + bytes_);
    bytes_ += roundUp(count * sizeof(T), kAlignment);
  }

  BARROW_SHARED size_t bytes() const { return bytes_; }

 private:
  char* memory_;
  size_t bytes_ = 0;
};

}  // namespace barrow
