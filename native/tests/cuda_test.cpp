// Compares the CUDA library with the CPU one. Linked with the emulator, it needs no GPU.
#include "barrow/cuda.h"

#include <algorithm>
#include <cmath>

#include "barrow/critic.h"
#include "runtime/simd.h"
#include "sinkhorn_runs.h"

namespace barrow::test {
namespace {

class Cuda : public testing::Test {
 protected:
  void SetUp() override { open(0); }
  void TearDown() override { closeCuda(gpu); }

  void open(int64_t memoryBytes) {
    closeCuda(gpu);
    int64_t budget = 0;
    std::array<char, kMessageBytes> name{};
    ASSERT_EQ(openCuda(0, 0, memoryBytes, &gpu, &budget, name.data(), message.data()), kOk)
        << message.data();
  }

  int64_t upload(const int64_t* sample) {
    int64_t address = 0;
    EXPECT_EQ(uploadCuda(gpu, sample, &address, message.data()), kOk) << message.data();
    return address;
  }

  // Where a cost's last digit is many times λ, an unconverged plan depends on whether products are
  // fused. The CPU's instruction sets then differ too, and the GPU has to match one of them.
  SinkhornResult nearestOnCpu(const TestProblem& problem, const Entropy& options, double cost) {
    std::vector<SinkhornResult> results;
    for (const char* simd : {"portable", "avx512"}) {
      limitSimd(simd);
      results.push_back(runSinkhorn(solveSinkhorn, cpu.get(), problem, options));
    }
    return std::ranges::min(results, {}, [&](const SinkhornResult& result) {
      return std::abs(result.values[kSinkhornCost] - cost);
    });
  }

  void expectAgreement(const TestProblem& problem, const Entropy& options, double tolerance) {
    const auto actual = runSinkhorn(solveSinkhornCuda, gpu, problem, options);
    ASSERT_EQ(actual.status, kOk) << actual.message.data();
    const auto expected = nearestOnCpu(problem, options, actual.values[kSinkhornCost]);
    for (const int field : {kSinkhornCost, kSinkhornObjective}) {
      EXPECT_NEAR(actual.values[field], expected.values[field],
                  tolerance * std::abs(expected.values[field]));
    }
    EXPECT_LE(actual.values[kSinkhornLower], expected.values[kSinkhornUpper]);
    EXPECT_GE(actual.values[kSinkhornUpper], expected.values[kSinkhornLower]);
    const auto trimmed = [&](const SinkhornResult& result) {
      return std::vector(result.values.end() - problem.rows(), result.values.end());
    };
    expectClose(trimmed(actual), trimmed(expected), 10 * tolerance);
    expectClose(actual.gradients[0], expected.gradients[0], 10 * tolerance);
    expectClose(actual.gradients[1], expected.gradients[1], 10 * tolerance);
  }

  static void expectClose(const std::vector<double>& actual, const std::vector<double>& expected,
                          double tolerance) {
    double largest = 0;
    for (const double value : expected) largest = std::max(largest, std::abs(value));
    for (size_t i = 0; i < expected.size(); ++i) {
      ASSERT_NEAR(actual[i], expected[i], tolerance * largest) << i;
    }
  }

  static TestProblem clouds(int n, int m, int dimension, double order, Trimming trimming) {
    std::mt19937 random(n);
    return {{randomCloud(random, Shape::kNormal, n, dimension),
             randomCloud(random, Shape::kNormal, m, dimension)},
            {kEuclidean, order, trimming}};
  }

  CpuHandle cpu;
  int64_t gpu = 0;
  std::array<char, kMessageBytes> message{};
};

TEST_F(Cuda, PlainIterationsAgreeOnAwkwardProblems) {
  for (int seed = 0; seed < trials(16); ++seed) {
    SCOPED_TRACE(seed);
    expectAgreement(euclideanProblem(seed, 40), fixed(0, kFloat64, 3), 1e-6);
  }
}

// The first two have only negligible entries, and the others have costs whose last digits matter.
TEST_F(Cuda, CostsRoundAndVanishAlike) {
  for (const int seed : {119, 1422, 659, 1942}) {
    SCOPED_TRACE(seed);
    expectAgreement(euclideanProblem(seed, 40), fixed(0, kFloat64, 3), 1e-6);
  }
}

TEST_F(Cuda, AcceleratedSolvesAgree) {
  expectAgreement(clouds(20, 31, 3, 1, {{0.2, 0.2}, true}), converging(0), 1e-6);
  expectAgreement(clouds(33, 12, 2, 2, {{0.1, 0}, false}), converging(0.1, kFloat32), 1e-3);
}

TEST_F(Cuda, AStoredKernelMayOverflowSharedMemory) {
  expectAgreement(clouds(256, 256, 9, 2, {{0.1, 0.1}, true}), fixed(2, kFloat32, 3), 1e-5);
}

TEST_F(Cuda, ABlockStreamsWiderProblemsAndManyAxes) {
  expectAgreement(clouds(40, 300, 70, 2, {{0, 0.3}, false}), fixed(9, kFloat32, 1), 1e-5);
  expectAgreement(clouds(130, 290, 35, 1.5, {}), fixed(2, kFloat64, 1), 1e-11);
  expectAgreement(clouds(40, 50, 16, 2, {}), fixed(3, kTensorFloat32, 2), 2e-3);
}

TEST_F(Cuda, AGridSharesALargeProblem) {
  expectAgreement(clouds(700, 760, 2, 1, {{0.1, 0.1}, true}), fixed(0.5, kFloat32, 1), 1e-5);
}

// Problem 2 is too big for the budget, 4 is not finite, and 5 needs doubles.
TEST_F(Cuda, ABatchIsSplitToFitAndSurvivesBadProblems) {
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
