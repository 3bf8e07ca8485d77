// Skewed data and small regularisations, on which plain steps take thousands of iterations.
#include <cmath>

#include "certificate.h"
#include "sinkhorn_runs.h"

namespace barrow::test {
namespace {

enum class Law { kNormal, kLognormal, kPrices, kClusters };

struct HardCase {
  const char* name;
  Law law;
  Sides<int> rows;
  double order;
  double trimming;
  bool isWeighted;
  double regularisation;
  Precision precision;
  // About half as many again as it takes.
  int mostIterations;
};

// NOLINTNEXTLINE(readability-identifier-naming)
void PrintTo(const HardCase& hard, std::ostream* out) { *out << hard.name; }

Cloud cloudOf(std::mt19937& random, const HardCase& hard, int rows) {
  Cloud cloud = randomCloud(random, Shape::kNormal, rows, 4);
  for (int i = 0; i < std::ssize(cloud.points); ++i) {
    double& value = cloud.points[i];
    if (hard.law == Law::kLognormal) value = std::exp(2 * value);
    // One long column of rounded values outweighs the others.
    if (hard.law == Law::kPrices && i % 4 == 0) value = 1000 * std::round(20 * std::exp(value));
    // Equal clusters exchange almost no mass, and are too large for a row's draws to leave them.
    if (hard.law == Law::kClusters) value += 7 * (i / 4 % 16 >> i % 4 & 1);
  }
  for (int row = 0; hard.isWeighted && row < rows; ++row) {
    cloud.weights.push_back(std::exponential_distribution()(random));
  }
  return cloud;
}

TestProblem problemOf(const HardCase& hard) {
  std::mt19937 random(3);
  return {{cloudOf(random, hard, hard.rows[0]), cloudOf(random, hard, hard.rows[1])},
          {kEuclidean, hard.order, {{hard.trimming, hard.trimming}, true}}};
}

// Only the optimum has the form a b exp((f + g - c) / λ) and the right marginals, so this
// recomputes both from the potentials.
void expectOptimal(const TestProblem& problem, const SinkhornResult& result, double tolerance) {
  const int rows = problem.clouds[0].rows();
  const double regularisation = result.values[kSinkhornRegularisation];
  const double* potentials = &result.values[kSinkhornFields];
  const double* trimmed = potentials + problem.rows();
  std::vector<double> masses;
  for (int side = 0; side < 2; ++side) {
    for (int i = 0; i < problem.clouds[side].rows(); ++i)
      masses.push_back(problem.capacity(side, i));
  }
  std::vector<double> sums(trimmed, trimmed + problem.rows());
  double moved = 0;
  double cost = 0;
  for (int i = 0; i < rows; ++i) {
    for (int j = rows; j < problem.rows(); ++j) {
      const double each = problem.cost(i, j - rows);
      const double entry =
          masses[i] * masses[j] * std::exp((potentials[i] + potentials[j] - each) / regularisation);
      sums[i] += entry;
      sums[j] += entry;
      moved += entry;
      cost += entry * each;
    }
  }
  double error = 0;
  for (int node = 0; node < problem.rows(); ++node) error += std::abs(sums[node] - masses[node]);
  EXPECT_LE(error, tolerance);
  EXPECT_NEAR(moved, problem.movedMass(), tolerance);
  EXPECT_NEAR(cost, result.values[kSinkhornCost], tolerance * cost);
}

using SinkhornConvergence = testing::TestWithParam<HardCase>;

INSTANTIATE_TEST_SUITE_P(
    Hard, SinkhornConvergence,
    testing::Values(
        HardCase{"Lognormal", Law::kLognormal, {600, 600}, 2, 0, false, 0, kFloat64, 240},
        HardCase{"Trimmed", Law::kLognormal, {600, 600}, 2, 0.02, false, 0, kFloat64, 200},
        HardCase{"Weighted", Law::kLognormal, {500, 350}, 2, 0, true, 0, kFloat64, 270},
        HardCase{"FirstOrder", Law::kLognormal, {600, 600}, 1, 0, false, 0, kFloat64, 180},
        HardCase{"Floats", Law::kLognormal, {600, 600}, 1, 0, false, 0, kFloat32, 125},
        HardCase{"Prices", Law::kPrices, {600, 600}, 2, 0, false, 0, kFloat64, 155},
        HardCase{"Clusters", Law::kClusters, {640, 640}, 2, 0, false, 1, kFloat64, 70},
        HardCase{"Cold", Law::kNormal, {1000, 1000}, 2, 0, false, 0.01, kFloat64, 190},
        HardCase{"Colder", Law::kNormal, {1000, 1000}, 2, 0, false, 0.001, kFloat64, 250},
        HardCase{"ColdAndTrimmed", Law::kNormal, {400, 571}, 2, 0.1, true, 0.001, kFloat64, 350}),
    testing::PrintToStringParamName());

TEST_P(SinkhornConvergence, ReachesTheOptimumInFewIterations) {
  const CpuHandle cpu;
  const HardCase& hard = GetParam();
  const TestProblem problem = problemOf(hard);
  const auto result = runSinkhorn(solveSinkhorn, cpu.get(), problem,
                                  converging(hard.regularisation, hard.precision));
  ASSERT_EQ(result.status, kOk) << result.message.data();
  EXPECT_EQ(result.values[kSinkhornPrecision], static_cast<int>(hard.precision));
  EXPECT_LE(result.values[kSinkhornIterations], hard.mostIterations);
  // The solver's tolerance, and as much again for the rounding of the exponents.
  expectOptimal(problem, result, hard.precision == kFloat64 ? 2e-8 : 2e-4);
  const double exact = solveExact(cpu, problem).cost();
  EXPECT_LE(result.values[kSinkhornLower], exact);
  EXPECT_GE(result.values[kSinkhornUpper], exact);
}

TEST(SinkhornPreconditioner, StreamingAndThreadsChangeNoBit) {
  const TestProblem problem = problemOf({"", Law::kLognormal, {600, 700}, 2, 0.01});
  const auto stored = runSinkhorn(solveSinkhorn, CpuHandle(1).get(), problem, converging(0));
  const auto streamed =
      runSinkhorn(solveSinkhorn, CpuHandle(2, 4 << 20).get(), problem, converging(0));
  ASSERT_EQ(streamed.status, kOk) << streamed.message.data();
  EXPECT_EQ(stored.values, streamed.values);
}

TEST(SinkhornPreconditioner, IsLeftOutOfABudgetThatHasNoRoomForIt) {
  const TestProblem problem = problemOf({"", Law::kLognormal, {3000, 20}, 1, 0});
  const auto result =
      runSinkhorn(solveSinkhorn, CpuHandle(1, 2 << 20).get(), problem, converging(0));
  ASSERT_EQ(result.status, kOk) << result.message.data();
  expectOptimal(problem, result, 2e-8);
}

}  // namespace
}  // namespace barrow::test
