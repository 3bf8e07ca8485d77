// Sinkhorn on the GPU: the kernel, and the host code that feeds it batches.
#include <algorithm>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "barrow/cuda.h"
#include "gpu.cuh"
#include "pairs.cuh"
#include "sinkhorn/request.h"
#include "sinkhorn/solver.h"

namespace barrow {
namespace {

struct SinkhornLaunch {
  TeamLaunch teams;
  const SinkhornTask* tasks;
  int* statuses;
  int count;
  char* workspaces;
  size_t workspaceBytes;
  size_t sharedBytes;
};

// Everything that a team needs for one problem. Without memory, it measures.
template <class T>
struct TeamState {
  BARROW_SHARED TeamState(GpuTeam* team, const SinkhornTask& task, char* workspace,
                          char* sharedAfterScratch, size_t sharedBytes)
      : global(workspace),
        shared(sharedAfterScratch),
        work(task, global),
        pairs(team, task, work, global, shared, sharedBytes - sizeof(BlockScratch)) {}

  Carver global;
  Carver shared;
  Workspace<T> work;
  GpuPairs<T> pairs;
};

template <class T>
__global__ void __launch_bounds__(kThreads, 2) solveTasks(const SinkhornLaunch launch) {
  GpuTeam team(launch.teams);
  for (int index = team.index(); index < launch.count; index += team.teams()) {
    const SinkhornTask task = launch.tasks[index];
    TeamState<T> state(&team, task, launch.workspaces + team.index() * launch.workspaceBytes,
                       sharedMemory() + sizeof(BlockScratch), launch.sharedBytes);
    const int status =
        SinkhornSolver<T, GpuTeam, GpuPairs<T>>(team, state.pairs, state.work, task).solve();
    team.forEach(1, [&](int) { launch.statuses[index] = status; });
    if (status == kCancelled) return;
  }
}

// Solves the problems of one call, a chunk at a time.
class SinkhornBatch {
  // Chunks this small keep the first transfer and the last one short.
  static constexpr size_t kChunkTransferBytes = size_t{48} << 20;

 public:
  SinkhornBatch(Gpu::Turn& turn, const Control& control, std::vector<SinkhornTask> tasks,
                int* statuses, char* messages)
      : turn_(turn),
        control_(control),
        tasks_(std::move(tasks)),
        gradientIsOnDevice_(tasks_.size()),
        statuses_(statuses),
        messages_(messages) {}

  void solve() {
    turn_.reportsProgress = tasks_.size() == 1;
    for (size_t index = 0; index < tasks_.size(); ++index) {
      if (attempt(index, [&] { admit(index); })) {
        waiting_[tasks_[index].precision == kFloat64 ? 1 : 0].push_back(index);
      }
    }
    solveAll<float>(waiting_[0]);
    solveAll<double>(waiting_[1]);
  }

 private:
  // The size of one launch.
  struct Chunk {
    bool isGrid = false;
    int blocks = 0;
    size_t transferBytes = 0;
    size_t workspaceBytes = 0;
    size_t sharedBytes = 0;

    size_t deviceBytes(int resident) const {
      return transferBytes + workspaceBytes * (isGrid ? 1 : lesser(blocks, resident));
    }
  };

  template <class Body>
  bool attempt(size_t index, const Body& body) {
    statuses_[index] = guarded(messages_ + index * kMessageBytes, body);
    return statuses_[index] == kOk;
  }

  void admit(size_t index) {
    SinkhornTask& task = tasks_[index];
    Sides<Sample> onHost = task.samples;
    Sides<std::vector<char>> copies;
    for (int side = 0; side < 2; ++side) {
      gradientIsOnDevice_[index][side] =
          task.gradients[side] != nullptr && turn_.isOnDevice(task.gradients[side]);
      if (!onHost[side].isOnDevice) continue;
      turn_.requireOnDevice(onHost[side].points, "a sample");
      if (task.regularisation > 0) continue;
      // The default regularisation comes from medians, which the host finds.
      copies[side].resize(onHost[side].pointBytes());
      require(cudaMemcpyAsync(copies[side].data(), onHost[side].points, copies[side].size(),
                              cudaMemcpyDeviceToHost, turn_.gpu().stream()),
              "a transfer");
      require(cudaStreamSynchronize(turn_.gpu().stream()), "a transfer");
      onHost[side].points = copies[side].data();
    }
    settleDefaults(task, onHost);
  }

