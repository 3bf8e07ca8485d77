// Copies between the caller's memory and pinned memory. One thread alone is slower than the bus.
#pragma once

#include <cstring>
#include <vector>

#include "runtime/context.h"

namespace barrow {

class HostCopies {
 public:
  void add(void* to, const void* from, size_t bytes) {
    constexpr size_t kPieceBytes = 128 << 10;
    for (size_t done = 0; done < bytes; done += kPieceBytes) {
      pieces_.push_back({static_cast<char*>(to) + done, static_cast<const char*>(from) + done,
                         lesser(kPieceBytes, bytes - done)});
    }
    bytes_ += static_cast<double>(bytes);
  }

  void run(const Context& context) const {
    constexpr double kBytesPerNano = 8;
    const double nanosEach = bytes_ / kBytesPerNano / static_cast<double>(pieces_.size() + 1);
    context.parallelFor(std::ssize(pieces_), nanosEach, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        std::memcpy(pieces_[i].to, pieces_[i].from, pieces_[i].bytes);
      }
    });
  }

 private:
  struct Piece {
    char* to;
    const char* from;
    size_t bytes;
  };

  std::vector<Piece> pieces_;
  double bytes_ = 0;
};

}  // namespace barrow
