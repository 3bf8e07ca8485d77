#include "certificate.h"

#include <algorithm>
#include <cmath>

namespace barrow::test {
namespace {

void expectFeasiblePlan(const TestProblem& problem, const ExactResult& result) {
  const size_t rows = problem.rows();
  const double* trimmed = &result.values[kTransportFields + rows];
  const double* masses = trimmed + rows;
  Sides<std::vector<double>> sent = {std::vector<double>(problem.clouds[0].rows()),
                                     std::vector<double>(problem.clouds[1].rows())};
  double moved = 0;
  double cost = 0;
  for (size_t move = 0; move < static_cast<size_t>(result.values[kTransportPlanSize]); ++move) {
    ASSERT_GT(masses[move], 0);
    sent[0].at(result.indices[move]) += masses[move];
    sent[1].at(result.indices[rows + move]) += masses[move];
    moved += masses[move];
    cost += masses[move] * problem.cost(result.indices[move], result.indices[rows + move]);
  }
  EXPECT_NEAR(moved, problem.movedMass(), 1e-12);
  EXPECT_NEAR(cost, result.cost(), 1e-10 * cost);
  for (int side = 0; side < 2; ++side) {
    for (int row = 0; row < problem.clouds[side].rows(); ++row) {
      const double capacity = problem.capacity(side, row);
      const double kept = capacity == 0 ? 0 : sent[side][row] / capacity;
      ASSERT_LE(sent[side][row], capacity + 1e-13);
      ASSERT_NEAR(*trimmed++, problem.clouds[side].mass(row) * (1 - kept), 1e-12);
    }
  }
}

void expectProvingPotentials(const TestProblem& problem, const ExactResult& result) {
  const Sides<int> sizes = {problem.clouds[0].rows(), problem.clouds[1].rows()};
  const Sides<const double*> potentials = {&result.values[kTransportFields],
                                           &result.values[kTransportFields + sizes[0]]};
  long double dual = 0;
  double magnitude = 0;
  for (int side = 0; side < 2; ++side) {
    const double highest = *std::max_element(potentials[side], potentials[side] + sizes[side]);
    dual += static_cast<long double>(highest) * problem.movedMass();
    for (int row = 0; row < sizes[side]; ++row) {
      dual -=
          static_cast<long double>(highest - potentials[side][row]) * problem.capacity(side, row);
      magnitude += std::abs(potentials[side][row]) * problem.capacity(side, row);
    }
    magnitude += std::abs(highest);
  }
  // The second term is this check's own rounding.
  EXPECT_NEAR(static_cast<double>(dual), result.cost(), 1e-9 * result.cost() + 1e-14 * magnitude);
  EXPECT_LE(result.values[kTransportGap], 1e-9 * result.cost());
  for (int first = 0; first < sizes[0]; ++first) {
    for (int second = 0; second < sizes[1]; ++second) {
      const double cost = problem.cost(first, second);
      const double size = cost + std::abs(potentials[0][first]) + std::abs(potentials[1][second]);
      ASSERT_LE(potentials[0][first] + potentials[1][second] - cost,
                1e-12 * size + 1e-10 * result.cost())
          << first << ", " << second;
    }
  }
}

}  // namespace

ExactResult::ExactResult(const TestProblem& problem)
    : values(kTransportFields + size_t{3} * problem.rows()), indices(size_t{2} * problem.rows()) {}

ExactResult solveExact(const CpuHandle& cpu, const TestProblem& problem, ExactSolver solver,
                       int64_t control) {
  ExactResult result(problem);
  solveExactPoints(cpu.get(), control, problem.measureFields().data(), solver, 1,
                   problem.sampleFields().data(), result.values.data(), result.indices.data(),
                   &result.status, result.message.data());
  return result;
}

void expectCertified(const TestProblem& problem, const ExactResult& result) {
  ASSERT_EQ(result.status, kOk) << result.message.data();
  expectFeasiblePlan(problem, result);
  expectProvingPotentials(problem, result);
}

}  // namespace barrow::test