  // An upper bound: every array is rounded up, and shared ones are counted each time.
  size_t transferBytes(size_t index) const {
    const SinkhornTask& task = tasks_[index];
    size_t bytes =
        sizeof(SinkhornTask) + sizeof(double) * task.valueCount() + 10 * Carver::kAlignment;
    for (int side = 0; side < 2; ++side) {
      const Sample& sample = task.samples[side];
      bytes += sample.isOnDevice ? 0 : sample.pointBytes();
      bytes += sample.weights == nullptr ? 0 : sizeof(double) * sample.rows;
      bytes += stagesGradient(index, side) ? sizeof(double) * sample.coordinates() : 0;
    }
    return roundUp(bytes, Carver::kAlignment);
  }

  bool stagesGradient(size_t index, int side) const {
    return tasks_[index].gradients[side] != nullptr && !gradientIsOnDevice_[index][side];
  }

  template <class T>
  void solveAll(const std::vector<size_t>& indices) {
    const auto pairsOf = [&](size_t i) { return int64_t{tasks_[i].nodes(0)} * tasks_[i].nodes(1); };
    const auto isLarge = [&](size_t i) { return pairsOf(i) > 1 << 19; };
    // Enough large problems fill the GPU with a block each.
    const bool areMany =
        std::count_if(indices.begin(), indices.end(), isLarge) >= turn_.gpu().multiprocessors();
    const int resident = turn_.gpu().residentBlocks(solveTasks<T>, 0);
    Chunk chunk;
    std::vector<size_t> members;
    for (const size_t index : indices) {
      const Chunk alone =
          grown<T>({isLarge(index) && (!areMany || pairsOf(index) > 1 << 26)}, index);
      if (!attempt(index, [&] { turn_.requireRoom(alone.deviceBytes(1)); })) continue;
      const Chunk larger = grown<T>(chunk, index);
      const bool fits = alone.isGrid == chunk.isGrid &&
                        larger.transferBytes <= kChunkTransferBytes &&
                        larger.deviceBytes(resident) <= turn_.room() / 2;
      if (!fits && !members.empty()) start<T>(chunk, std::exchange(members, {}));
      chunk = fits ? larger : alone;
      members.push_back(index);
    }
    if (!members.empty()) start<T>(chunk, members);
    turn_.finishAll();
  }

  template <class T>
  Chunk grown(Chunk chunk, size_t index) const {
    const SinkhornTask& task = tasks_[index];
    const TeamState<T> state(nullptr, task, nullptr, nullptr, turn_.gpu().mostSharedBytes());
    const int tiles = ceilDiv(greater(task.nodes(0), task.nodes(1)), kTileQueries);
    chunk.blocks = chunk.isGrid ? greater(chunk.blocks, tiles) : chunk.blocks + 1;
    chunk.transferBytes += transferBytes(index);
    chunk.workspaceBytes = greater(chunk.workspaceBytes, state.global.bytes());
    chunk.sharedBytes = greater(chunk.sharedBytes, sizeof(BlockScratch) + state.shared.bytes());
    return chunk;
  }

