#include "emulator/threads.h"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <vector>

#include "runtime/memory.h"

Index threadIdx;
Index blockIdx;
Index blockDim;
Index gridDim;

namespace barrow::emulator {
namespace {

struct Barrier {
  int arrived = 0;
  int round = 0;
};

struct Warp {
  Barrier barrier;
  std::array<Published, 2> published;
};

struct Block {
  Barrier barrier;
  std::vector<Warp> warps;
  Buffer<char> shared;
  // The latest round of the barrier, of each parity, in which some thread's predicate held.
  std::array<int, 2> heldInRound = {-1, -1};
};

struct Thread {
  unsigned block;
  unsigned index;
  boost::context::fiber fibre;
  boost::context::fiber scheduler;
  const Barrier* waitsAt = nullptr;
  int waitsInRound = 0;
};

struct Grid {
  int firstBlock;
  int threadsPerBlock;
  std::vector<Block> blocks;
  std::vector<Thread> threads;
  Barrier barrier;
  Thread* current = nullptr;

  Block& block() { return blocks[current->block - firstBlock]; }

  void wait(Barrier& at, size_t party) const {
    if (++at.arrived == static_cast<int>(party)) {
      at = {0, at.round + 1};
      return;
    }
    Thread& self = *current;
    self.waitsAt = &at;
    self.waitsInRound = at.round;
    self.scheduler = std::move(self.scheduler).resume();
  }

  // Returns whether any thread could go on.
  bool resumeEach() {
    bool moved = false;
    for (Thread& thread : threads) {
      if (!thread.fibre || (thread.waitsAt && thread.waitsAt->round == thread.waitsInRound))
        continue;
      current = &thread;
      threadIdx = {thread.index};
      blockIdx = {thread.block};
      thread.fibre = std::move(thread.fibre).resume();
      moved = true;
    }
    return moved;
  }
};

Grid* running = nullptr;

}  // namespace

bool runBlocks(const std::function<void()>& kernel, int first, int end, int threads,
               size_t sharedBytes, bool backwards) {
  static boost::context::pooled_fixedsize_stack stacks(128 << 10, 256, 256);
  Grid grid{first, threads};
  blockDim = {static_cast<unsigned>(threads)};
  for (int block = first; block < end; ++block) {
    grid.blocks.push_back({{}, std::vector<Warp>(threads / 32), Buffer<char>(sharedBytes)});
    std::memset(grid.blocks.back().shared.data(), 0xff, sharedBytes);
    for (int index = 0; index < threads; ++index) {
      grid.threads.push_back({static_cast<unsigned>(block), static_cast<unsigned>(index)});
    }
  }
  if (backwards) std::reverse(grid.threads.begin(), grid.threads.end());
  for (Thread& thread : grid.threads) {
    thread.fibre = {std::allocator_arg, stacks, [&](boost::context::fiber&& scheduler) {
                      thread.scheduler = std::move(scheduler);
                      kernel();
                      return std::move(thread.scheduler);
                    }};
  }
  running = &grid;
  while (grid.resumeEach()) {
  }
  running = nullptr;
  return std::none_of(grid.threads.begin(), grid.threads.end(),
                      [](const Thread& thread) { return static_cast<bool>(thread.fibre); });
}

const Published& exchange(const void* value, size_t bytes) {
  Warp& warp = running->block().warps[threadIdx.x / 32];
  Published& published = warp.published[warp.barrier.round % 2];
  std::memcpy(published[threadIdx.x % 32].data(), value, bytes);
  running->wait(warp.barrier, 32);
  return published;
}

}  // namespace barrow::emulator

using barrow::emulator::running;

// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __syncthreads() { running->wait(running->block().barrier, running->threadsPerBlock); }

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
int __syncthreads_or(int predicate) {
  auto& block = running->block();
  const int round = block.barrier.round;
  if (predicate != 0) block.heldInRound[round % 2] = round;
  __syncthreads();
  return block.heldInRound[round % 2] == round ? 1 : 0;
}

namespace barrow {

char* sharedMemory() { return running->block().shared.data(); }

void syncGrid() { running->wait(running->barrier, running->threads.size()); }

}  // namespace barrow
