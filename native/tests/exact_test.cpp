#include <cmath>

#include "certificate.h"
#include "exact/cost_table.h"
#include "exact/dense.h"
#include "exact/dense_simplex.h"
#include "runtime/simd.h"

namespace barrow::test {
namespace {

using Exact = EachSimd;
INSTANTIATE_TEST_SUITE_P(Simd, Exact, testing::ValuesIn(availableSimd()));

// With no room for the dense simplex's two tables, a small problem gets the multiscale solver.
int64_t budgetWithoutTables(const TestProblem& problem) {
  const Sides<Sample> samples = Sample::pairAt(problem.sampleFields().data());
  return static_cast<int64_t>(denseBytes(problem.measure, kTunedSolver, samples) +
                              NormedPair::bytes(samples, problem.measure.metric) +
                              CostTable::bytes({samples[0].rows, samples[1].rows}));
}

void expectAgreement(int firstSeed, int count, int mostRows) {
  const CpuHandle cpu;
  for (int seed = firstSeed; seed < firstSeed + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = randomProblem(seed, mostRows);
    const ExactResult tuned = solveExact(cpu, problem);
    const ExactResult lemon = solveExact(cpu, problem, kLemonSolver);
    expectCertified(problem, tuned);
    ASSERT_EQ(lemon.status, kOk) << lemon.message.data();
    EXPECT_NEAR(tuned.cost(), lemon.cost(), 1e-10 * lemon.cost());
    const ExactResult sparse = solveExact(CpuHandle(1, budgetWithoutTables(problem)), problem);
    expectCertified(problem, sparse);
    EXPECT_NEAR(sparse.cost(), lemon.cost(), 1e-10 * lemon.cost());
  }
}

TEST_P(Exact, TinyProblemsAreCertifiedAndAgreeWithLemon) { expectAgreement(0, trials(400), 24); }

TEST_P(Exact, PricedProblemsAreCertifiedAndAgreeWithLemon) {
  expectAgreement(1000000, trials(40), 200);
}

// It may leave a problem to the multiscale solver, so the tests above would pass without it.
TEST_P(Exact, TheDenseSimplexSolvesTameProblemsItself) {
  const CpuHandle cpu;
  const Context context(cpu.get(), 0);
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    TestProblem problem = randomProblem(seed, 90);
    problem.measure.metric = kEuclidean;
    problem.measure.order = 1 + seed % 2;
    for (Cloud& cloud : problem.clouds) {
      cloud.points = randomCloud(random, Shape::kNormal, cloud.rows(), 5).points;
      cloud.dimension = 5;
    }
    const Sides<Sample> samples = Sample::pairAt(problem.sampleFields().data());
    const Masses masses = exactMasses(samples, problem.measure.trimming);
    const Groups first = Groups::ofRepeats(rowsUpTo(samples[0].rows), masses.capacities[0]);
    const Groups second = Groups::ofRepeats(rowsUpTo(samples[1].rows), masses.capacities[1]);
    Reservation memory(context, 0);
    const auto solution =
        solveDenseSimplex(context, *pointCosts(samples, Ground::of(problem.measure)),
                          {&first.support(), &second.support()}, masses.totals, memory);
    const double optimum = solveExact(cpu, problem, kLemonSolver).cost();
    EXPECT_NEAR(solution ? solution->cost(masses.totals) : -1, optimum, 1e-10 * optimum);
  }
}

TEST(ExactLarge, ProblemsWithBoxesAndStoredCostsAreCertified) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = randomProblem(seed, 1500);
    expectCertified(problem, solveExact(cpu, problem));
  }
}

// So many nodes get a Tour. One side is short, since a certificate reads every pair.
TEST(ExactLarge, ProblemsWithLargeTreesAreCertified) {
  const CpuHandle cpu;
  for (int seed = 0; seed < 2 + trials(1) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Shape shape = std::array{Shape::kOutliers, Shape::kHeavyTails, Shape::kNormal,
                                   Shape::kFarClusters}[seed % 4];
    TestProblem problem{{}, randomProblem(seed, 1).measure};
    problem.clouds[seed % 2] = randomCloud(random, shape, 12000, 3);
    problem.clouds[1 - seed % 2] = randomCloud(random, shape, 301, 3);
    expectCertified(problem, solveExact(cpu, problem));
  }
}

TEST_P(Exact, AMatrixGivesWhatItsPointsGive) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(20); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = randomProblem(seed, 150);
    const Sides<int> sizes = {problem.clouds[0].rows(), problem.clouds[1].rows()};
    std::vector<double> costs;
    for (int i = 0; i < sizes[0]; ++i) {
      for (int j = 0; j < sizes[1]; ++j) costs.push_back(problem.cost(i, j));
    }
    std::vector<int64_t> samples = problem.sampleFields();
    samples[kSamplePoints] = samples[kSampleFields + kSamplePoints] = 0;
    const std::vector<int64_t> matrix = {addressOf(costs.data()), 0, 0, sizes[0], sizes[1], 0, 0};
    ExactResult result(problem);
    result.status = solveExactMatrix(cpu.get(), 0, problem.measureFields().data(), kTunedSolver,
                                     samples.data(), matrix.data(), result.values.data(),
                                     result.indices.data(), result.message.data());
    expectCertified(problem, result);
  }
}

