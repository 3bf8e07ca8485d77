#include "barrow/curve.h"

#include "barrow/neighbours.h"

#include <algorithm>
#include <cmath>

#include "certificate.h"

namespace barrow::test {
namespace {

TEST(Curve, EachPointIsTheExactCostAtItsTrimming) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    TestProblem problem = randomProblem(seed, 90);
    problem.measure.metric = kEuclidean;
    problem.measure.trimming = {{0.35, 0.35}, true};
    std::vector<double> points(size_t{kCurveFields} * kMostCurvePoints);
    std::array<char, kMessageBytes> message{};
    int count = 0;
    ASSERT_EQ(traceCurve(cpu.get(), 0, problem.measureFields().data(),
                         problem.sampleFields().data(), points.data(), &count, message.data()),
              kOk)
        << message.data();
    EXPECT_EQ(points[kCurveEps], 0.35);
    EXPECT_EQ(points[(count - 1) * kCurveFields + kCurveEps], 0);
    for (int k = 0; k < count; ++k) {
      const double* point = &points[size_t{kCurveFields} * k];
      problem.measure.trimming.share = {point[kCurveEps], point[kCurveEps]};
      const double expected = solveExact(cpu, problem).cost();
      EXPECT_NEAR(point[kCurveCost], expected, 1e-9 * expected) << "at " << point[kCurveEps];
    }
  }
}

TEST(Curve, NearestLengthsAreThoseOfAFullSearch) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(30); ++seed) {
    TestProblem problem = randomProblem(seed, 200);
    problem.measure = {};
    std::vector<double> lengths(problem.rows());
    std::array<char, kMessageBytes> message{};
    ASSERT_EQ(findNearestLengths(cpu.get(), 0, problem.sampleFields().data(), lengths.data(),
                                 message.data()),
              kOk);
    for (int j = 0; j < problem.clouds[1].rows(); ++j) {
      double least = problem.clouds[1].mass(j) > 0 ? HUGE_VAL : 0;
      for (int i = 0; i < problem.clouds[0].rows(); ++i) {
        if (problem.clouds[0].mass(i) > 0) least = std::min(least, problem.cost(i, j));
      }
      ASSERT_NEAR(lengths[problem.clouds[0].rows() + j], least, 1e-13 * least) << seed;
    }
  }
}

}  // namespace
}  // namespace barrow::test
