// How the CUDA library treats its host, on machines that only the emulator can offer.
#include <thread>

#include "cuda_fixture.h"
#include "emulator/runtime.h"

namespace barrow::test {
namespace {

class CudaDriver : public Cuda {
 protected:
  ~CudaDriver() override { machine = {}; }

  // A thread of its own starts without a context.
  template <class Body>
  static void onNewThread(const Body& body) {
    std::thread(body).join();
  }

  void useTheSecondGpu() {
    ASSERT_EQ(tryToOpen(1, 0, 0), kOk);
    EXPECT_EQ(runSinkhorn(solveSinkhornCuda, gpu, small, fixed(1, kFloat32, 1)).status, kOk);
    closeCuda(std::exchange(gpu, 0));
  }

  emulator::Machine& machine = emulator::machine();
  const TestProblem small = clouds(9, 7, 2, 2, {});
};

TEST_F(CudaDriver, TheCallerStaysOnItsGpu) {
  onNewThread([&] {
    cudaSetDevice(0);
    useTheSecondGpu();
    EXPECT_EQ(emulator::currentGpu(), 0);
  });
}

TEST_F(CudaDriver, NoOtherGpuIsTouched) {
  closeCuda(std::exchange(gpu, 0));
  machine = {};
  onNewThread([&] {
    useTheSecondGpu();
    EXPECT_EQ(emulator::currentGpu(), -1);
  });
  EXPECT_EQ(machine.uses[0], 0);
  EXPECT_GT(machine.uses[1], 0);
}

TEST_F(CudaDriver, ACallWaitsForAnotherThreadsDefaultStream) {
  ASSERT_EQ(tryToOpen(0, addressOf(cudaStreamPerThread), 0), kOk);
  const TestProblem unfinished = clouds(8, 7, 2, 2, {});
  std::vector<int64_t> fields = unfinished.sampleFields();
  fields[kSamplePoints] = upload(fields.data());
  fields[kSampleIsOnDevice] = 1;
  TestProblem finished = unfinished;
  for (double& value : finished.clouds[0].points) value += 3;
  cudaMemcpyAsync(pointerAt<void>(fields[kSamplePoints]), finished.clouds[0].points.data(),
                  16 * sizeof(double), cudaMemcpyHostToDevice, cudaStreamPerThread);
  const Entropy options = fixed(1, kFloat64, 1);
  std::vector<double> values(kSinkhornFields + 30);
  int status = kInternalError;
  onNewThread([&] {
    solveSinkhornCuda(gpu, 0, finished.measureFields().data(), options.data(), 1, fields.data(),
                      Sides<int64_t>().data(), values.data(), &status, message.data());
  });
  EXPECT_NEAR(values[kSinkhornCost],
              runSinkhorn(solveSinkhorn, cpu.get(), finished, options).values[kSinkhornCost],
              1e-10);
}

TEST_F(CudaDriver, StacksCountAgainstTheBudget) {
  constexpr int64_t kThreads = int64_t{3} * 2048;
  machine.stackBytes = emulator::Machine::kStackAllowance + 100;
  EXPECT_EQ(tryToOpen(0, 0, 99 * kThreads), kOutOfMemory);
  open(100 * kThreads + 100);
  EXPECT_EQ(runSinkhorn(solveSinkhornCuda, gpu, small, fixed(1, kFloat32, 1)).status, kOutOfMemory);
  open(200 * kThreads);
  EXPECT_EQ(runSinkhorn(solveSinkhornCuda, gpu, small, fixed(1, kFloat32, 1)).status, kOk);
}

// With doubles this slow, a block is given some twenty passes.
TEST_F(CudaDriver, UnderAWatchdogALongSolveMovesToShortKernels) {
  int kernels = 0;
  machine.onLaunch = [&] { ++kernels; };
  machine.doubleSlowness = 5000;
  const TestProblem problem = clouds(20, 260, 2, 2, {{0.1, 0.1}, true});
  chooseTeam("block");
  for (const int hasWatchdog : {0, 1}) {
    machine.hasWatchdog = hasWatchdog;
    open(0);
    kernels = 0;
    expectAgreement(problem, fixed(1, kFloat64, 12), 1e-11);
    EXPECT_EQ(kernels > 1, hasWatchdog == 1);
  }
}

// It would run for hours.
TEST_F(CudaDriver, ABlockLooksWhetherItsCallIsCancelled) {
  std::array<int64_t, kControlFields> control{};
  machine.onLaunch = [&] { control[kControlCancel] = 1; };
  chooseTeam("block");
  const Entropy endless = fixed(1, kFloat32, 2000000000);
  EXPECT_EQ(runSinkhorn(solveSinkhornCuda, gpu, small, endless, addressOf(control.data())).status,
            kCancelled);
  expectAgreement(small, fixed(1, kFloat32, 2), 1e-5);
}

TEST_F(CudaDriver, LongPassesAndGradientsComeInPiecesThatCanBeCancelled) {
  machine.doubleSlowness = 1000000;
  open(0);
  const TestProblem problem = clouds(400, 600, 2, 2, {{0.1, 0.1}, true});
  const Entropy options = fixed(1, kFloat64, 1);
  int kernels = 0;
  machine.onLaunch = [&] { ++kernels; };
  expectAgreement(problem, options, 1e-11);

  // The last kernels are the pieces of the second gradient, and then their sum.
  const int cancelledAt = std::exchange(kernels, 0) - 3;
  std::array<int64_t, kControlFields> control{};
  machine.onLaunch = [&] { control[kControlCancel] = ++kernels >= cancelledAt ? 1 : 0; };
  EXPECT_EQ(runSinkhorn(solveSinkhornCuda, gpu, problem, options, addressOf(control.data())).status,
            kCancelled);
  EXPECT_EQ(kernels, cancelledAt);
}

}  // namespace
}  // namespace barrow::test
