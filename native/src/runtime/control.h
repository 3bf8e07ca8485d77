// A running call's line to its caller.
#pragma once

#include "runtime/error.h"
#include "runtime/shared.h"

namespace barrow {

class Control {
 public:
  explicit Control(int64_t address) : fields_(pointerAt<int64_t>(address)) {}

  bool isCancelled() const {
    return fields_ != nullptr && __atomic_load_n(fields_ + kControlCancel, __ATOMIC_RELAXED) != 0;
  }

  void checkCancelled() const {
    if (isCancelled()) fail(kCancelled, "the call was cancelled");
  }

  void reportProgress(double fraction) const {
    if (fields_ == nullptr || span_ == 0) return;
    const double overall = (begin_ + fraction * span_) * static_cast<int>(kProgressComplete);
    __atomic_store_n(fields_ + kControlProgress, static_cast<int64_t>(overall), __ATOMIC_RELAXED);
  }

 protected:
  void narrowProgress(double begin, double end) {
    begin_ += begin * span_;
    span_ *= end - begin;
  }

 private:
  int64_t* fields_;
  double begin_ = 0;
  double span_ = 1;
};

}  // namespace barrow
