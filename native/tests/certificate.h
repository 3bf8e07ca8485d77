// Runs the exact solvers through the flat API, and checks their answers by duality.
#pragma once

#include "barrow/exact.h"
#include "problems.h"

namespace barrow::test {

struct ExactResult {
  explicit ExactResult(const TestProblem& problem);

  double cost() const { return values[kTransportCost]; }

  int status = kInternalError;
  std::array<char, kMessageBytes> message{};
  std::vector<double> values;
  std::vector<int> indices;
};

ExactResult solveExact(const CpuHandle& cpu, const TestProblem& problem,
                       ExactSolver solver = kTunedSolver, int64_t control = 0);

// The plan is feasible and has the stated cost, and the potentials prove it optimal.
void expectCertified(const TestProblem& problem, const ExactResult& result);

}  // namespace barrow::test
