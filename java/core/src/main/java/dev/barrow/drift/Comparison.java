package dev.barrow.drift;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.internal.Checks;
import dev.barrow.table.Table;
import java.util.List;

/**
 * Says whether a table changed from a reference, in which columns and by how much, and which rows
 * are junk. Comparisons are immutable and safe to share between threads.
 *
 * <pre>{@code
 * DriftReport report = Comparison.standard().compare(reference, current);
 * }</pre>
 *
 * <p>An option that is out of its range throws {@link IllegalArgumentException} when it is set. A
 * column is named as for {@link Table#column(String)}.
 */
public final class Comparison {
  private final ComparisonOptions options;

  private Comparison(ComparisonOptions options) {
    this.options = options;
  }

  /** Returns the comparison of all columns at the level 0.05 and the tolerance 0.1. */
  public static Comparison standard() {
    return new Comparison(
        new ComparisonOptions(
            0.05,
            0.1,
            0.01,
            999,
            Statistic.AUTOMATIC,
            ColumnChoice.NONE,
            1,
            Internals.runOn(Device.cpu())));
  }

  /** Sets the share of false alarms to accept, above 0 and below 1. The default is 0.05. */
  public Comparison withLevel(double level) {
    return new Comparison(options.withLimits(level, options.tolerance(), options.maxUnmatched()));
  }

  /**
   * Sets the {@linkplain Finding#size size} from which a significant change is drift. The default
   * is 0.1, and with 0 every significant change is.
   */
  public Comparison withTolerance(double tolerance) {
    return new Comparison(options.withLimits(options.level(), tolerance, options.maxUnmatched()));
  }

  /**
   * Sets the share of a table, from 0 to 1, that may be junk without drift. The default is 0.01.
   */
  public Comparison withMaxUnmatched(double share) {
    return new Comparison(options.withLimits(options.level(), options.tolerance(), share));
  }

  /**
   * Sets the number of permutations, from 1 to 20,000, in the test of a column of vectors. The
   * default is 999. The other tests compute their permutation distributions without drawing.
   */
  public Comparison withReplicates(int count) {
    return new Comparison(options.withMethods(count, options.method()));
  }

  /**
   * Chooses the distances of {@link Movement}. By default they are exact up to 5,000 rows a side.
   */
  public Comparison withMethod(Statistic method) {
    return new Comparison(options.withMethods(options.replicates(), method));
  }

  /** Compares only these columns, and their values even if they look like identifiers or times. */
  public Comparison withColumns(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(List.of(names), old.excluded(), old.categorical(), old.numeric()));
  }

  /** Leaves these columns out. Each must be in at least one of the tables. */
  public Comparison excluding(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(old.chosen(), List.of(names), old.categorical(), old.numeric()));
  }

  /** Compares these columns as categories, whatever their values suggest. */
  public Comparison withCategorical(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(old.chosen(), old.excluded(), List.of(names), old.numeric()));
  }

  /** Compares these columns as numbers, whatever their values suggest. */
  public Comparison withNumeric(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(old.chosen(), old.excluded(), old.categorical(), List.of(names)));
  }

  private Comparison with(ColumnChoice choice) {
    return new Comparison(options.with(choice));
  }

  /** Sets the seed of the permutations, projections and samples of rows. The default is 0. */
  public Comparison withSeed(long seed) {
    return new Comparison(options.with(options.run().withSeed(seed)));
  }

  /** Returns this comparison on another CPU device. */
  public Comparison on(Device device) {
    return new Comparison(
        options.with(options.run().on(Internals.opened(device).requireCpu("a comparison"))));
  }

  /** Returns this comparison with a listener for its calls. */
  public Comparison withProgress(ProgressListener listener) {
    return new Comparison(options.with(options.run().withProgress(listener::advancedTo)));
  }

  /**
   * Compares two tables, whose columns are matched by name. The reference decides their kinds.
   *
   * @throws IllegalArgumentException if an option names a column that is not there, a name is
   *     ambiguous, or there are more than 4,096 columns
   */
  public DriftReport compare(Table reference, Table current) {
    return Analysis.of(FittedReference.forOneTable(reference, options.choice()), current, options);
  }

  /**
   * Compares two samples as tables of unnamed numbers.
   *
   * @throws IllegalArgumentException if they differ in dimension, or have more than 4,096 columns
   */
  public DriftReport compare(Sample reference, Sample current) {
    Internals.rowsOf(new SamplePair(reference, current)).checked();
    Checks.count(reference.dimension(), FittedReference.MOST_COLUMNS, "the number of columns");
    Table first = Table.of(reference);
    return Analysis.of(
        FittedReference.forOneTable(first, options.choice().takingAllOf(first)),
        Table.of(current),
        options);
  }

  ComparisonOptions options() {
    return options;
  }

  /**
   * Compares two tables as wholes, and each segment of rows that share a value in one column. The
   * level holds over all of these together.
   *
   * @throws IllegalArgumentException also if a table lacks that column, or it has over 1,000 values
   */
  public SegmentedReport compareBy(Table reference, Table current, String column) {
    return Segments.compare(reference, current, column, options);
  }
}
