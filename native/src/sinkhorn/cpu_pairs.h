// Sinkhorn's passes over all pairs on the CPU. iteration.h says what each does.
#pragma once

#include <optional>

#include "geometry/panels.h"
#include "sinkhorn/kernels.h"

namespace barrow {

// Works on blocks of kPanel rows. It keeps as many blocks of the kernel as fit a fixed allowance,
// and computes the others again in each sweep, with the same result.
template <class T>
class CpuPairs {
 public:
  CpuPairs(const Context& context, const SinkhornTask& task, Workspace<T>& work,
           Reservation& memory);

  // Without the kept blocks.
  static double bytes(const Context& context, const SinkhornTask& task);

  void pack();
  void logSums(int side);
  bool stores() const { return true; }
  void scale(bool rebuild);
  int stepsAtOnce() const { return 16; }
  void draw(int side, int round, Draw* out);
  void summarise();
  void differentiate(int side, double unit, double* out);

 private:
  // A block's rows, and four lines of scratch.
  static constexpr int kScratchLines = kPanel + 4;

  static ptrdiff_t strideFor(int targets);
  ptrdiff_t stride(int side) const { return strideFor(work_.sides[1 - side].nodes); }
  int blocks(int side) const { return ceilDiv(work_.sides[side].nodes, kPanel); }
  int rowsIn(int side, int block) const {
    return std::min(kPanel, work_.sides[side].nodes - block * kPanel);
  }
  double nanosPerBlock(int side) const;

  void measure();
  void fillCosts(int side, int block, T* out) const;
  CostLine<T> lineOf(int side, int query, const T* costs) const;
  void fillKernel(int block, T* out) const;
  void scaleChunk(int chunk, bool rebuild, Buffer<T>& scratch);

  // Calls body(block, costs, scratch) for each block of a side's queries.
  template <class Body>
  void forEachBlock(int side, const Body& body) const;

  const SinkhornKernels<T>& kernels_ = sinkhornKernels<T>();
  const Context& context_;
  const SinkhornTask& task_;
  Workspace<T>& work_;
  Sides<std::optional<Panels<T>>> panels_;
  int keptBlocks_;
  Buffer<T> kernel_;
  // Each run of blocks has its own column sums, so that the total does not depend on the threads.
  int chunks_;
  Buffer<T> partialSums_;
  bool backwards_ = false;
};

}  // namespace barrow
