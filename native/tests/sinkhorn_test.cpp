#include <cmath>

#include "certificate.h"
#include "runtime/simd.h"
#include "sinkhorn_runs.h"

namespace barrow::test {
namespace {

using Sinkhorn = EachSimd;
INSTANTIATE_TEST_SUITE_P(Simd, Sinkhorn, testing::ValuesIn(availableSimd()));

TEST_P(Sinkhorn, ConvergesByDefaultAndItsBoundsHoldTheExactCost) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(120) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = euclideanProblem(seed, 40);
    const double exact = solveExact(cpu, problem).cost();
    for (const Precision precision : {kFloat64, kFloat32}) {
      const auto result = runSinkhorn(solveSinkhorn, cpu.get(), problem, converging(0, precision));
      ASSERT_EQ(result.status, kOk) << result.message.data();
      EXPECT_LE(result.values[kSinkhornLower], exact);
      EXPECT_GE(result.values[kSinkhornUpper], exact);
    }
  }
}

TEST_P(Sinkhorn, BoundsHoldAfterAnyNumberOfIterations) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = euclideanProblem(seed, 40);
    const double exact = solveExact(cpu, problem).cost();
    const Entropy options =
        fixed(std::pow(10, seed % 7 - 4), seed % 2 ? kFloat32 : kFloat64, seed % 9);
    const auto result = runSinkhorn(solveSinkhorn, cpu.get(), problem, options);
    ASSERT_EQ(result.status, kOk) << result.message.data();
    EXPECT_EQ(result.values[kSinkhornIterations], seed % 9);
    EXPECT_LE(result.values[kSinkhornLower], exact);
    EXPECT_GE(result.values[kSinkhornUpper], exact);
  }
}

// Floats cannot tell the far rows' distances from each other, and these are the shortest.
TEST_P(Sinkhorn, FloatsDoNotOverlookAFarClusterThatBothSamplesHave) {
  const CpuHandle cpu;
  const TestProblem problem = euclideanProblem(10228, 40);
  const auto inDoubles = runSinkhorn(solveSinkhorn, cpu.get(), problem, converging(0));
  const auto inFloats = runSinkhorn(solveSinkhorn, cpu.get(), problem, converging(0, kFloat32));
  EXPECT_NEAR(inFloats.values[kSinkhornCost], inDoubles.values[kSinkhornCost], 1e-4);
  EXPECT_LE(inFloats.values[kSinkhornLower], solveExact(cpu, problem).cost());
}

// A row at 1e9 has a mass of 1e-10 more than can be trimmed.
TEST_P(Sinkhorn, TheUpperBoundPaysForATraceOfJunk) {
  const CpuHandle cpu;
  const TestProblem problem = euclideanProblem(139484, 40);
  const auto result = runSinkhorn(solveSinkhorn, cpu.get(), problem, converging(0, kFloat32));
  EXPECT_GE(result.values[kSinkhornUpper], solveExact(cpu, problem).cost());
}

// With every entry recomputed from the potentials, the plan has the stated marginals and cost.
TEST_P(Sinkhorn, PotentialsGiveThePlan) {
  const CpuHandle cpu;
  std::mt19937 random(1);
  for (const double order : {1.0, 2.0, 2.5}) {
    const TestProblem problem{
        {randomCloud(random, Shape::kNormal, 64, 5), randomCloud(random, Shape::kGrid, 97, 5)},
        {kEuclidean, order, {{0.2, 0.1}, false}}};
    const auto result = runSinkhorn(solveSinkhorn, cpu.get(), problem, converging(0.7));
    const double* potentials = &result.values[kSinkhornFields];
    double cost = 0;
    for (int i = 0; i < 64; ++i) {
      double sent = 0;
      for (int j = 0; j < 97; ++j) {
        const double entry =
            problem.capacity(0, i) * problem.capacity(1, j) *
            std::exp((potentials[i] + potentials[64 + j] - problem.cost(i, j)) / 0.7);
        sent += entry;
        cost += entry * problem.cost(i, j);
      }
      EXPECT_NEAR(sent / 0.9 + potentials[problem.rows() + i], 1.0 / 64, 1e-13);
    }
    EXPECT_NEAR(cost, result.values[kSinkhornCost], 1e-11 * cost);
  }
}

TEST(SinkhornMemory, StreamingAndThreadsChangeNoBit) {
  std::mt19937 random(2);
  const TestProblem problem{
      {randomCloud(random, Shape::kNormal, 1100, 3), randomCloud(random, Shape::kNormal, 1000, 3)},
      {kEuclidean, 2, {{0.1, 0.1}, true}}};
  const Entropy options = fixed(1, kFloat32, 5);
  const auto stored = runSinkhorn(solveSinkhorn, CpuHandle(1).get(), problem, options);
  const auto streamed = runSinkhorn(solveSinkhorn, CpuHandle(2, 1 << 20).get(), problem, options);
  ASSERT_EQ(streamed.status, kOk) << streamed.message.data();
  EXPECT_EQ(stored.values, streamed.values);
  EXPECT_EQ(stored.gradients, streamed.gradients);
}

}  // namespace
}  // namespace barrow::test
