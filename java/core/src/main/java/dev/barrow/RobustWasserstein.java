package dev.barrow;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.bridge.Batch;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.NativeMemory;
import dev.barrow.internal.bridge.Pairs;
import dev.barrow.internal.bridge.Settings;
import dev.barrow.internal.bridge.Statuses;
import dev.barrow.internal.sliced.Slices;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.IntBuffer;
import java.util.ArrayList;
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
    double[] values = new double[CpuNative.kTransportFields * pairs.size()];
    Statuses statuses = new Statuses(pairs.size());
    chunkSettings.call(
        Slices.WORK_PER_ROW * Batch.rowsOf(pairs),
        pairs,
        (cpu, control) ->
            CpuNative.measureLines(
                cpu,
                control,
                settings.measure(),
                pairs.size(),
                Pairs.fieldsOf(pairs),
                values,
                statuses.codes(),
                statuses.messages()));
    return statuses.outcomes(
        i -> {
          SamplePair pair = pairs.get(i);
          int at = i * CpuNative.kTransportFields;
          return new Transport(
              settings,
              pair,
              values[at + CpuNative.kTransportCost],
              values[at + CpuNative.kTransportDistance],
              new Lazy<>(
                  () ->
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
    Pairs.check(pair, settings.device());
    return new Slices(settings.withMetric(Metric.EUCLIDEAN), pair).ofColumns();
  }

  private List<Outcome<Transport>> solveChunk(List<SamplePair> pairs, Settings chunkSettings) {
    ExactSolution.Output output = new ExactSolution.Output(pairs.size(), Batch.rowsOf(pairs));
    Statuses statuses = new Statuses(pairs.size());
    chunkSettings.call(
        Batch.workOf(pairs),
        pairs,
        (cpu, control) ->
            CpuNative.solveExactPoints(
                cpu,
                control,
                settings.measure(),
                solverCode(),
                pairs.size(),
                Pairs.fieldsOf(pairs),
                output.values,
                output.indices,
                statuses.codes(),
                statuses.messages()));
    List<ExactSolution> solutions = new ArrayList<>(pairs.size());
    for (SamplePair pair : pairs) {
      solutions.add(output.next(Marginals.of(pair), settings.trimming()));
    }
    return statuses.outcomes(i -> new Transport(settings, pairs.get(i), solutions.get(i)));
  }

  /** Solves a problem given by all its costs. The order only turns the cost into a distance. */
  public Transport solve(CostMatrix costs) {
    Marginals marginals = costs.marginals();
    return solveCosts(
        costs,
        marginals,
        16.0 * marginals.first().rows() * marginals.second().rows(),
        (cpu, control, output, message) ->
            CpuNative.solveExactMatrix(
                cpu,
                control,
                costMeasure(),
                solverCode(),
                marginals.fields(),
                costs.fields(),
                output.values,
                output.indices,
                message));
  }

  /**
   * Solves a problem in which only some pairs are allowed, with LEMON.
   *
   * @throws InfeasibleException if those pairs cannot carry the untrimmed mass
   */
  public Transport solve(SparseCosts costs) {
    return solveCosts(
        costs,
        costs.marginals,
        1e3 * ((double) costs.costs.length + costs.marginals.rows()),
        (cpu, control, output, message) ->
            CpuNative.solveExactSparse(
                cpu,
                control,
                costMeasure(),
                costs.marginals.fields(),
                costs.costs.length,
                costs.firstRows,
                costs.secondRows,
                costs.costs,
                output.values,
                output.indices,
                message));
  }

  private interface CostsCall {
    int run(long cpu, long control, ExactSolution.Output output, byte[] message);
  }

  private Transport solveCosts(Object costs, Marginals marginals, double work, CostsCall call) {
    ExactSolution.Output output = new ExactSolution.Output(1, marginals.rows());
    settings.call(work, costs, (cpu, control, message) -> call.run(cpu, control, output, message));
    return new Transport(settings, null, output.next(marginals, settings.trimming()));
  }

  /** Given costs have no metric, and the cosine one would double the order. */
  private double[] costMeasure() {
    return settings.withMetric(Metric.EUCLIDEAN).measure();
  }

  /** {@inheritDoc} Here that work is to sort the rows in space and to find repeated ones. */
  @Override
  public Prepared<Transport> prepare(Sample reference) {
    Pairs.check(new SamplePair(reference, reference), settings.device());
    Sample owned = reference.owned();
    IntBuffer ordering = NativeMemory.allocate(owned.size(), Integer.BYTES).asIntBuffer();
    settings.call(
        100.0 * owned.size() * owned.dimension(),
        owned,
        (cpu, control, message) ->
            CpuNative.orderSample(
                cpu,
                control,
                settings.measure(),
                Inside.of(owned).fields(),
                NativeMemory.addressOf(ordering),
                message));
    return new Prepared<>(this, new Sample(Inside.of(owned).withOrdering(ordering)));
  }

  private int solverCode() {
    return solver == Solver.LEMON ? CpuNative.kLemonSolver : CpuNative.kTunedSolver;
  }
}
