package dev.barrow;

import dev.barrow.MatrixMethod.Cell;
import dev.barrow.internal.bridge.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Computes the distance between every two of many samples, by any method. It is immutable and safe
 * to share between threads.
 *
 * <pre>{@code
 * DistanceMatrix matrix =
 *     PairwiseDistances.of(RobustWasserstein.ofOrder(1).trimming(0.05)).solve(samples);
 * }</pre>
 *
 * <p>A default that follows the data is chosen once, so that the entries are comparable. Sinkhorn's
 * λ is the median of the samples' own defaults, and the smooth distance's σ is the largest of
 * theirs. The sliced distance uses the same projections for every pair.
 */
public final class PairwiseDistances {
  /** The most samples in a matrix, whose entries then take 800 MB. */
  public static final int MOST_SAMPLES = 10_000;

  /** Enough to keep the threads busy, and few enough that a failure shows early. */
  private static final int CELLS_PER_BATCH = 1 << 11;

  private final Distance<?> distance;
  private final List<String> names;
  private final ProgressListener progress;

  private PairwiseDistances(Distance<?> distance, List<String> names, ProgressListener progress) {
    this.distance = Objects.requireNonNull(distance, "distance");
    this.names = List.copyOf(names);
    this.progress = Objects.requireNonNull(progress, "progress");
  }

  /**
   * {@return the job that measures every pair with a distance}
   *
   * @param distance the method with its order, trimming, seed and device. Its listener is not used.
   *     An implementation from outside Barrow is asked for every ordered pair.
   */
  public static PairwiseDistances of(Distance<?> distance) {
    return new PairwiseDistances(distance, List.of(), ProgressListener.NONE);
  }

  /**
   * {@return this job with names by which error messages refer to the samples}
   *
   * @param names one for each sample, in their order. By default messages give a sample's index.
   */
  public PairwiseDistances withNames(List<String> names) {
    return new PairwiseDistances(distance, names, progress);
  }

  /**
   * {@return this job on another device}
   *
   * @param device replaces the distance's own
   * @throws IllegalArgumentException if the method cannot run there
   */
  public PairwiseDistances on(Device device) {
    return new PairwiseDistances(distance.on(device), names, progress);
  }

  /**
   * {@return this job with a listener}
   *
   * @param listener hears the share of the whole matrix that is done. By default there is none.
   */
  public PairwiseDistances withProgress(ProgressListener listener) {
    return new PairwiseDistances(distance, names, listener);
  }

  /**
   * Measures every pair. A failure of one pair ends the call, and its message names the pair.
   *
   * @param samples from 1 to {@link #MOST_SAMPLES} samples with the same columns, of any sizes
   * @return the distances, in the order of the samples
   * @throws IllegalArgumentException if there are no samples or too many, if their columns or the
   *     number of names do not match, or if the method refuses a sample
   * @throws NotConvergedException if the solver stops short on a pair
   * @throws InsufficientMemoryException if the matrix passes the heap, or a pair the device's
   *     budget
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public DistanceMatrix solve(List<Sample> samples) {
    if (samples.size() > MOST_SAMPLES) {
      throw new IllegalArgumentException(
          "a matrix takes at most " + MOST_SAMPLES + " samples, but there are " + samples.size());
    }
    NamedSamples named = new NamedSamples(samples, names);
    named.requireColumnsOf(named.get(0), named.label(0));
    double[] distances = Heap.doubles((long) named.size() * named.size());
    ProgressListener paced = new PacedProgress(progress);
    double preparing = MatrixMethod.shareOfPreparing(distance, named.size());
    MatrixMethod method = MatrixMethod.of(distance, named, paced.step(0, preparing));
    new Filler(method, named, distances, paced.step(preparing, 1)).fill();
    return new DistanceMatrix(named.size(), distances, method);
  }

  /** Solves the cells that the method needs, in batches, and counts progress by their rows. */
  private static final class Filler {
    private final MatrixMethod method;
    private final NamedSamples samples;
    private final double[] distances;
    private final ProgressListener progress;
    private final List<Cell> batch = new ArrayList<>();
    private long allRows;
    private long doneRows;
    private long batchRows;

    Filler(
        MatrixMethod method, NamedSamples samples, double[] distances, ProgressListener progress) {
      this.method = method;
      this.samples = samples;
      this.distances = distances;
      this.progress = progress;
    }

    void fill() {
      method.forEachCell(samples.size(), cell -> allRows += rowsOf(cell));
      method.forEachCell(
          samples.size(),
          cell -> {
            if (batch.size() == CELLS_PER_BATCH || batchRows >= Batch.ROWS_PER_CHUNK) {
              solveBatch();
            }
            batch.add(cell);
            batchRows += rowsOf(cell);
          });
      if (batch.isEmpty()) {
        progress.advancedTo(1);
      } else {
        solveBatch();
      }
    }

    private long rowsOf(Cell cell) {
      return (long) samples.get(cell.first()).size() + samples.get(cell.second()).size();
    }

    private void solveBatch() {
      ProgressListener step =
          progress.step((double) doneRows / allRows, (double) (doneRows + batchRows) / allRows);
      List<? extends Outcome<? extends Score>> outcomes = method.solver().solve(batch, step);
      for (int i = 0; i < batch.size(); i++) {
        store(batch.get(i), outcomes.get(i));
      }
      step.advancedTo(1);
      doneRows += batchRows;
      batchRows = 0;
      batch.clear();
    }

    private void store(Cell cell, Outcome<? extends Score> outcome) {
      if (!outcome.succeeded()) {
        throw NamedSamples.about(
            samples.label(cell.first()) + " against " + samples.label(cell.second()),
            outcome.failure().orElseThrow());
      }
      double distance = outcome.get().distance();
      distances[cell.first() * samples.size() + cell.second()] = distance;
      if (method.isSymmetric()) {
        distances[cell.second() * samples.size() + cell.first()] = distance;
      }
    }
  }
}
