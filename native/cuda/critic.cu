// The critic's objectives on the GPU.
#include <algorithm>

#include "barrow/cuda.h"
#include "copies.cuh"
#include "critic_team.cuh"
#include "gpu.cuh"
#include "runtime/carver.h"

namespace barrow {
namespace {

struct CriticLaunch {
  CriticTask task;
  GridScratch* scratch;
};

template <class T>
__global__ void __launch_bounds__(kCriticThreads)
    reduceInBlocks(const __grid_constant__ CriticLaunch launch) {
  CriticTeam<BlockThreads> team;
  CriticReduction<T, decltype(team)>(team, launch.task, static_cast<int>(blockIdx.x)).run();
}

template <class T>
__global__ void __launch_bounds__(kCriticThreads)
    reduceInGrid(const __grid_constant__ CriticLaunch launch) {
  CriticTeam<GridThreads> team(launch.scratch);
  for (int batch = 0; batch < launch.task.scores[0].rows; ++batch) {
    CriticReduction<T, decltype(team)>(team, launch.task, batch).run();
  }
}

// All of the task's arrays are on the GPU.
void enqueue(const Gpu& gpu, cudaStream_t stream, const CriticTask& task) {
  constexpr int kScoresPerBlock = 16 * kCriticThreads;
  const bool isFloat = task.scores[0].isFloat;
  const int longest = greater(task.scores[0].dimension, task.scores[1].dimension);
  int blocks = task.scores[0].rows;
  const bool isGrid = longest > 4 * kScoresPerBlock * int64_t{blocks};
  const auto kernel = isGrid ? (isFloat ? reduceInGrid<float> : reduceInGrid<double>)
                             : (isFloat ? reduceInBlocks<float> : reduceInBlocks<double>);
  if (isGrid) {
    int each = 0;
    require(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, kCriticThreads,
                                                          sizeof(CriticScratch)),
            "sizing a launch");
    blocks = std::min(
        {ceilDiv(longest, kScoresPerBlock), each * gpu.multiprocessors(), kMostGridBlocks});
  }
  require(launchKernel(kernel, blocks, kCriticThreads, sizeof(CriticScratch), stream, isGrid,
                       CriticLaunch{task, gpu.gridScratchOn(stream)}),
          "starting the critic");
}

// Sends `count` batches from `first` on through a lane.
void startChunk(Gpu::Turn& turn, const CriticTask& task, int first, int count) {
  CriticTask part = task;
  Sides<size_t> skipped{};
  Sides<char*> scores{};
  Sides<char*> gradients{};
  double* results = nullptr;
  for (int side = 0; side < 2; ++side) {
    part.scores[side].rows = count;
    skipped[side] = part.scores[side].pointBytes() / count * first;
  }
  const Sides<size_t> bytes = {part.scores[0].pointBytes(), part.scores[1].pointBytes()};
  const auto carve = [&](char* memory) {
    Carver carver(memory);
    for (int side = 0; side < 2; ++side) carver.take(scores[side], bytes[side]);
    for (int side = 0; side < 2; ++side) carver.take(gradients[side], bytes[side]);
    carver.take(results, size_t{kCriticFields} * count);
    return carver.bytes();
  };
  const size_t total = carve(nullptr);
  Lane& lane = turn.nextLane(total, total);
  carve(lane.host);
  HostCopies inputs;
  HostCopies outputs;
  for (int side = 0; side < 2; ++side) {
    inputs.add(scores[side], static_cast<const char*>(task.scores[side].points) + skipped[side],
               bytes[side]);
    outputs.add(static_cast<char*>(task.gradients[side]) + skipped[side], gradients[side],
                bytes[side]);
    part.scores[side].points = lane.onDevice(scores[side]);
    part.gradients[side] = lane.onDevice(gradients[side]);
  }
  part.results = lane.onDevice(results);
  outputs.add(task.results + size_t{kCriticFields} * first, results,
              sizeof(double) * kCriticFields * count);
  inputs.run(turn.context());
  lane.send(0, gradients[0] - lane.host);
  enqueue(turn.gpu(), lane.stream, part);
  lane.fetch(gradients[0] - lane.host, total);
  lane.collect = [outputs, &turn] { outputs.run(turn.context()); };
}

}  // namespace

int reduceCriticCuda(int64_t cuda, int64_t control, const double* measure, int objective,
                     const int64_t* scores, const int64_t* outputs, char* message) {
  return guarded(message, [&] {
    Gpu::Turn turn(*pointerAt<Gpu>(cuda), control);
    const CriticTask task = CriticTask::at(measure, objective, scores, outputs);
    if (task.scores[0].isOnDevice) {
      for (const Sample& side : task.scores) turn.requireOnDevice(side.points, "the scores");
      for (const void* gradient : task.gradients) turn.requireOnDevice(gradient, "a gradient");
      turn.requireOnDevice(task.results, "the results");
      enqueue(turn.gpu(), turn.gpu().stream(), task);
      return;
    }
    const int batches = task.scores[0].rows;
    const size_t bytesEach =
        2 * (task.scores[0].pointBytes() + task.scores[1].pointBytes()) / batches + 16;
    const auto atOnce = static_cast<int>(
        greater<size_t>(1, lesser(turn.room() / (Gpu::kLanes + 1), size_t{32} << 20) / bytesEach));
    for (int first = 0; first < batches; first += atOnce) {
      startChunk(turn, task, first, lesser(atOnce, batches - first));
    }
    turn.finishAll();
  });
}

}  // namespace barrow
