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
 * Compares a table with a reference. It reports whether the distribution changed, in which columns
 * and by how much, and which rows are junk. <i>Junk</i> rows are errors and not part of the
 * distribution, such as placeholders or values in the wrong unit. They are listed, and the tests
 * run on the other rows.
 *
 * <pre>{@code
 * DriftReport report = Comparison.standard().compare(reference, current);
 * }</pre>
 *
 * <p>Comparisons are immutable and safe to share between threads. An option finds a column by its
 * name as {@link Table#column(String)} does, when the tables are compared. An option that takes
 * several names replaces those of an earlier call.
 */
public final class Comparison {
  private final ComparisonOptions options;

  private Comparison(ComparisonOptions options) {
    this.options = options;
  }

  /**
   * {@return the comparison with the default options} It compares all columns, at the significance
   * level 0.05 and with the tolerance 0.1.
   */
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

  /**
   * {@return a copy with this significance level} That is the highest probability of a false alarm
   * on two tables from the same distribution. The default is 0.05.
   *
   * @throws IllegalArgumentException unless the level is above 0 and below 1
   */
  public Comparison withLevel(double level) {
    return new Comparison(options.withLimits(level, options.tolerance(), options.maxUnmatched()));
  }

  /**
   * {@return a copy in which a significant change counts as drift from this {@linkplain
   * Finding#size effect size}} The default is 0.1. With 0, every significant change counts.
   *
   * @throws IllegalArgumentException if the tolerance is negative or not finite
   */
  public Comparison withTolerance(double tolerance) {
    return new Comparison(options.withLimits(options.level(), tolerance, options.maxUnmatched()));
  }

  /**
   * {@return a copy that allows this share of each table to be junk} More junk counts as drift,
   * unless it is a single row. The default is 0.01.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public Comparison withMaxUnmatched(double share) {
    return new Comparison(options.withLimits(options.level(), options.tolerance(), share));
  }

  /**
   * {@return a copy that tests each column of vectors with this many permutations} The default is
   * 999. The tests of other columns draw no permutations.
   *
   * @throws IllegalArgumentException unless the count is from 1 to 20,000
   */
  public Comparison withReplicates(int count) {
    return new Comparison(options.withMethods(count, options.method()));
  }

  /**
   * {@return a copy whose {@link Movement} has exact or sliced distances} The default is {@link
   * Statistic#AUTOMATIC}, which is exact in one dimension or up to 5,000 rows per table. The choice
   * does not affect the verdict.
   */
  public Comparison withMethod(Statistic method) {
    return new Comparison(options.withMethods(options.replicates(), method));
  }

  /**
   * {@return a copy that compares only these columns} Their values are compared even if they look
   * like identifiers, times or free text. By default all columns take part.
   */
  public Comparison withColumns(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(List.of(names), old.excluded(), old.categorical(), old.numeric()));
  }

  /** {@return a copy that ignores these columns} Each must be in at least one of the tables. */
  public Comparison excluding(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(old.chosen(), List.of(names), old.categorical(), old.numeric()));
  }

  /** {@return a copy that compares these columns as categories, whatever their values suggest} */
  public Comparison withCategorical(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(old.chosen(), old.excluded(), List.of(names), old.numeric()));
  }

  /** {@return a copy that compares these columns as numbers, whatever their values suggest} */
  public Comparison withNumeric(String... names) {
    ColumnChoice old = options.choice();
    return with(new ColumnChoice(old.chosen(), old.excluded(), old.categorical(), List.of(names)));
  }

  private Comparison with(ColumnChoice choice) {
    return new Comparison(options.with(choice));
  }

  /**
   * {@return a copy with this seed for the permutations, projections and subsamples} The default is
   * 0.
   */
  public Comparison withSeed(long seed) {
    return new Comparison(options.with(options.run().withSeed(seed)));
  }

  /**
   * {@return a copy that runs on a device} The default is {@link Device#cpu()}.
   *
   * @throws IllegalArgumentException if the device is a GPU
   */
  public Comparison on(Device device) {
    return new Comparison(
        options.with(options.run().on(Internals.opened(device).requireCpu("a comparison"))));
  }

  /** {@return a copy that reports the progress of each call to a listener} */
  public Comparison withProgress(ProgressListener listener) {
    return new Comparison(options.with(options.run().withProgress(listener::advancedTo)));
  }

  /**
   * Compares two tables. Columns are {@linkplain dev.barrow.table.ColumnMatch matched by name}, and
   * the reference's values decide each column's {@linkplain dev.barrow.table.Kind kind}.
   *
   * @return the verdict, the findings and the junk rows
   * @throws IllegalArgumentException if an option names a column that is absent or cannot have the
   *     given kind, a name is ambiguous, or there are more than 4,096 columns
   */
  public DriftReport compare(Table reference, Table current) {
    return Analysis.of(FittedReference.forOneTable(reference, options.choice()), current, options);
  }

  /**
   * Compares two samples as tables of numbers, whose columns are matched by position.
   *
   * @return the verdict, the findings and the junk rows
   * @throws IllegalArgumentException if the samples differ in their number of columns, or have more
   *     than 4,096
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
   * Compares two tables as a whole, and also each segment of rows that have the same value in one
   * column. This finds a change that the whole table dilutes. The significance level holds for all
   * these comparisons together.
   *
   * @return a report on the whole tables, and one on each segment
   * @throws IllegalArgumentException if a table lacks that column, it has over 1,000 distinct
   *     values, or {@link #compare(Table, Table)} would throw
   */
  public SegmentedReport compareBy(Table reference, Table current, String column) {
    return Segments.compare(reference, current, column, options);
  }
}
