package dev.barrow;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.ExactCalls;
import dev.barrow.internal.bridge.ExactSolution;
import java.util.List;
import java.util.Objects;

/**
 * The exact outlier-robust Wasserstein distance. Its cost is that of the cheapest way to move one
 * sample onto the other, after the most expensive share of the mass has been {@linkplain
 * #trimming(double) trimmed}. Without trimming it is the classical Wasserstein distance. It runs
 * only on the CPU.
 *
 * <pre>{@code
 * Transport t = RobustWasserstein.ofOrder(1).trimming(0.05).solve(reference, current);
 * }</pre>
 */
public final class RobustWasserstein extends TrimmedDistance<RobustWasserstein, Transport> {
  /** The implementations of the exact solver. */
  public enum Solver {
    /** Barrow's own solver, which is the default. Its memory is linear in the number of rows. */
    TUNED,
    /**
     * LEMON's network simplex on all pairs of rows, for cross-checks. It takes 128 bytes a pair.
     */
    LEMON
  }

  private final Solver solver;

  private RobustWasserstein(Settings settings, Solver solver) {
    super(settings.requireCpu("the exact solver"));
    this.solver = solver;
  }

  /**
   * {@return the distance of order p} Moving a unit of mass costs the distance between the two rows
   * to the power p. By default that distance is Euclidean, and nothing is trimmed.
   *
   * @throws IllegalArgumentException unless p is finite and at least 1
   */
  public static RobustWasserstein ofOrder(double p) {
    return new RobustWasserstein(Settings.ofOrder(p), Solver.TUNED);
  }

  /** {@return a copy with this distance between rows} The default is {@link Metric#EUCLIDEAN}. */
  public RobustWasserstein withMetric(Metric metric) {
    return with(settings.withMetric(metric));
  }

  /**
   * {@return a copy that uses this solver for samples and cost matrices} The default is {@link
   * Solver#TUNED}.
   */
  public RobustWasserstein withSolver(Solver solver) {
    return new RobustWasserstein(settings, Objects.requireNonNull(solver, "solver"));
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
   * {@return the one-dimensional distance between two samples in each column} Each column is
   * trimmed separately, and the metric is always the absolute difference.
   *
   * @throws IllegalArgumentException if the samples differ in their number of columns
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

  /**
   * {@return the optimal transport for a matrix of costs} The metric is ignored, and the order p
   * only turns the total cost into a distance.
   *
   * @throws InsufficientMemoryException if the problem exceeds the device's memory budget
   */
  public Transport solve(CostMatrix costs) {
    return new Transport(
        settings, null, callsOnCosts().solveMatrix(costs.marginals(), costs.costs()));
  }

  /**
   * {@return the optimal transport when only the listed pairs may exchange mass} It always uses
   * {@link Solver#LEMON}. The metric is ignored, and the order p only turns the total cost into a
   * distance.
   *
   * @throws InfeasibleException if those pairs cannot carry the mass that is not trimmed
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

  /** {@inheritDoc} Here the work is to sort the rows spatially and to find repeated ones. */
  @Override
  public Prepared<Transport> prepare(Sample reference) {
    settings.checked(new SamplePair(reference, reference));
    return new Prepared<>(this, new Sample(calls(settings).ordered(reference.owned().rows())));
  }

  private ExactCalls calls(Settings own) {
    return new ExactCalls(own.caller(), own.measure(), solver == Solver.LEMON);
  }
}
