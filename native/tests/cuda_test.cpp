// Compares the CUDA library with the CPU one. Linked with the emulator, it needs no GPU.
#include <chrono>
#include <thread>

#include "barrow/critic.h"
#include "cuda_fixture.h"

namespace barrow::test {
namespace {

// Runs a test with a block for each problem, and again with the whole GPU.
class CudaTeam : public Cuda, public testing::WithParamInterface<const char*> {
 protected:
  CudaTeam() { chooseTeam(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Cuda, CudaTeam, testing::Values("block", "whole"),
                         [](const auto& test) { return test.param; });

TEST_P(CudaTeam, PlainIterationsAgreeOnAwkwardProblems) {
  for (int seed = 0; seed < trials(16); ++seed) {
    SCOPED_TRACE(seed);
    expectAgreement(euclideanProblem(seed, 40), fixed(0, kFloat64, 3), 1e-6);
  }
}

// The first two have only negligible entries, and the others have costs whose last digits matter.
TEST_P(CudaTeam, CostsRoundAndVanishAlike) {
  for (const int seed : {119, 1422, 659, 1942}) {
    SCOPED_TRACE(seed);
    expectAgreement(euclideanProblem(seed, 40), fixed(0, kFloat64, 3), 1e-6);
  }
}

TEST_P(CudaTeam, FloatsAgreeOnAwkwardProblems) {
  for (int seed = 0; seed < trials(12); ++seed) {
    SCOPED_TRACE(seed);
    expectAgreement(euclideanProblem(seed, 40), fixed(0, kFloat32, 4), 1e-3);
  }
}

// Their kept rows are far from the centre, and nearly meet, so products in floats lose the cost.
TEST_P(CudaTeam, ACostFarBelowItsPointsSizesKeepsItsDigits) {
  for (const int seed : {594, 917, 1029}) {
    SCOPED_TRACE(seed);
    const TestProblem problem = euclideanProblem(seed, 40);
    expectAgreement(problem, fixed(0, kFloat32, 4), 1e-3);
    const double cost = nearestOnCpu(problem, fixed(0, kFloat64, 4), 0).values[kSinkhornCost];
    EXPECT_NEAR(nearestOnCpu(problem, fixed(0, kFloat32, 4), 0).values[kSinkhornCost], cost,
                1e-3 * cost);
  }
}

TEST_P(CudaTeam, AcceleratedSolvesAgree) {
  expectAgreement(clouds(20, 31, 3, 1, {{0.2, 0.2}, true}), converging(0), 1e-6);
  expectAgreement(clouds(33, 12, 2, 2, {{0.1, 0}, false}), converging(0.1, kFloat32), 1e-3);
}

// Up to 64 axes, each multiple of 16 has a kernel of its own.
TEST_P(CudaTeam, ProductsServeEveryDimension) {
  for (const int dimension : {16, 17, 40, 64, 70}) {
    SCOPED_TRACE(dimension);
    const TestProblem problem = clouds(33, 32, dimension, 2, {{0.1, 0.1}, true});
    expectAgreement(problem, fixed(dimension / 8.0, kFloat32, 2), 1e-5);
    expectAgreement(problem, fixed(dimension / 8.0, kTensorFloat32, 2), 2e-3);
  }
}

// Within a cluster the products are a hundred times the costs, and tensor cores truncate them.
TEST_P(CudaTeam, TruncationDoesNotAddUpOverManyAxes) {
  constexpr int kAxes = 768;
  TestProblem problem = clouds(16, 16, kAxes, 2, {});
  const TestProblem centres = clouds(4, 1, kAxes, 2, {});
  for (Cloud& cloud : problem.clouds) {
    for (size_t i = 0; i < cloud.points.size(); ++i) {
      cloud.points[i] += 10 * centres.clouds[0].points[i % centres.clouds[0].points.size()];
    }
  }
  const double exact =
      runSinkhorn(solveSinkhorn, cpu.get(), problem, fixed(500, kFloat64, 1)).values[kSinkhornCost];
  const auto actual = runSinkhorn(solveSinkhornCuda, gpu, problem, fixed(500, kFloat32, 1));
  EXPECT_EQ(actual.values[kSinkhornPrecision], kFloat32);
  EXPECT_NEAR(actual.values[kSinkhornCost], exact, 2e-5 * exact);
}

// A half ends at 65,504, so a point's own scale has to carry these.
TEST_P(CudaTeam, TrimmedOutliersOfAnySizeStayInFloats) {
  TestProblem problem = clouds(40, 35, 3, 2, {{0.2, 0}, false});
  problem.clouds[0].points[0] = 1e5;
  problem.clouds[0].points[4] = -1e12;
  problem.clouds[0].points[8] = 1e30;
  expectAgreement(problem, converging(0.5, kFloat32), 1e-3);
  const auto result = runSinkhorn(solveSinkhornCuda, gpu, problem, converging(0.5, kFloat32));
  EXPECT_EQ(result.values[kSinkhornPrecision], kFloat32);
}

TEST_P(CudaTeam, WiderProblemsAreStreamed) {
  expectAgreement(clouds(40, 300, 5, 2, {{0, 0.3}, false}), fixed(1, kFloat32, 3), 1e-5);
  expectAgreement(clouds(130, 290, 35, 1.5, {}), fixed(2, kFloat64, 1), 1e-11);
}

// It would run for hours. An emulated kernel would hold up the thread that has to signal it.
#ifdef BARROW_REAL_GPU
TEST_P(CudaTeam, ACancelledSolveStops) {
  std::array<int64_t, kControlFields> control{};
  const std::jthread caller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    __atomic_store_n(&control[kControlCancel], 1, __ATOMIC_RELAXED);
  });
  EXPECT_EQ(runSinkhorn(solveSinkhornCuda, gpu, clouds(20, 30, 2, 2, {}),
                        fixed(1, kFloat32, 2000000000), addressOf(control.data()))
                .status,
            kCancelled);
  expectAgreement(clouds(20, 30, 2, 2, {}), fixed(1, kFloat32, 2), 1e-5);
}

// These are too slow for the emulator: many waves of blocks, and every kind of split.
TEST_F(Cuda, ProblemsThatFillARealGpuAgree) {
  expectAgreement(clouds(9001, 7003, 64, 2, {{0.1, 0.1}, true}), fixed(4, kFloat32, 10), 1e-5);
  expectAgreement(clouds(5000, 6000, 100, 2, {}), fixed(8, kTensorFloat32, 10), 2e-3);
  expectAgreement(clouds(3000, 2500, 8, 1, {{0.1, 0.1}, true}), converging(0), 1e-6);
  expectAgreement(clouds(70, 60000, 3, 2, {{0.1, 0}, false}), converging(0, kFloat32), 1e-3);
}
#endif

// Rows lie in registers, in shared memory and in global memory, and the dummies beside them.
TEST_F(Cuda, AStoredKernelMayOverflowSharedMemory) {
  chooseTeam("block");
  expectAgreement(clouds(256, 256, 9, 2, {{0.1, 0.1}, true}), fixed(2, kFloat32, 3), 1e-5);
  expectAgreement(clouds(401, 128, 2, 1, {{0.1, 0}, false}), fixed(1, kFloat64, 3), 1e-11);
}

TEST_F(Cuda, TheWholeGpuSharesALargeProblem) {
  expectAgreement(clouds(700, 760, 2, 1, {{0.1, 0.1}, true}), fixed(0.5, kFloat32, 2), 1e-5);
}

// Without the preconditioner these take over 100 iterations, and with it about 50. The second
// starts in a block, which has none.
TEST_F(Cuda, TheWholeGpuPreconditionsSkewedData) {
  for (const auto& [team, share] : {std::pair{"whole", 0.02}, {"", 0.0}}) {
    chooseTeam(team);
    TestProblem problem = clouds(70, 50, 4, 2, {{share, share}, true});
    for (Cloud& cloud : problem.clouds) {
      for (double& value : cloud.points) value = std::exp(2 * value);
    }
    Entropy options = converging(0);
    const double cost =
        runSinkhorn(solveSinkhorn, cpu.get(), problem, options).values[kSinkhornCost];
    options[kEntropyIterations] = 75;
    const auto actual = runSinkhorn(solveSinkhornCuda, gpu, problem, options);
    ASSERT_EQ(actual.status, kOk) << actual.message.data();
    EXPECT_NEAR(actual.values[kSinkhornCost], cost, 1e-6 * cost);
  }
}

// Problem 2 is too big for the budget, 4 is not finite, and 5 needs doubles.
TEST_P(CudaTeam, ABatchIsSplitToFitAndSurvivesBadProblems) {
  open(400 << 10);
  std::vector<TestProblem> problems;
  std::vector<int64_t> samples;
  std::vector<double> options;
  size_t room = 0;
  for (int i = 0; i < 12; ++i) {
    TestProblem& problem = problems.emplace_back(clouds(i == 2 ? 4000 : 20 + i, 30, 4, 2, {}));
    if (i == 4) problem.clouds[1].points[9] = NAN;
    if (i == 5) problem.clouds[0].points[0] = 1e9;
    std::vector<int64_t> fields = problem.sampleFields();
    if (i % 3 == 1) {
      fields[kSampleFields + kSamplePoints] = upload(&fields[kSampleFields]);
      fields[kSampleFields + kSampleIsOnDevice] = 1;
    }
    samples.insert(samples.end(), fields.begin(), fields.end());
    for (const double field : fixed(i == 1 ? 0 : 1, kFloat32, 2)) options.push_back(field);
    room += kSinkhornFields + size_t{2} * problem.rows();
  }
  std::vector<double> values(room);
  std::vector<int> statuses(12);
  std::vector<char> messages(size_t{12} * kMessageBytes);
  solveSinkhornCuda(gpu, 0, problems[0].measureFields().data(), options.data(), 12, samples.data(),
                    std::vector<int64_t>(24).data(), values.data(), statuses.data(),
                    messages.data());
  const double* result = values.data();
  for (int i = 0; i < 12; result += kSinkhornFields + 2 * problems[i++].rows()) {
    SCOPED_TRACE(i);
    ASSERT_EQ(statuses[i], i == 2 ? kOutOfMemory : i == 4 ? kInvalidInput : kOk);
    if (statuses[i] != kOk) continue;
    const double expected =
        runSinkhorn(solveSinkhorn, cpu.get(), problems[i], fixed(i == 1 ? 0 : 1, kFloat32, 2))
            .values[kSinkhornCost];
    EXPECT_NEAR(result[kSinkhornCost], expected, 1e-5 * expected);
    EXPECT_EQ(result[kSinkhornPrecision], i == 5 ? kFloat64 : kFloat32);
  }
  EXPECT_STREQ(&messages[4 * kMessageBytes],
               "the row at index 2 of the second sample is not finite");
}

TEST_F(Cuda, CriticsBreakTiesAlike) {
  open(1 << 20);
  std::mt19937 random(1);
  for (const auto& [batches, length] : {std::pair{5, 1}, {7, 300}, {8, 9000}, {1, 40000}}) {
    std::vector<float> scores(size_t{2} * batches * length);
    for (float& score : scores) score = static_cast<float>(random() % 41) / 8 - 2;
    if (batches == 7) scores[1000] = NAN;
    const size_t half = scores.size() / 2;
    const std::vector<int64_t> fields = {addressOf(scores.data()), 0, 0, batches, length, 1, 0,
                                         addressOf(&scores[half]), 0, 0, batches, length, 1, 0};
    for (int variant = 0; variant < 3; ++variant) {
      const std::array<double, kMeasureFields> measure = {0, 1, 0.123, variant == 1 ? 0.3 : 0.123,
                                                          variant == 1 ? 0.0 : 1.0};
      Sides<std::vector<float>> gradients = {scores, scores};
      Sides<std::vector<double>> results;
      for (int side = 0; side < 2; ++side) {
        results[side].resize(size_t{kCriticFields} * batches);
        const std::array outputs = {addressOf(gradients[side].data()),
                                    addressOf(&gradients[side][half]),
                                    addressOf(results[side].data())};
        ASSERT_EQ((side == 0 ? reduceCritic : reduceCriticCuda)(
                      side == 0 ? cpu.get() : gpu, 0, measure.data(), variant / 2, fields.data(),
                      outputs.data(), message.data()),
                  kOk)
            << message.data();
      }
      for (int batch = 0; batch < batches; ++batch) {
        const bool isFaulty = batches == 7 && batch == 3;
        ASSERT_EQ(results[1][2 * batch + kCriticFault], isFaulty ? 100 : -1);
        if (isFaulty) continue;
        EXPECT_NEAR(results[1][2 * batch], results[0][2 * batch], 1e-13);
        for (const size_t begin : {size_t{1} * batch * length, half + batch * length}) {
          ASSERT_TRUE(std::equal(&gradients[0][begin], gradients[0].data() + begin + length,
                                 &gradients[1][begin]));
        }
      }
    }
  }
}

}  // namespace
}  // namespace barrow::test
