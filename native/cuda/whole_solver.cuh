// Sinkhorn on one problem with the whole GPU. The host runs the solver on its vectors, as it does
// for the CPU, and each pass over pairs is a few short kernels.
#pragma once

#include "gpu.cuh"
#include "sinkhorn/task.h"

namespace barrow {

struct WholeGpuPlan {
  WholeGpuPlan(const Gpu& gpu, const SinkhornTask& task);

  // The estimated time of one iteration.
  static double iterationNanos(const Gpu& gpu, const SinkhornTask& task);

  Sides<int> splits;
  size_t pinnedBytes;
  size_t deviceBytes;
};

// Memory as the plan asks for it, on a lane whose stream does the work.
struct WholeGpuMemory {
  const Lane& lane;
  char* pinned;
  char* device;
};

// The task's points and gradients are on the GPU, its weights and values on the host. Some mass
// must move. Returns a Status or kNeedsDoubles.
int solveOnWholeGpu(const Gpu::Turn& turn, const Context& context, const SinkhornTask& task,
                    const WholeGpuMemory& memory);

}  // namespace barrow
