// Sinkhorn on the GPU: which problems get a block and which the whole GPU, and in what order.
#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include "barrow/cuda.h"
#include "block_solver.cuh"
#include "effort.cuh"
#include "sinkhorn/request.h"
#include "staging.cuh"
#include "whole_solver.cuh"

namespace barrow {
namespace {

enum class TeamChoice { kFastest, kBlock, kWholeGpu };

// The tests and benchmarks set this, to run one kind of team on problems of every size.
TeamChoice chosenTeam() {
  const char* setting = std::getenv("BARROW_GPU_TEAM");  // NOLINT(concurrency-mt-unsafe)
  const std::string_view name = setting == nullptr ? "" : setting;
  if (name.empty()) return TeamChoice::kFastest;
  if (name == "block") return TeamChoice::kBlock;
  if (name == "whole") return TeamChoice::kWholeGpu;
  fail(kInvalidInput, "BARROW_GPU_TEAM must be block or whole, not ", name);
}

class SinkhornBatch {
  // Chunks this small keep the first transfer and the last one short.
  static constexpr size_t kChunkTransferBytes = size_t{24} << 20;
  static constexpr int kChunkWaves = 4;

 public:
  SinkhornBatch(Gpu::Turn& turn, const std::vector<SinkhornTask>& tasks, int* statuses,
                char* messages)
      : turn_(turn), gpu_(turn.gpu()), statuses_(statuses), messages_(messages) {
    requests_.reserve(tasks.size());
    for (const SinkhornTask& task : tasks) requests_.push_back({task});
  }

  void solve() {
    settleAll();
    // Floats come first, since some of them will ask for doubles.
    for (std::vector<size_t>& waiting : waiting_) {
      const auto rivals =
          std::ranges::count_if(waiting, [&](size_t i) { return isFasterWhole(i, 1); });
      std::vector<size_t> forBlocks;
      for (const size_t index : waiting) {
        (isFasterWhole(index, rivals) ? forWholeGpu_ : forBlocks).push_back(index);
      }
      solveInBlocks(forBlocks);
      for (const size_t index : std::exchange(forWholeGpu_, {})) solveWhole(index);
    }
  }

 private:
  // The problems of one launch, with a block each.
  struct Chunk {
    std::vector<size_t> members;
    std::vector<BlockPlan> plans;
    // The jobs and the statuses are padded once each.
    size_t transferBytes = 2 * Carver::kAlignment;
    size_t workspaceBytes = 0;
    size_t sharedBytes = 0;
  };

  template <class Body>
  bool attempt(size_t index, const Body& body) {
    statuses_[index] = guarded(messages_ + index * kMessageBytes, body);
    return statuses_[index] == kOk;
  }

  void queue(size_t index) {
    waiting_[requests_[index].task.precision == kFloat64 ? 1 : 0].push_back(index);
  }

  // The default regularisation comes from medians, which the host finds.
  void settleAll() {
    const auto needsCopy = [](const SinkhornTask& task) {
      return task.regularisation == 0 && (task.samples[0].isOnDevice || task.samples[1].isOnDevice);
    };
    const SinkhornTask& first = requests_[0].task;
    const double nanosEach =
        first.regularisation > 0 ? 5 : 15 * static_cast<double>(first.samples[0].coordinates());
    turn_.context().parallelFor(std::ssize(requests_), nanosEach, [&](int64_t begin, int64_t end) {
      for (int64_t index = begin; index < end; ++index) {
        turn_.context().checkCancelled();
        SinkhornTask& task = requests_[index].task;
        if (!needsCopy(task)) attempt(index, [&] { settleDefaults(task, task.samples); });
      }
    });
    for (size_t index = 0; index < requests_.size(); ++index) {
      turn_.context().checkCancelled();
      SinkhornTask& task = requests_[index].task;
      if (needsCopy(task)) attempt(index, [&] { settleFromCopies(task); });
      if (statuses_[index] == kOk) queue(index);
    }
  }

  void settleFromCopies(SinkhornTask& task) const {
    Sides<Sample> onHost = task.samples;
    Sides<std::vector<char>> copies;
    for (int side = 0; side < 2; ++side) {
      if (!onHost[side].isOnDevice) continue;
      turn_.requireOnDevice(onHost[side].points, "a sample");
      copies[side].resize(onHost[side].pointBytes());
      require(cudaMemcpyAsync(copies[side].data(), onHost[side].points, copies[side].size(),
                              cudaMemcpyDeviceToHost, gpu_.stream()),
              "a transfer");
      require(cudaStreamSynchronize(gpu_.stream()), "a transfer");
      onHost[side].points = copies[side].data();
    }
    settleDefaults(task, onHost);
  }

