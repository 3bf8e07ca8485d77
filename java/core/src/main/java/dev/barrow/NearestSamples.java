package dev.barrow;

import dev.barrow.internal.Checks;
import java.util.List;
import java.util.Objects;

/**
 * Finds the samples that are nearest to a query. With {@link RobustWasserstein}, lower bounds rule
 * out most candidates without a solve, and the answer is still that of solving them all. With any
 * other method, all are solved. It is immutable and safe to share between threads.
 *
 * <pre>{@code
 * SampleIndex index =
 *     NearestSamples.of(RobustWasserstein.ofOrder(1).trimming(0.05)).withCount(3).fit(candidates);
 * Ranking nearest = index.apply(query);
 * }</pre>
 */
public final class NearestSamples {
  /** The number of samples to find, unless {@link #withCount} sets another. */
  public static final int DEFAULT_COUNT = 5;

  private final Distance<?> distance;
  private final int count;
  private final List<String> names;
  private final ProgressListener progress;

  private NearestSamples(
      Distance<?> distance, int count, List<String> names, ProgressListener progress) {
    this.distance = Objects.requireNonNull(distance, "distance");
    this.count = Checks.count(count, Integer.MAX_VALUE, "the count");
    this.names = List.copyOf(names);
    this.progress = Objects.requireNonNull(progress, "progress");
  }

  /**
   * {@return the search by a distance}
   *
   * @param distance the method with its order, trimming, seed and device. Its listener is not used.
   *     The query is its first sample, and settles any default that follows the data.
   */
  public static NearestSamples of(Distance<?> distance) {
    return new NearestSamples(distance, DEFAULT_COUNT, List.of(), ProgressListener.NONE);
  }

  /**
   * {@return this search for another number of samples}
   *
   * @param count at least 1. The default is 5. If there are fewer candidates, all are ranked.
   * @throws IllegalArgumentException if the count is below 1
   */
  public NearestSamples withCount(int count) {
    return new NearestSamples(distance, count, names, progress);
  }

  /**
   * {@return this search with names by which error messages refer to the candidates}
   *
   * @param names one for each candidate, in their order. By default messages give an index.
   */
  public NearestSamples withNames(List<String> names) {
    return new NearestSamples(distance, count, names, progress);
  }

  /**
   * {@return this search on another device}
   *
   * @param device replaces the distance's own. It must stay open while an index is in use.
   * @throws IllegalArgumentException if the method cannot run there
   */
  public NearestSamples on(Device device) {
    return new NearestSamples(distance.on(device), count, names, progress);
  }

  /**
   * {@return this search with a listener}
   *
   * @param listener hears the share that is done of {@link #fit}, and then of each query. By
   *     default there is none.
   */
  public NearestSamples withProgress(ProgressListener listener) {
    return new NearestSamples(distance, count, names, listener);
  }

  /**
   * Prepares each candidate once, for any number of queries.
   *
   * @param candidates one or more samples with the same columns, of any sizes
   * @return an index, which keeps the candidates
   * @throws IllegalArgumentException if there are none, if their columns or the number of names do
   *     not match, or if the method refuses one
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public SampleIndex fit(List<Sample> candidates) {
    NamedSamples named = new NamedSamples(candidates, names);
    named.requireColumnsOf(named.get(0), named.label(0));
    return new SampleIndex(distance, count, named, progress);
  }
}
