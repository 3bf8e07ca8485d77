#include "barrow/smooth.h"

#include <cmath>

#include "certificate.h"

namespace barrow::test {
namespace {

std::array<double, kSmoothFields> smooth(const CpuHandle& cpu, const TestProblem& problem,
                                         double sigma) {
  const std::array<double, kSmoothOptions> options = {sigma, 0.3, 1, 0, 0};
  std::array<double, kSmoothFields> result{};
  std::array<char, kMessageBytes> message{};
  std::vector<double> gradient(static_cast<size_t>(problem.rows()) * problem.clouds[0].dimension);
  EXPECT_EQ(measureSmooth(cpu.get(), 0, options.data(), problem.sampleFields().data(), nullptr,
                          addressOf(gradient.data()), result.data(), message.data()),
            kOk)
      << message.data();
  for (const double slope : gradient) EXPECT_TRUE(std::isfinite(slope));
  return result;
}

// Smoothing never lengthens the distance, and shortens it by at most 2σ√d.
TEST(Smooth, LiesJustBelowThePlainDistance) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    TestProblem problem = randomProblem(seed, 30);
    problem.measure = {};
    const double plain = solveExact(cpu, problem).cost();
    const double sigma = (plain + 1e-3) * std::pow(10, seed % 4 - 2);
    const auto result = smooth(cpu, problem, sigma);
    EXPECT_LE(result[kSmoothLower], result[kSmoothDistance]);
    EXPECT_LE(result[kSmoothDistance], result[kSmoothUpper]);
    EXPECT_LE(result[kSmoothLower], plain * (1 + 1e-8));
    EXPECT_GE(result[kSmoothUpper], plain - 2 * sigma * std::sqrt(problem.clouds[0].dimension));
  }
}

}  // namespace
}  // namespace barrow::test
