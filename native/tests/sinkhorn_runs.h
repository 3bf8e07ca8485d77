// Runs Sinkhorn through a back end's flat API.
#pragma once

#include <array>

#include "barrow/sinkhorn.h"
#include "problems.h"

namespace barrow::test {

using Entropy = std::array<double, kEntropyFields>;

inline Entropy converging(double regularisation, Precision precision = kFloat64) {
  return {regularisation, static_cast<double>(precision), 0, 20000, 0};
}

inline Entropy fixed(double regularisation, Precision precision, int iterations) {
  return {regularisation, static_cast<double>(precision), 0, static_cast<double>(iterations), 1};
}

struct SinkhornResult {
  int status = kInternalError;
  std::array<char, kMessageBytes> message{};
  std::vector<double> values;
  Sides<std::vector<double>> gradients;
};

inline SinkhornResult runSinkhorn(decltype(solveSinkhorn)* solve, int64_t device,
                                  const TestProblem& problem, const Entropy& options,
                                  int64_t control = 0) {
  SinkhornResult result;
  result.values.resize(kSinkhornFields + size_t{2} * problem.rows());
  Sides<int64_t> addresses{};
  for (int side = 0; side < 2; ++side) {
    result.gradients[side].resize(problem.clouds[side].points.size());
    addresses[side] = addressOf(result.gradients[side].data());
  }
  solve(device, control, problem.measureFields().data(), options.data(), 1,
        problem.sampleFields().data(), addresses.data(), result.values.data(), &result.status,
        result.message.data());
  return result;
}

inline TestProblem euclideanProblem(int seed, int mostRows) {
  TestProblem problem = randomProblem(seed, mostRows);
  problem.measure.metric = kEuclidean;
  problem.measure.order = std::array{1.0, 2.0, 2.0, 1.5}[seed % 4];
  return problem;
}

}  // namespace barrow::test
