package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Loops;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.Weights;
import dev.barrow.internal.mapping.FreeSupport;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Averages samples as distributions. It finds the rows of equal mass whose mean squared Wasserstein
 * distance of order 2 from the samples is locally least, once each sample's junk is left out.
 *
 * <pre>{@code
 * Sample average = RobustBarycentre.of(samples).trimming(0.1).withRows(500).solve().rows();
 * }</pre>
 */
public final class RobustBarycentre {
  /** One exact solve of more rows takes many minutes, and each iteration needs several. */
  private static final int MOST_ROWS = 1_000_000;

  private static final int MOST_DEFAULT_ROWS = 1000;

  /** The share of the progress that finding the junk takes. */
  private static final double CLEANING = 0.05;

  /** It changes only before a barycentre takes it. */
  private static final class Options {
    Settings settings = Settings.ofOrder(2);
    long seed;
    boolean scalesColumns = true;
    double tolerance = 1e-4;

    /** With 0, the samples decide. */
    int rows;

    @Nullable Sample start;

    Options copy() {
      Options copy = new Options();
      copy.settings = settings;
      copy.seed = seed;
      copy.scalesColumns = scalesColumns;
      copy.tolerance = tolerance;
      copy.rows = rows;
      copy.start = start;
      return copy;
    }
  }

  private final List<Sample> samples;
  private final Weights shares;
  private final Options options;

  private RobustBarycentre(List<Sample> samples, Weights shares, Options options) {
    this.samples = samples;
    this.shares = shares;
    this.options = options;
  }

  /**
   * Starts the barycentre of some samples.
   *
   * @param samples one or more samples of any sizes, with the same columns in the same order
   * @return a barycentre with the default options
   * @throws IllegalArgumentException if there is no sample, or their numbers of columns differ
   */
  public static RobustBarycentre of(List<Sample> samples) {
    NamedSamples named = new NamedSamples(samples, List.of());
    named.requireColumnsOf(named.get(0), named.label(0));
    List<Sample> owned = named.samples().stream().map(Sample::owned).toList();
    return new RobustBarycentre(owned, Weights.uniform(owned.size()), new Options());
  }

  private RobustBarycentre with(Consumer<Options> change) {
    Options copy = options.copy();
    change.accept(copy);
    return new RobustBarycentre(samples, shares, copy);
  }

  /**
   * Sets the largest share of each sample that may be junk. Only rows that lie far from the rest of
   * their sample are left out, so the share may be generous.
   *
   * @param eps a share of the mass, at least 0 and below 0.5. The default is 0.
   * @return a barycentre with this option
   * @throws IllegalArgumentException if the share is outside that range
   */
  public RobustBarycentre trimming(double eps) {
    Trimming trimming = Trimming.symmetric(CleanRows.checkedShare(eps));
    return with(copy -> copy.settings = copy.settings.withTrimming(trimming));
  }

  /**
   * Sets the number of rows to find, in place of any {@linkplain #withStart start}. The default is
   * the number of clean rows in the largest sample, but at most 1,000.
   *
   * @param count from 1 to 1,000,000
   * @return a barycentre with this option
   * @throws IllegalArgumentException if the count is outside that range
   */
  public RobustBarycentre withRows(int count) {
    Checks.count(count, MOST_ROWS, "rows");
    return with(copy -> {
      copy.rows = count;
      copy.start = null;
    });
  }

  /**
   * Sets the rows that the search starts from, and so their number. By default it starts from the
   * sample with the most distinct rows.
   *
   * @param start up to 1,000,000 rows in the data's units. Their weights are not used.
   * @return a barycentre with this option
   * @throws IllegalArgumentException if there are more, or they have another number of columns
   */
  public RobustBarycentre withStart(Sample start) {
    start.requireDimension(samples.getFirst().dimension(), "the samples");
    Checks.count(start.size(), MOST_ROWS, "rows");
    return with(copy -> copy.start = start.owned());
  }