  // This comes just before a problem's launch, so that the GPU works while pointers are looked up.
  void locate(Request& request) const {
    for (int side = 0; side < 2; ++side) {
      const Sample& sample = request.task.samples[side];
      const double* gradient = request.task.gradients[side];
      if (sample.isOnDevice) turn_.requireOnDevice(sample.points, "a sample");
      request.isGradientOnDevice[side] = gradient != nullptr && turn_.isOnDevice(gradient);
    }
  }

  // The whole GPU takes `rivals` such problems one after another, and blocks take them together.
  bool isFasterWhole(size_t index, int64_t rivals) const {
    const SinkhornTask& task = requests_[index].task;
    if (task.trimming.moved() == 0) return false;
    if (choice_ != TeamChoice::kFastest) return choice_ == TeamChoice::kWholeGpu;
    // A block cannot be interrupted in the passes that start and end a solve.
    const Effort effort(gpu_, task);
    const bool hasGradient = task.gradients[0] != nullptr || task.gradients[1] != nullptr;
    if (8 * effort.pass + (hasGradient ? 2 * effort.gradient : 0) > 2 * kLaunchNanos) return true;
    const auto inTurn = static_cast<double>(std::clamp<int64_t>(rivals, 1, gpu_.multiprocessors()));
    return inTurn * WholeGpuPlan::iterationNanos(gpu_, task) <
           BlockPlan::iterationNanos(gpu_, task);
  }

  void solveInBlocks(const std::vector<size_t>& indices) {
    turn_.reportsProgress = requests_.size() == 1;
    // A launch has blocks of one size, so a mixed batch fills a chunk for each.
    std::map<int, Chunk> chunks;
    for (const size_t index : indices) {
      Request& request = requests_[index];
      const BlockPlan plan(gpu_, request.task);
      size_t transferBytes = sizeof(BlockJob) + sizeof(int);
      if (!attempt(index, [&] {
            locate(request);
            transferBytes += request.pointBytes() + request.vectorBytes();
            turn_.requireRoom(Chunk().transferBytes + transferBytes + plan.workspaceBytes +
                              Carver::kAlignment);
          })) {
        continue;
      }
      Chunk& chunk = chunks[plan.threads];
      if (!hasRoom(chunk, plan, transferBytes)) start(std::exchange(chunk, {}));
      chunk.members.push_back(index);
      chunk.plans.push_back(plan);
      chunk.transferBytes += transferBytes;
      chunk.workspaceBytes += plan.workspaceBytes;
      chunk.sharedBytes = greater(chunk.sharedBytes, plan.sharedBytes);
    }
    for (auto& [threads, chunk] : chunks) {
      if (!chunk.members.empty()) start(std::move(chunk));
    }
    turn_.finishAll();
    turn_.reportsProgress = false;
  }

  // Under a watchdog a launch lasts as long as its slowest problem, and no longer.
  bool hasRoom(const Chunk& chunk, const BlockPlan& plan, size_t transferBytes) const {
    const int each = gpu_.hasWatchdog() ? 1 : kChunkWaves * (kMostWarps * kWarp / plan.threads);
    if (chunk.members.empty()) return true;
    transferBytes += chunk.transferBytes;
    return std::ssize(chunk.members) < each * gpu_.multiprocessors() &&
           transferBytes <= kChunkTransferBytes &&
           transferBytes + chunk.workspaceBytes + plan.workspaceBytes <= turn_.room() / Gpu::kLanes;
  }

