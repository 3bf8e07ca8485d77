// Sinkhorn's passes over all pairs on the CPU. iteration.h says what each does.
#pragma once

#include <optional>

#include "geometry/panels.h"
#include "sinkhorn/kernels.h"

namespace barrow {

// Works on blocks of a few rows. It keeps as many blocks of the kernel as fit a fixed allowance,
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
  int rescale(int most);
  int stepsAtOnce() const;
  void draw(int side, int round, Draw* out);
  void summarise();
  void differentiate(int side, double unit, double* out);

 private:
  // So many lines follow a block's costs.
  static constexpr int kSpareLines = 4;

  static ptrdiff_t strideFor(int targets);
  static int heightFor(const SinkhornTask& task);
  ptrdiff_t stride(int side) const { return strideFor(work_.sides[1 - side].nodes); }
  int blocks(int side) const { return ceilDiv(work_.sides[side].nodes, height_); }
  int rowsIn(int side, int block) const {
    return std::min(height_, work_.sides[side].nodes - block * height_);
  }
  const T* pointAt(int side, int row) const {
    return panels_[side]->panel(row / kPanel) + row % kPanel;
  }
  double nanosPerBlock(int side) const;
  Buffer<T> newScratch(int side) const;

  void measure();
  void fillCosts(int side, int block, T* out) const;
  CostLine<T> lineOf(int side, int query, const T* costs) const;
  double fillKernelRow(int query, const T* costs, T* exponents, T* out) const;
  void fillKernel(int block, T* scratch, T* out) const;
  void scaleChunk(int chunk, bool rebuild, Buffer<T>& scratch);

  // Calls body(block, costs, scratch) for each block of a side's queries.
  template <class Body>
  void forEachBlock(int side, const Body& body) const;

  const SinkhornKernels<T>& kernels_ = sinkhornKernels<T>();
  const Context& context_;
  const SinkhornTask& task_;
  Workspace<T>& work_;
  Sides<std::optional<Panels<T>>> panels_;
  int height_;
  int keptBlocks_;
  Buffer<T> kernel_;
  // The columns' offsets when the kernel was filled.
  Buffer<T> kernelOffsets_;
  // Each run of blocks has its own column sums, so that the total does not depend on the threads.
  int chunks_;
  Buffer<T> partialSums_;
  bool backwards_ = false;
};

}  // namespace barrow
