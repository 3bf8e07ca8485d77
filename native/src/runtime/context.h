// What a running call may use: threads, memory, and a line to its caller.
#pragma once

#include <cstdint>
#include <functional>

#include "runtime/error.h"
#include "runtime/memory.h"

namespace barrow {

struct Cpu;

template <class T>
T* pointerAt(int64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

class Context {
 public:
  Context(int64_t cpu, int64_t control)
      : cpu_(pointerAt<Cpu>(cpu)), control_(pointerAt<int64_t>(control)) {}

  MemoryBudget& budget() const;
  int threads() const;

  void checkCancelled() const {
    if (control_ != nullptr && __atomic_load_n(control_ + kControlCancel, __ATOMIC_RELAXED) != 0) {
      fail(kCancelled, "the call was cancelled");
    }
  }

  void reportProgress(double fraction) const;

  // A context for one step, whose progress from 0 to 1 is this one's from `begin` to `end`.
  Context step(double begin, double end) const;

  // Calls body(begin, end) on ranges that cover [0, count). `nanosEach` is a rough cost of one
  // item: it decides whether waking other threads pays, and never changes a result.
  void parallelFor(int64_t count, double nanosEach,
                   const std::function<void(int64_t, int64_t)>& body) const;

  // Calls body(context, problem) for each problem. One that throws gets its own status and message.
  void forEachProblem(int count, int* statuses, char* messages,
                      const std::function<void(const Context&, int)>& body) const;

 private:
  Cpu* cpu_;
  int64_t* control_;
  double progressBegin_ = 0;
  double progressSpan_ = 1;
};

}  // namespace barrow
