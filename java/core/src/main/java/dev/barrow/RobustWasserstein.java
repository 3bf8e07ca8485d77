package dev.barrow;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.ExactCalls;
import dev.barrow.internal.bridge.ExactSolution;
import java.util.List;
import java.util.Objects;

/**
 * The exact outlier-robust Wasserstein distance: the cost of the cheapest way to move one sample
 * onto the other, once the rows that cost the most have been left out.
 *
 * <pre>{@code
 * Transport t = RobustWasserstein.ofOrder(1).trimming(0.05).solve(reference, current);
 * }</pre>
 */
public final class RobustWasserstein extends TrimmedDistance<RobustWasserstein, Transport> {
  /** The implementations of the exact solver. */
  public enum Solver {
    /** The default. It takes memory linear in the number of rows. */
    TUNED,
    /** LEMON's network simplex on all pairs, as a reference. It takes 128 bytes a pair. */
    LEMON
  }

  private final Solver solver;

  private RobustWasserstein(Settings settings, Solver solver) {
    super(settings.requireCpu("the exact solver"));
    this.solver = solver;
  }

  /** Returns the distance whose cost is the Euclidean distance to the power {@code p} ≥ 1. */
  public static RobustWasserstein ofOrder(double p) {
    return new RobustWasserstein(Settings.ofOrder(p), Solver.TUNED);
  }

  /** Uses another distance between rows. */
  public RobustWasserstein withMetric(Metric metric) {
    return with(settings.withMetric(metric));
  }

  /** Uses another solver for points and cost matrices. */
  public RobustWasserstein withSolver(Solver other) {
    return new RobustWasserstein(settings, Objects.requireNonNull(other, "solver"));
  }

  @Override
  RobustWasserstein with(Settings other) {
    return new RobustWasserstein(other, solver);
  }

  @Override
  public List<Outcome<Transport>> solveAll(List<SamplePair> pairs) {
    return Batch.solve(
        pairs,
        settings,
        (chunk, chunkSettings) ->
            areLines(chunk)
                ? measureLines(chunk, chunkSettings)
                : solveChunk(chunk, chunkSettings));
  }

  private boolean areLines(List<SamplePair> pairs) {
    return solver == Solver.TUNED
        && settings.metric() != Metric.COSINE
        && pairs.stream().allMatch(pair -> pair.first().dimension() == 1);
  }

  private List<Outcome<Transport>> measureLines(List<SamplePair> pairs, Settings chunkSettings) {
    BatchResults<ExactCalls.Value> values = calls(chunkSettings).measureLines(Batch.rowsOf(pairs));
    return Batch.outcomes(
        values,
        i -> {
          SamplePair pair = pairs.get(i);
          return new Transport(
              settings,
              pair,
              values.result(i).cost(),
              values.result(i).distance(),
              new Lazy<>(() ->
                  Batch.solve(List.of(pair), settings.afterwards(), this::solveChunk)
                      .get(0)
                      .get()
                      .solution()));
        });
  }

  /**
   * Returns the distance between each column of two samples, taken by itself and trimmed by itself.
   * On a column all metrics are the absolute difference.
   */
  public double[] columnDistances(Sample first, Sample second) {
    SamplePair pair = new SamplePair(first, second);
    settings.checked(pair);
    return settings.withMetric(Metric.EUCLIDEAN).slices(pair).ofColumns();
  }

  private List<Outcome<Transport>> solveChunk(List<SamplePair> pairs, Settings chunkSettings) {
    BatchResults<ExactSolution> solutions = calls(chunkSettings).solve(Batch.rowsOf(pairs));
    return Batch.outcomes(
        solutions, i -> new Transport(settings, pairs.get(i), solutions.result(i)));
  }

  /** Solves a problem given by all its costs. The order only turns the cost into a distance. */
  public Transport solve(CostMatrix costs) {
    return new Transport(
        settings, null, callsOnCosts().solveMatrix(costs.marginals(), costs.costs()));
  }

  /**
   * Solves a problem in which only some pairs are allowed, with LEMON.
   *
   * @throws InfeasibleException if those pairs cannot carry the untrimmed mass
   */
  public Transport solve(SparseCosts costs) {
    return new Transport(
        settings,
        null,
        callsOnCosts()
            .solveSparse(costs.marginals, costs.firstRows, costs.secondRows, costs.costs));
  }

  /** Given costs have no metric, and the cosine one would double the order. */
  private ExactCalls callsOnCosts() {
    return calls(settings.withMetric(Metric.EUCLIDEAN));
  }

  /** {@inheritDoc} Here that work is to sort the rows in space and to find repeated ones. */
  @Override
  public Prepared<Transport> prepare(Sample reference) {
    settings.checked(new SamplePair(reference, reference));
    return new Prepared<>(this, new Sample(calls(settings).ordered(reference.owned().rows())));
  }

  private ExactCalls calls(Settings own) {
    return new ExactCalls(own.caller(), own.measure(), solver == Solver.LEMON);
  }
}
