// The auction's start for the simplex, alone and within solves that are large enough to use it.
#include "exact/auction.h"

#include "certificate.h"
#include "exact/auction_stages.h"
#include "exact/forest.h"
#include "exact/simplex.h"

namespace barrow::test {
namespace {

// A problem with all its arcs, in the simplex's numbering.
struct Network {
  explicit Network(const TestProblem& problem)
      : exact(exactMasses(Sample::pairAt(problem.sampleFields().data()), problem.measure.trimming)),
        sources(problem.clouds[0].rows() + 1) {
    for (int side = 0; side < 2; ++side) {
      masses.insert(masses.end(), exact.capacities[side].begin(), exact.capacities[side].end());
      masses.push_back(exact.totals.unmoved(1 - side));
    }
    const auto nodes = static_cast<int>(masses.size());
    for (int from = 0; from < sources; ++from) {
      for (int to = sources; to < nodes; ++to) {
        const int dummies = (from == sources - 1 ? 1 : 0) + (to == nodes - 1 ? 1 : 0);
        if (dummies == 2 || masses[from] == 0 || masses[to] == 0) continue;
        arcs.push_back({from, to, dummies == 1 ? 0 : problem.cost(from, to - sources)});
      }
    }
  }

  Masses exact;
  int sources;
  std::vector<Mass> masses;
  std::vector<Arc> arcs;
};

// Every trimming and metric, on normal rows of one mass, of which some are merged repeats.
TestProblem tameProblem(int seed) {
  TestProblem problem = randomProblem(seed, 60);
  std::mt19937 random(seed);
  const int rows = problem.clouds[0].rows();
  for (Cloud& cloud : problem.clouds) {
    cloud = randomCloud(random, Shape::kNormal, rows, 3);
    cloud.weights.assign(rows, 1);
    for (int copy = 0; copy < rows / 8; ++copy) ++cloud.weights[random() % rows];
  }
  problem.measure.order = 1 + seed % 2;
  return problem;
}

TEST(Auction, ItsFlowIsNearItsPricesAndLeadsTheSimplexToLemonsOptimum) {
  constexpr double kLastStep = 0.05;
  const CpuHandle cpu;
  const Context context(cpu.get(), 0);
  int finished = 0;
  // At seeds 248 and 405, the rounded flow asks more of a source than it has. At the two added
  // ones, a source holds sinks that nobody contests.
  std::vector<int> seeds = rowsUpTo(trials(450));
  seeds.insert(seeds.end(), {15523, 17472});
  for (const int seed : seeds) {
    if (HasFailure()) return;
    SCOPED_TRACE(seed);
    const TestProblem problem = tameProblem(seed);
    const Network network(problem);
    Auction auction(context, network.masses, network.sources,
                    std::ranges::min(network.exact.capacities[0]),
                    std::vector<Wide>(network.masses.size()));
    auction.addArcs(network.arcs);
    if (!auction.run(10, kLastStep)) continue;
    ++finished;
    const std::vector<Wide> potentials = auction.potentials();
    const auto reduced = [&](const Arc& arc) {
      return reducedCost(arc.cost, potentials[arc.from], potentials[arc.to]);
    };
    for (const Arc& arc : network.arcs) ASSERT_GT(reduced(arc), -1e-4);

    Simplex simplex(context, network.masses, network.sources, network.exact.totals);
    Reservation memory(context, 0);
    simplex.addArcs(auction.arcs(), memory);
    simplex.restart(potentials, forestOf(static_cast<int>(network.masses.size()), auction.flows()));
    simplex.optimise(false);
    for (int round = 0; round < 10 && simplex.summary().stranded; ++round) {
      simplex.raisePenalty(1000);
      simplex.optimise(false);
    }
    const double optimum = solveExact(cpu, problem, kLemonSolver).cost();
    EXPECT_NEAR(simplex.summary().meanCost * problem.movedMass(), optimum, 1e-10 * optimum);

    // Weighted by mass, since the dummy's bids are a step less precise.
    double slack = 0;
    double mass = 0;
    for (const ArcFlow& flow : auction.flows()) {
      slack += toDouble(flow.mass) * reduced(flow.arc);
      mass += toDouble(flow.mass);
    }
    EXPECT_LE(slack, 2 * kLastStep * mass);
  }
  EXPECT_GT(finished, trials(450) * 9 / 10);
}

// Both sides have equal masses, or nearly so where rows repeat.
TestProblem matchedProblem(int seed) {
  // Most trimmings are then no whole number of rows.
  constexpr int kRows = 3101;
  std::mt19937 random(seed);
  TestProblem problem;
  const int dimension = std::array{2, 3, 2, 5, 2}[seed % 5];
  const Shape shape = seed % 4 == 3 ? static_cast<Shape>(seed / 4 % 3 + 3) : Shape::kNormal;
  for (Cloud& cloud : problem.clouds) cloud = randomCloud(random, shape, kRows, dimension);
  for (double& value : problem.clouds[1].points) value += std::array{0.5, 1000.0, 0.0}[seed % 3];
  for (Cloud& cloud : problem.clouds) {
    for (double& value : cloud.points) value = seed % 7 == 2 ? std::round(100 * value) : value;
  }
  problem.measure = randomProblem(seed, 1).measure;
  if (!problem.measure.trimming.symmetric) problem.measure.trimming = {};
  return problem;
}

TEST(Auction, LargeMatchedProblemsAreCertified) {
  const CpuHandle cpu;
  // A certificate reads ten million pairs, so the stress run multiplies these by less.
  for (int seed = 0; seed < 3 + trials(1) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = matchedProblem(seed);
    expectCertified(problem, solveExact(cpu, problem));
  }
}

TEST(Auction, OnlyEqualMassesGetOne) {
  const auto getsOne = [](int sources, int sinks) {
    std::vector<Mass> masses(sources, sinks);
    masses.resize(sources + sinks, sources);
    return !auctionStages(masses, sources, 2).empty();
  };
  EXPECT_TRUE(getsOne(5000, 5000));
  EXPECT_FALSE(getsOne(5000, 4999));
  EXPECT_FALSE(getsOne(19000, 1000));
  EXPECT_FALSE(getsOne(1000, 19000));
}

TEST(Auction, ResultsDoNotDependOnTheThreadCount) {
  const TestProblem problem = matchedProblem(0);
  const ExactResult one = solveExact(CpuHandle(1), problem);
  const ExactResult many = solveExact(CpuHandle(8), problem);
  EXPECT_EQ(one.values, many.values);
  EXPECT_EQ(one.indices, many.indices);
}

}  // namespace
}  // namespace barrow::test