  // The lane's buffers hold the jobs and their inputs, then the outputs, then the workspaces.
  void start(Chunk chunk) {
    const size_t count = chunk.members.size();
    const size_t transferBytes = Carver::padded(chunk.transferBytes);
    Lane& lane = turn_.nextLane(transferBytes, transferBytes + chunk.workspaceBytes);
    Staging staging(lane);
    auto* jobs = staging.takePinned<BlockJob>(count);
    char* workspace = lane.device + transferBytes;
    for (size_t k = 0; k < count; ++k) {
      jobs[k] = chunk.plans[k].job;
      jobs[k].workspace = std::exchange(workspace, workspace + chunk.plans[k].workspaceBytes);
      staging.stagePoints(jobs[k].task);
      staging.stageWeights(jobs[k].task);
    }
    staging.endInputs();
    int* statuses = staging.takePinned<int>(count);
    for (size_t k = 0; k < count; ++k) {
      staging.placeValues(jobs[k].task);
      staging.placeGradients(requests_[chunk.members[k]], jobs[k].task);
    }
    staging.send(turn_.context());
    startBlocks(gpu_, lane.stream,
                {lane.onDevice(jobs), lane.onDevice(statuses), static_cast<int>(count),
                 jobs[0].task.precision == kFloat64, chunk.plans[0].threads, chunk.sharedBytes});
    staging.fetch();
    lane.collect = [this, &lane, members = std::move(chunk.members), jobs, statuses] {
      HostCopies copies;
      for (size_t k = 0; k < members.size(); ++k) {
        const SinkhornTask& staged = jobs[k].task;
        const double* values = lane.onHost(staged.values);
        // Only the whole GPU has the preconditioner, which the hardest problems need.
        const bool isTooHard =
            statuses[k] == kNotConverged && !staged.isFixed && choice_ == TeamChoice::kFastest;
        if (isRequeued(members[k], isTooHard ? kNeedsWholeGpu : statuses[k])) continue;
        copies.add(requests_[members[k]].task.values, values, sizeof(double) * staged.valueCount());
        conclude(members[k], statuses[k], values);
        if (statuses[k] == kOk) deliverGradients(lane, requests_[members[k]], staged, copies);
      }
      copies.run(turn_.context());
    };
  }

  void solveWhole(size_t index) {
    Request& request = requests_[index];
    const WholeGpuPlan plan(gpu_, request.task);
    if (!attempt(index, [&] {
          locate(request);
          turn_.requireRoom(request.pointBytes() + plan.deviceBytes);
        })) {
      return;
    }
    const size_t transferBytes = request.pointBytes();
    const Lane& lane =
        turn_.nextLane(transferBytes + plan.pinnedBytes, transferBytes + plan.deviceBytes);
    Staging staging(lane);
    SinkhornTask staged = request.task;
    staging.stagePoints(staged);
    staging.endInputs();
    staging.placeGradients(request, staged);
    staging.send(turn_.context());
    const int status =
        solveOnWholeGpu(turn_, turn_.context().step(share(0), share(1)), staged,
                        {lane, lane.host + transferBytes, lane.device + transferBytes});
    if (status == kOk) staging.fetch();
    turn_.finishAll();
    if (isRequeued(index, status)) return;
    conclude(index, status, staged.values);
    HostCopies copies;
    if (status == kOk) deliverGradients(lane, request, staged, copies);
    copies.run(turn_.context());
  }

  bool isRequeued(size_t index, int status) {
    if (status == kNeedsWholeGpu) forWholeGpu_.push_back(index);
    if (status == kNeedsDoubles) {
      requests_[index].task.precision = kFloat64;
      queue(index);
    }
    return status == kNeedsWholeGpu || status == kNeedsDoubles;
  }

  void conclude(size_t index, int status, const double* values) {
    attempt(index, [&] { requireSolved(status, requests_[index].task, values); });
    ++finished_;
    turn_.context().reportProgress(share(0));
  }

  // The call's progress once so many more problems have finished.
  double share(int more) const {
    return static_cast<double>(finished_ + more) / static_cast<double>(requests_.size());
  }

  Gpu::Turn& turn_;
  const Gpu& gpu_;
  TeamChoice choice_ = chosenTeam();
  std::vector<Request> requests_;
  // The problems for floats, and those for doubles.
  std::array<std::vector<size_t>, 2> waiting_;
  std::vector<size_t> forWholeGpu_;
  size_t finished_ = 0;
  int* statuses_;
  char* messages_;
};

}  // namespace

void solveSinkhornCuda(int64_t cuda, int64_t control, const double* measure, const double* options,
                       int count, const int64_t* samples, const int64_t* gradients, double* values,
                       int* statuses, char* messages) {
  guardedBatch(count, statuses, messages, [&] {
    if (count == 0) return;
    Gpu::Turn turn(*pointerAt<Gpu>(cuda), control);
    SinkhornBatch(turn, readSinkhornTasks(measure, options, count, samples, gradients, values),
                  statuses, messages)
        .solve();
  });
}

}  // namespace barrow
