#include "geometry/envelopes.h"

#include "problems.h"

namespace barrow::test {
namespace {

// Potentials as a shift gives them, with noise. Some targets are left out.
std::vector<Wide> steepPotentials(std::mt19937& random, const Cloud& cloud, double slope) {
  std::vector<Wide> potentials;
  for (int row = 0; row < cloud.rows(); ++row) {
    const double value = slope * cloud.points[size_t{1} * row * cloud.dimension] +
                         1e-3 * std::normal_distribution()(random);
    potentials.push_back({random() % 20 == 0 ? -HUGE_VAL : value});
  }
  return potentials;
}

TEST(Envelopes, NoPairIsBelowTheBoundOfItsBoxes) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto shape = static_cast<Shape>(seed % static_cast<int>(Shape::kCount));
    const int dimension = 1 + seed / 6 % Boxes::kMostAxes;
    TestProblem problem{{randomCloud(random, shape, kPanel - seed % 2, dimension),
                         randomCloud(random, shape, 150, dimension)},
                        {kEuclidean, std::array{1.0, 2.0, 1.5, 7.3, 2.0}[seed % 5]}};
    const double shift = std::array{0.0, 3.0, 1e3, 1e9}[random() % 4];
    for (size_t i = 0; i < problem.clouds[1].points.size(); i += dimension) {
      problem.clouds[1].points[i] += shift;
    }
    const double order = problem.measure.order;
    const auto potentials =
        steepPotentials(random, problem.clouds[1], order * std::pow(shift, order - 1));
    std::array<double, kPanel> allowances{};
    for (int query = 0; query < kPanel; ++query) {
      const bool isReal = query < problem.clouds[0].rows();
      allowances[query] =
          isReal ? problem.cost(query, 0) - std::max(potentials[0].high, 0.0) : -HUGE_VAL;
    }
    const Sides<Sample> samples = Sample::pairAt(problem.sampleFields().data());
    const Boxes queries(samples[0], rowsUpTo(samples[0].rows));
    const Boxes targets(samples[1], rowsUpTo(samples[1].rows));
    const Envelopes envelopes(Context(cpu.get(), 0), Ground::of(problem.measure), targets,
                              potentials);
    for (int level = 1; level < targets.levels(); ++level) {
      for (int target = 0; target < samples[1].rows; ++target) {
        const double bound =
            envelopes.leastExcess(queries, 0, allowances.data(), level, target / (kPanel << level));
        for (int query = 0; query < samples[0].rows; ++query) {
          ASSERT_LE(bound, 1.0L * problem.cost(query, target) - potentials[target].high -
                               allowances[query]);
        }
      }
    }
  }
}

// With a shift of 1,000 the potentials span thousands within a box, and the pairs' excess is 9 or
// more.
TEST(Envelopes, ASteepSlopeDoesNotHideThatABoxIsFar) {
  const CpuHandle cpu;
  TestProblem problem{{Cloud{{}, {}, 1}, Cloud{{}, {}, 1}}, {kEuclidean, 2}};
  std::array<Wide, size_t{2} * kPanel> potentials;
  std::array<double, kPanel> allowances{};
  for (int i = 0; i < kPanel; ++i) {
    allowances[i] = -2000 * problem.clouds[0].points.emplace_back(1.0 * i / kPanel);
  }
  for (int j = 0; j < 2 * kPanel; ++j) {
    potentials[j] = {2000 * problem.clouds[1].points.emplace_back(1004 + 0.5 * j / kPanel) - 1e6};
  }
  const Sides<Sample> samples = Sample::pairAt(problem.sampleFields().data());
  const Boxes targets(samples[1], rowsUpTo(samples[1].rows));
  const double bound =
      Envelopes(Context(cpu.get(), 0), Ground::of(problem.measure), targets, potentials)
          .leastExcess(Boxes(samples[0], rowsUpTo(kPanel)), 0, allowances.data(), 1, 0);
  EXPECT_GT(bound, 8);
}

}  // namespace
}  // namespace barrow::test
