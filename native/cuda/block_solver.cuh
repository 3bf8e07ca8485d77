// Sinkhorn with one thread block for each problem, from points to results in one launch.
#pragma once

#include "gpu.cuh"
#include "sinkhorn/task.h"

namespace barrow {

// A status for the back end alone: the problem is too much for one block.
constexpr int kNeedsWholeGpu = -2;

// What a block is told. The host works it out with BlockPlan.
struct BlockJob {
  SinkhornTask task;
  Sides<int> splits;
  float passNanos;
  bool areVectorsShared;
  char* workspace;
};

struct BlockPlan {
  BlockPlan(const Gpu& gpu, const SinkhornTask& task);

  // The estimated time of one iteration.
  static double iterationNanos(const Gpu& gpu, const SinkhornTask& task);

  BlockJob job;
  int threads;
  size_t sharedBytes;
  size_t workspaceBytes;
};

// The jobs have one precision and one number of threads. All pointers are the GPU's.
struct BlockLaunch {
  const BlockJob* jobs;
  int* statuses;
  int count;
  bool isDouble;
  int threads;
  size_t sharedBytes;
};

// Loads the kernels, once for each Gpu.
void prepareBlockSolver(Gpu& gpu);

void startBlocks(const Gpu& gpu, cudaStream_t stream, const BlockLaunch& launch);

}  // namespace barrow