  // The lane's buffers hold the tasks and their inputs, then the outputs, then the workspaces.
  template <class T>
  void start(const Chunk& chunk, const std::vector<size_t>& members) {
    const int resident = turn_.gpu().residentBlocks(solveTasks<T>, chunk.sharedBytes);
    Lane& lane = turn_.nextLane(chunk.transferBytes, chunk.deviceBytes(resident));
    Carver carver(lane.host);
    SinkhornTask* staged = stageInputs(lane, carver, members);
    const size_t inputBytes = carver.bytes();
    int* statuses = nullptr;
    carver.take(statuses, members.size());
    for (size_t k = 0; k < members.size(); ++k) placeOutputs(lane, carver, members[k], staged[k]);

    lane.send(0, inputBytes);
    const SinkhornLaunch launch{turn_.gpu().teamsOn(lane.stream, chunk.isGrid),
                                lane.onDevice(staged),
                                lane.onDevice(statuses),
                                static_cast<int>(members.size()),
                                lane.device + chunk.transferBytes,
                                chunk.workspaceBytes,
                                chunk.sharedBytes};
    require(launchKernel(solveTasks<T>, lesser(chunk.blocks, resident), kThreads, chunk.sharedBytes,
                         lane.stream, chunk.isGrid, launch),
            "starting Sinkhorn");
    lane.fetch(inputBytes, carver.bytes());
    lane.collect = [this, &lane, members, staged, statuses] {
      for (size_t k = 0; k < members.size(); ++k) collect(lane, members[k], staged[k], statuses[k]);
      control_.reportProgress(static_cast<double>(finished_) / static_cast<double>(tasks_.size()));
    };
  }

  // An array that several problems share, such as a reference, crosses once.
  SinkhornTask* stageInputs(const Lane& lane, Carver& carver, const std::vector<size_t>& members) {
    std::map<std::pair<const void*, size_t>, const void*> sent;
    const auto stage = [&](const void* array, size_t bytes) {
      const void*& place = sent[{array, bytes}];
      if (place == nullptr) {
        char* pinned = nullptr;
        carver.take(pinned, bytes);
        std::memcpy(pinned, array, bytes);
        place = lane.onDevice(pinned);
      }
      return place;
    };
    SinkhornTask* staged = nullptr;
    carver.take(staged, members.size());
    for (size_t k = 0; k < members.size(); ++k) {
      staged[k] = tasks_[members[k]];
      for (Sample& sample : staged[k].samples) {
        if (!sample.isOnDevice) sample.points = stage(sample.points, sample.pointBytes());
        if (sample.weights == nullptr) continue;
        sample.weights =
            static_cast<const double*>(stage(sample.weights, sizeof(double) * sample.rows));
      }
    }
    return staged;
  }

  void placeOutputs(const Lane& lane, Carver& carver, size_t index, SinkhornTask& staged) const {
    const auto place = [&](double*& array, size_t count) {
      carver.take(array, count);
      array = lane.onDevice(array);
    };
    place(staged.values, staged.valueCount());
    for (int side = 0; side < 2; ++side) {
      if (stagesGradient(index, side))
        place(staged.gradients[side], staged.samples[side].coordinates());
    }
  }

  void collect(const Lane& lane, size_t index, const SinkhornTask& staged, int status) {
    SinkhornTask& task = tasks_[index];
    if (status == kNeedsDoubles) {
      task.precision = kFloat64;
      waiting_[1].push_back(index);
      return;
    }
    ++finished_;
    std::copy_n(lane.onHost(staged.values), task.valueCount(), task.values);
    if (!attempt(index, [&] { requireSolved(status, task, task.values); })) return;
    for (int side = 0; side < 2; ++side) {
      if (!stagesGradient(index, side)) continue;
      std::copy_n(lane.onHost(staged.gradients[side]), task.samples[side].coordinates(),
                  task.gradients[side]);
    }
  }

  Gpu::Turn& turn_;
  const Control& control_;
  std::vector<SinkhornTask> tasks_;
  std::vector<Sides<bool>> gradientIsOnDevice_;
  // The problems for floats, and those for doubles.
  std::vector<size_t> waiting_[2];
  size_t finished_ = 0;
  int* statuses_;
  char* messages_;
};

}  // namespace

void solveSinkhornCuda(int64_t cuda, int64_t control, const double* measure, const double* options,
                       int count, const int64_t* samples, const int64_t* gradients, double* values,
                       int* statuses, char* messages) {
  guardedBatch(count, statuses, messages, [&] {
    const Control caller(control);
    Gpu::Turn turn(*pointerAt<Gpu>(cuda), caller);
    SinkhornBatch(turn, caller,
                  readSinkhornTasks(measure, options, count, samples, gradients, values), statuses,
                  messages)
        .solve();
  });
}

}  // namespace barrow