// The line's cost without its plan, as slices take it.
double briefCost(const CpuHandle& cpu, const TestProblem& line) {
  ExactResult brief(line);
  measureLines(cpu.get(), 0, line.measureFields().data(), 1, line.sampleFields().data(),
               brief.values.data(), &brief.status, brief.message.data());
  return brief.cost();
}

TEST_P(Exact, TheLineIsCertifiedAndAgreesWithTheGeneralSolver) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    TestProblem line = randomProblem(seed, seed % 30 == 0 ? 700 : 40);
    line.measure.metric = kEuclidean;
    // On the diagonal, the largest difference is the line's own.
    TestProblem plane = line;
    plane.measure.metric = kChebyshev;
    for (int side = 0; side < 2; ++side) {
      Cloud& cloud = line.clouds[side];
      cloud.points.resize(cloud.rows());
      cloud.dimension = 1;
      // Tenths make ties that rounding breaks at random.
      for (double& value : cloud.points)
        value = seed % 3 == 0 ? std::round(10 * value + 9 * side) / 10 : value;
      if (seed % 5 == 0) cloud.points[seed % cloud.rows()] = -1e16;
      plane.clouds[side] = {{}, cloud.weights, 2};
      for (const double value : cloud.points)
        plane.clouds[side].points.insert(plane.clouds[side].points.end(), {value, value});
    }
    const ExactResult result = solveExact(cpu, line);
    expectCertified(line, result);
    EXPECT_NEAR(result.cost(), solveExact(cpu, plane).cost(), 1e-11 * result.cost());
    EXPECT_NEAR(briefCost(cpu, line), result.cost(), 1e-13 * result.cost());
  }
}

// Of x = {0, far} and y = {0}, only the far row costs anything: its share times its distance.
TEST(ExactLine, AFarRowKeepsTheDigitsOfATinyWeight) {
  const CpuHandle cpu;
  for (const double weight : {1e-3, 1e-9, 1e-15, 1e-21}) {
    SCOPED_TRACE(weight);
    const TestProblem line{{Cloud{{0, -1e12}, {1, weight}}, Cloud{{0}}}, {kEuclidean, 1}};
    const double cost = 1e12 * weight / (1 + weight);
    EXPECT_NEAR(briefCost(cpu, line), cost, 1e-13 * cost);
  }
}

// Long excursions and close levels are where the line's search skips work.
TEST(ExactLine, ManyWeightedRowsAreCertified) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(6); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    TestProblem line{{}, {kEuclidean, std::array{1.0, 2.0, 1.5}[seed % 3], {{0.05, 0.05}}}};
    for (int side = 0; side < 2; ++side) {
      Cloud& cloud = line.clouds[side] = randomCloud(random, Shape::kNormal, 900 + 300 * side, 1);
      for (double& value : cloud.points) {
        value += 0.3 * side * (seed % 2);
        cloud.weights.push_back(std::exponential_distribution()(random));
      }
    }
    const ExactResult result = solveExact(cpu, line);
    expectCertified(line, result);
    EXPECT_NEAR(briefCost(cpu, line), result.cost(), 1e-13 * result.cost());
  }
}

TEST(ExactLine, ConstantColumnsLeaveALine) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    TestProblem problem = randomProblem(seed, 40);
    for (int side = 0; side < 2; ++side) {
      Cloud& cloud = problem.clouds[side];
      for (int i = 0; i < std::ssize(cloud.points); ++i) {
        // In every third problem the two samples' constants differ, and there is no line.
        if (i % cloud.dimension != seed % cloud.dimension)
          cloud.points[i] = 7 + (seed % 3 == 0 ? side : 0);
      }
    }
    expectCertified(problem, solveExact(cpu, problem));
  }
}

TEST(ExactOrders, HugeOrdersAgreeWithLemon) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(30); ++seed) {
    SCOPED_TRACE(seed);
    TestProblem problem = randomProblem(seed, 70);
    problem.measure.order = std::array{30.0, 400.0, 1e5, 1e300}[seed % 4];
    const ExactResult tuned = solveExact(cpu, problem);
    const ExactResult lemon = solveExact(cpu, problem, kLemonSolver);
    ASSERT_EQ(tuned.status, kOk) << tuned.message.data();
    ASSERT_EQ(lemon.status, kOk) << lemon.message.data();
    const double expected = lemon.values[kTransportDistance];
    EXPECT_NEAR(tuned.values[kTransportDistance], expected, 1e-10 * expected);
  }
}

TEST(ExactThreads, ResultsDoNotDependOnTheThreadCount) {
  for (int seed = 0; seed < 6; ++seed) {
    const TestProblem problem = randomProblem(seed, 900);
    const ExactResult one = solveExact(CpuHandle(1), problem);
    const ExactResult many = solveExact(CpuHandle(8), problem);
    EXPECT_EQ(one.values, many.values);
    EXPECT_EQ(one.indices, many.indices);
  }
}

TEST(ExactFailures, ABudgetAndACancellationAreReported) {
  const TestProblem problem = randomProblem(3, 900);
  EXPECT_EQ(solveExact(CpuHandle(2, 1000), problem).status, kOutOfMemory);
  const std::array<int64_t, kControlFields> control = {1, 0};
  EXPECT_EQ(solveExact(CpuHandle(), problem, kTunedSolver, addressOf(control.data())).status,
            kCancelled);
}

}  // namespace
}  // namespace barrow::test
