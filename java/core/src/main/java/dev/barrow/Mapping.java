package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Loops;
import dev.barrow.internal.Run;
import dev.barrow.internal.mapping.Images;
import java.util.Arrays;
import java.util.List;

/**
 * Fits the optimal transport map from a source sample's distribution to a target's, for the squared
 * Euclidean cost. Junk is left out of both samples first, and is never mapped.
 *
 * <pre>{@code
 * TransportMap map = Mapping.of(reference).trimming(0.1).fit(drifted);
 * Sample corrected = map.apply(drifted).rows();
 * }</pre>
 */
public final class Mapping {
  /** A search keeps its neighbours in a sorted list, which is slow beyond this length. */
  private static final int MOST_NEIGHBOURS = 1000;

  /** The share of the progress that finding the junk takes. */
  private static final double CLEANING = 0.05;

  private final Sample target;
  private final Settings settings;
  private final long seed;
  private final int neighbours;
  private final boolean scalesColumns;

  private Mapping(
      Sample target, Settings settings, long seed, int neighbours, boolean scalesColumns) {
    this.target = target;
    this.settings = settings.requireCpu("a mapping");
    this.seed = seed;
    this.neighbours = neighbours;
    this.scalesColumns = scalesColumns;
  }

  /**
   * Starts a mapping onto a target.
   *
   * @param target the sample whose distribution the mapped rows are to have
   * @return a mapping with the default options
   */
  public static Mapping of(Sample target) {
    return new Mapping(target.owned(), Settings.ofOrder(2), 0, 1, true);
  }

  private Mapping with(Settings other) {
    return new Mapping(target, other, seed, neighbours, scalesColumns);
  }

  /**
   * Sets the largest share of each sample that may be junk. Only rows that lie far from the rest of
   * their sample are left out, so the share may be generous. With the default of 0, every row is
   * mapped.
   *
   * @param eps a share of the mass, at least 0 and below 0.5
   * @return a mapping with this option
   * @throws IllegalArgumentException if the share is outside that range
   */
  public Mapping trimming(double eps) {
    return trimming(eps, eps);
  }

  /**
   * Like {@link #trimming(double)}, with a share for each sample.
   *
   * @param epsSource the source's share. If it is 0, no new row is junk either.
   * @param epsTarget the target's share
   * @return a mapping with this option
   * @throws IllegalArgumentException unless both shares are at least 0 and below 0.5
   */
  public Mapping trimming(double epsSource, double epsTarget) {
    return with(
        settings.withTrimming(
            Trimming.asymmetric(
                CleanRows.checkedShare(epsSource), CleanRows.checkedShare(epsTarget))));
  }

  /**
   * Sets how many of the source's nearest distinct rows a row follows. With the default of 1, the
   * source's own rows follow the exact plan. More neighbours average out its sampling noise, which
   * brings each row closer to its true image when the true map is smooth.
   *
   * @param count from 1 to 1,000. A source with fewer distinct rows uses them all.
   * @return a mapping with this option
   * @throws IllegalArgumentException if the count is outside that range
   */
  public Mapping withNeighbours(int count) {
    Checks.count(count, MOST_NEIGHBOURS, "neighbours");
    return new Mapping(target, settings, seed, count, scalesColumns);
  }

  /**
   * Sets whether each sample's columns are standardised before rows are matched.
   *
   * @param isScaled true, the default, makes the map independent of the columns' units. With false,
   *     rows are matched by their distance in the data's own units.
   * @return a mapping with this option
   */
  public Mapping withScaledColumns(boolean isScaled) {
    return new Mapping(target, settings, seed, neighbours, isScaled);
  }

  /**
   * Sets the seed of the rows that the search for junk measures from.
   *
   * @param seed any number. The default is 0.
   * @return a mapping with this option
   */
  public Mapping withSeed(long seed) {
    return new Mapping(target, settings, seed, neighbours, scalesColumns);
  }

  /**
   * Sets where the map is fitted and applied.
   *
   * @param device a CPU device. The default is {@link Device#cpu}.
   * @return a mapping with this option
   * @throws IllegalArgumentException if the device is a GPU
   */
  public Mapping on(Device device) {
    return with(settings.withDevice(device));
  }

  /**
   * Sets who hears of progress. By default nobody does.
   *
   * @param listener hears of {@link #fit}, and of each {@link TransportMap#apply}, from 0 to 1
   * @return a mapping with this option
   */
  public Mapping withProgress(ProgressListener listener) {
    return with(settings.withProgress(listener));
  }

  /**
   * Fits the map, by one exact solve between the clean rows.
   *
   * @param source the sample to map from, with the target's columns in the same order
   * @return the map, which applies to the source's rows and to new ones
   * @throws IllegalArgumentException if the samples have different numbers of columns
   * @throws InsufficientMemoryException if the solve does not fit the device's budget
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public TransportMap fit(Sample source) {
    settings.checked(new SamplePair(source, target));
    Run run = settings.run(seed);
    Sample[] given = {source.owned(), target};
    double[] shares = {settings.trimming().first(), settings.trimming().second()};
    List<CleanRows> clean =
        Loops.map(run.step(0, CLEANING), 2, side -> CleanRows.of(given[side], shares[side], seed));
    CleanRows from = clean.getFirst();
    CleanRows to = clean.getLast();
    double[] unit = CleanRows.commonUnit(from.scale().spreads());
    ColumnScale fromScale = scalesColumns ? from.scale() : from.scaleWith(unit);
    ColumnScale toScale = scalesColumns ? to.scale() : to.scaleWith(unit);
    Images images =
        Images.of(
            fromScale.apply(from.sample()).rows(),
            toScale.apply(to.sample()).rows(),
            to.sample().toArray(),
            run.step(CLEANING, 1));
    // A constant column says nothing of how its values spread, so they keep their differences.
    double[] slopes = new double[source.dimension()];
    Arrays.setAll(slopes, i -> fromScale.spread(i) > 0 ? toScale.spread(i) : fromScale.unit(i));
    return new TransportMap(from, to.junk(), fromScale, images, slopes, neighbours, run);
  }
}