  /**
   * Sets how much each sample counts. By default they count equally, whatever their sizes.
   *
   * @param weights a finite weight of at least 0 for each sample. Only their proportions matter.
   * @return a barycentre with this option
   * @throws IllegalArgumentException if their number is wrong, one is invalid, or all are 0
   */
  public RobustBarycentre withShares(double... weights) {
    if (weights.length != samples.size()) {
      throw new IllegalArgumentException(
          "there are " + weights.length + " shares for " + samples.size() + " samples");
    }
    return new RobustBarycentre(samples, shares.replacedBy(weights), options);
  }

  /**
   * Sets whether columns are measured in standard deviations, pooled within the samples.
   *
   * @param isScaled true, the default, makes the result independent of the columns' units. With
   *     false, distances are in the data's own units.
   * @return a barycentre with this option
   */
  public RobustBarycentre withScaledColumns(boolean isScaled) {
    return with(copy -> copy.scalesColumns = isScaled);
  }

  /**
   * Sets when the search ends: once the rows' mean squared move is at most this share of the cost
   * between the centred samples and the rows.
   *
   * @param tolerance from 0, which runs to a fixed point, to 1. The default is 0.0001.
   * @return a barycentre with this option
   * @throws IllegalArgumentException if the tolerance is outside that range
   */
  public RobustBarycentre withTolerance(double tolerance) {
    if (!(tolerance >= 0 && tolerance <= 1)) {
      throw new IllegalArgumentException("tolerance must lie between 0 and 1, but is " + tolerance);
    }
    return with(copy -> copy.tolerance = tolerance);
  }

  /**
   * Sets the seed of the rows that the search for junk measures from.
   *
   * @param seed any number. The default is 0.
   * @return a barycentre with this option
   */
  public RobustBarycentre withSeed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /**
   * Sets where the work is done.
   *
   * @param device a CPU device. The default is {@link Device#cpu}.
   * @return a barycentre with this option
   * @throws IllegalArgumentException if the device is a GPU
   */
  public RobustBarycentre on(Device device) {
    return with(
        copy -> copy.settings = copy.settings.withDevice(device).requireCpu("a barycentre"));
  }

  /**
   * Sets who hears of progress. By default nobody does.
   *
   * @param listener hears of each {@link #solve}, from 0 to 1
   * @return a barycentre with this option
   */
  public RobustBarycentre withProgress(ProgressListener listener) {
    return with(copy -> copy.settings = copy.settings.withProgress(listener));
  }

  /**
   * Finds the barycentre. Each iteration takes one exact solve for each sample.
   *
   * @return its rows, its distance from each sample, and each sample's junk
   * @throws InsufficientMemoryException if the rows or a solve do not fit in memory
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public Barycentre solve() {
    Settings settings = options.settings;
    Run run = settings.withProgress(new PacedProgress(settings.progress())).run(options.seed);
    double eps = settings.trimming().first();
    List<CleanRows> clean =
        Loops.map(
            run.step(0, CLEANING),
            samples.size(),
            i -> CleanRows.of(samples.get(i), eps, options.seed));
    CentredSamples centred =
        new CentredSamples(
            clean, shares.masses(), options.scalesColumns, new Matrices(run.device()));
    FreeSupport search = new FreeSupport(centred.rows(), shares.masses(), run.step(CLEANING, 1));
    double[] start =
        options.start == null ? search.start(rowsFor(clean)) : centred.scaled(options.start);
    Barycentre found = centred.restore(search.solve(start, options.tolerance, centred.variance()));
    run.progress().advancedTo(1);
    return found;
  }

  private int rowsFor(List<CleanRows> clean) {
    int largest = clean.stream().mapToInt(each -> each.sample().size()).max().orElseThrow();
    return options.rows > 0 ? options.rows : Math.min(largest, MOST_DEFAULT_ROWS);
  }
}
