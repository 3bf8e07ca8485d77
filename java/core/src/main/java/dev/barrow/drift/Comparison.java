package dev.barrow.drift;

import dev.barrow.ColumnScale;
import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Says which rows of two samples have no counterpart, how far the rest moved, whether that is
 * significant, and in which columns. Columns are put on the reference's robust scale.
 *
 * <pre>{@code
 * DriftReport report = Comparison.standard().compare(reference, current);
 * }</pre>
 */
public final class Comparison {
  /** Up to so many rows a side, an exact solve takes a fraction of a second. */
  static final int MOST_EXACT_ROWS = 5000;

  private static final int MOST_COLUMNS = 4096;

  private final double level;
  private final int replicates;
  private final Statistic method;
  private final Run run;

  private Comparison(double level, int replicates, Statistic method, Run run) {
    this.level = Checks.share(level, "the level");
    this.replicates = Checks.count(replicates, 20_000, "replicates");
    this.method = Objects.requireNonNull(method, "method");
    this.run = run;
  }

  /** Returns the comparison at the level 0.05, with 999 permutations. */
  public static Comparison standard() {
    return new Comparison(0.05, 999, Statistic.AUTOMATIC, Internals.runOn(Device.cpu()));
  }

  /** Sets the share of false alarms to accept. */
  public Comparison withLevel(double other) {
    return new Comparison(other, replicates, method, run);
  }

  /** Sets the number of permutations. */
  public Comparison withReplicates(int count) {
    return new Comparison(level, count, method, run);
  }

  /** Chooses the reported distances. By default they are exact up to 5,000 rows a side. */
  public Comparison withMethod(Statistic other) {
    return new Comparison(level, replicates, other, run);
  }

  /** Draws other permutations and lines. */
  public Comparison withSeed(long seed) {
    return new Comparison(level, replicates, method, run.withSeed(seed));
  }

  /** Returns this comparison on another CPU device. */
  public Comparison on(Device device) {
    return new Comparison(
        level, replicates, method, run.on(Internals.opened(device).requireCpu("a comparison")));
  }

  /** Returns this comparison with a listener for its calls. */
  public Comparison withProgress(ProgressListener listener) {
    return new Comparison(level, replicates, method, run.withProgress(listener::advancedTo));
  }

  /** Compares two samples of at most 4,096 columns. */
  public DriftReport compare(Sample reference, Sample current) {
    Internals.rowsOf(new SamplePair(reference, current)).checked();
    Checks.count(reference.dimension(), MOST_COLUMNS, "the number of columns");
    if (level * (replicates + 1) < 1 - 1e-9) {
      throw new IllegalArgumentException(
          replicates + " replicates cannot reach a level of " + level);
    }
    ColumnScale scale = ColumnScale.of(reference);
    SamplePair scaled =
        new SamplePair(
            scale.apply(Internals.sampleOf(Internals.rowsOf(reference).withoutEmptyRows())),
            scale.apply(Internals.sampleOf(Internals.rowsOf(current).withoutEmptyRows())));
    Counterparts counterparts = new Counterparts(scaled, run.fork(0).step(0, 0.45));
    SamplePair rest = new SamplePair(counterparts.rest(0), counterparts.rest(1));
    DriftTest test = new DriftTest(rest, replicates, run.fork(1).step(0.45, 0.65));
    boolean isSmall =
        reference.dimension() == 1 || Math.max(reference.size(), current.size()) <= MOST_EXACT_ROWS;
    Movement movement =
        Movement.of(scaled, rest, method.isExact(isSmall), run.fork(2).step(0.65, 0.95));
    List<ColumnChange> columns = changesOf(rest, scale, test);
    run.progress().advancedTo(1);
    return new DriftReport(
        counterparts.unmatched(0, Internals.rowsOf(reference).rowsWithMass(), reference.size()),
        counterparts.unmatched(1, Internals.rowsOf(current).rowsWithMass(), current.size()),
        movement,
        test,
        columns,
        counterparts.curve(),
        level);
  }

  private List<ColumnChange> changesOf(SamplePair rest, ColumnScale scale, DriftTest test) {
    double[] distances =
        RobustWasserstein.ofOrder(1)
            .on(Internals.deviceOf(run))
            .columnDistances(rest.first(), rest.second());
    double[] before = ColumnScale.of(rest.first()).centres();
    double[] after = ColumnScale.of(rest.second()).centres();
    return IntStream.range(0, distances.length)
        .mapToObj(
            i ->
                new ColumnChange(
                    i,
                    scale.restore(i, before[i]),
                    scale.restore(i, after[i]),
                    distances[i],
                    test.pValueOf(i),
                    test.pValueOf(i) <= level))
        .toList();
  }
}
