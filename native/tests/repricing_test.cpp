// Searches that skip pairs by their margins, against searches of all pairs.
#include "exact/repricing.h"

#include "certificate.h"

namespace barrow::test {
namespace {

TEST(Repricing, FindsTheViolatedPairsThatAFullSearchFinds) {
  constexpr int kPerQuery = 3;
  const CpuHandle cpu;
  const Context context(cpu.get(), 0);
  int violated = 0;
  for (int seed = 0; seed < trials(6) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto shape = static_cast<Shape>(seed % static_cast<int>(Shape::kCount));
    const TestProblem problem{
        {randomCloud(random, shape, 300, 9), randomCloud(random, shape, 600, 9)},
        {kEuclidean, 1.0 + seed % 2}};
    const auto costs =
        pointCosts(Sample::pairAt(problem.sampleFields().data()), Ground::of(problem.measure));
    const Sides<std::vector<int>> rows = {rowsUpTo(300), rowsUpTo(600)};
    bool floatsSuffice = true;
    Pricer pricer(context, *costs, {rows[0], rows[1]}, floatsSuffice);
    Repricer repricer(pricer);
    Sides<std::vector<Wide>> potentials = {std::vector<Wide>(300), std::vector<Wide>(600)};
    Search search{0, {potentials[0], potentials[1]}, kPerQuery, HUGE_VAL, {1e-12}};
    const std::vector<Candidate> nearest = repricer.searchAfresh(search);
    for (size_t i = 0; i < rows[0].size(); ++i) potentials[0][i] = {nearest[i * kPerQuery].cost};

    // Most potentials move a little, and a few so far that they pass every margin.
    search.keyBelow = 0;
    for (int round = 0; round < 4; ++round) {
      for (std::vector<Wide>& side : potentials) {
        for (Wide& potential : side) {
          potential.high += std::normal_distribution()(random) * (random() % 50 == 0 ? 3 : 0.01);
        }
      }
      const std::vector<Candidate> expected = pricer.search(search);
      const std::vector<Candidate> actual = repricer.search(search);
      for (size_t i = 0; i < expected.size(); ++i) {
        ASSERT_EQ(actual[i].key, expected[i].key) << i;
        violated += expected[i].target >= 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(violated, 1000);
}

// These have enough rows and columns for margins, and too few columns for stored costs.
TEST(Repricing, SolvesAreCertified) {
  const CpuHandle cpu;
  for (int seed = 0; seed < trials(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto shape = static_cast<Shape>(seed % static_cast<int>(Shape::kCount));
    const int dimension = 7 + seed % 13;
    TestProblem problem{{randomCloud(random, shape, 520 + seed % 5 * 60, dimension),
                         randomCloud(random, shape, 700, dimension)},
                        randomProblem(seed, 1).measure};
    // Some shapes have rows of zeros, which have no direction.
    if (problem.measure.metric == kCosine && shape != Shape::kNormal)
      problem.measure.metric = kEuclidean;
    expectCertified(problem, solveExact(cpu, problem));
  }
}

}  // namespace
}  // namespace barrow::test
