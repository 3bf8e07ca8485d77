// What a running call may use: threads, memory, and a line to its caller.
#pragma once

#include <cstdint>
#include <functional>

#include "runtime/control.h"
#include "runtime/memory.h"

namespace barrow {

struct Cpu;

class Context : public Control {
 public:
  Context(int64_t cpu, int64_t control) : Control(control), cpu_(pointerAt<Cpu>(cpu)) {}

  MemoryBudget& budget() const;
  int threads() const;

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
};

}  // namespace barrow
