#include "runtime/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "runtime/context.h"
#include "runtime/error.h"

namespace barrow {
namespace {

[[noreturn]] void refuse(double bytes, const MemoryBudget& budget) {
  constexpr double kMebibyte = 1 << 20;
  fail(kOutOfMemory, "the problem needs about ", std::llround(std::ceil(bytes / kMebibyte)),
       " MiB of native memory, and the device's budget is ",
       static_cast<double>(budget.limit) / kMebibyte, " MiB");
}

}  // namespace

Reservation::Reservation(const Context& context, double bytes) : budget_(context.budget()) {
  if (bytes > static_cast<double>(budget_.limit)) refuse(bytes, budget_);
  while (!tryGrow(bytes)) {
    context.checkCancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

bool Reservation::tryGrow(double bytes) {
  if (bytes > static_cast<double>(budget_.limit)) return false;
  const auto wanted = static_cast<int64_t>(bytes);
  int64_t available = budget_.available.load();
  while (available >= wanted) {
    if (budget_.available.compare_exchange_weak(available, available - wanted)) {
      held_ += wanted;
      return true;
    }
  }
  return false;
}

void Reservation::grow(double bytes) {
  if (!tryGrow(bytes)) refuse(static_cast<double>(held_) + bytes, budget_);
}

void* allocateAligned(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  const bool huge = bytes >= 2 * kHugePage;
  const size_t alignment = huge ? kHugePage : 64;
  const size_t rounded = roundUp(std::max<size_t>(bytes, 1), alignment);
  void* memory = std::aligned_alloc(alignment, rounded);
  if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // First touches of small pages can cost more than the work done on them.
  if (huge) madvise(memory, rounded, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace barrow
