#include "runtime/context.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "runtime/simd.h"

namespace barrow {

struct Cpu {
  Cpu(int threadCount, int64_t memoryBytes)
      : threads(std::clamp(threadCount, 1, tbb::info::default_concurrency())),
        arena(threads),
        budget(memoryBytes) {}

  int threads;
  tbb::task_arena arena;
  MemoryBudget budget;
};

int64_t openCpu(int threads, int64_t memoryBytes) {
  applySimdLimitOnce();
  return addressOf(new (std::nothrow) Cpu(threads, memoryBytes));
}

void closeCpu(int64_t cpu) { delete pointerAt<Cpu>(cpu); }

int64_t addressOf(const void* memory) { return reinterpret_cast<int64_t>(memory); }

MemoryBudget& Context::budget() const { return cpu_->budget; }

int Context::threads() const { return cpu_->threads; }

Context Context::step(double begin, double end) const {
  Context inner = *this;
  inner.narrowProgress(begin, end);
  return inner;
}

void Context::parallelFor(int64_t count, double nanosEach,
                          const std::function<void(int64_t, int64_t)>& body) const {
  constexpr double kNanosPerTask = 20e3;
  constexpr double kNanosWorthSharing = 100e3;
  if (threads() == 1 || count < 2 || static_cast<double>(count) * nanosEach < kNanosWorthSharing) {
    if (count > 0) body(0, count);
    return;
  }
  const auto grain = static_cast<size_t>(std::max(1.0, kNanosPerTask / nanosEach));
  cpu_->arena.execute([&] {
    // Isolation keeps a thread that holds memory from stealing a problem that waits for memory.
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(tbb::blocked_range<int64_t>(0, count, grain),
                        [&](const auto& range) { body(range.begin(), range.end()); });
    });
  });
}

void Context::forEachProblem(int count, int* statuses, char* messages,
                             const std::function<void(const Context&, int)>& body) const {
  constexpr double kNanosPerProblem = 50e3;
  const Context each = count == 1 ? *this : step(0, 0);
  std::atomic<int> finished = 0;

  parallelFor(count, kNanosPerProblem, [&](int64_t begin, int64_t end) {
    for (int64_t problem = begin; problem < end; ++problem) {
      statuses[problem] = guarded(messages + problem * kMessageBytes, [&] {
        checkCancelled();
        body(each, static_cast<int>(problem));
      });
      reportProgress(static_cast<double>(++finished) / count);
    }
  });
}

}  // namespace barrow
