package dev.barrow.estimate;

import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.ProgressListener;
import dev.barrow.RobustWasserstein;
import dev.barrow.RowScore;
import dev.barrow.Sample;
import dev.barrow.Score;
import dev.barrow.SmoothWasserstein;
import dev.barrow.TrimmedDistance;
import dev.barrow.Trimming;
import dev.barrow.access.Internals;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.OpenDevice;
import java.util.Objects;

/**
 * The minimum distance estimator: it finds the distribution in a parametric model that is nearest
 * to a sample. With a robust distance, outliers do not affect the estimate. The data is the
 * distance's first sample, so one-sided trimming removes rows of the data and nothing of the model.
 * Estimators are immutable.
 *
 * <pre>{@code
 * GaussianMixture g = MinimumDistance.trimming(0.1).fit(sample, Model.gaussian()).parameters();
 * }</pre>
 */
public final class MinimumDistance {
  /** A search that only chooses rows needs no more than these. */
  private static final int ROWS_TO_CHOOSE_FROM = 1000;

  private static final double ROUGH = 5e-3;
  static final double FINE = 1e-6;

  private final Distance<?> distance;
  private final boolean scalesColumns;
  private final boolean isRaw;
  private final int draws;
  private final Run run;

  private MinimumDistance(
      Distance<?> distance, boolean scalesColumns, boolean isRaw, int draws, Run run) {
    this.distance = Objects.requireNonNull(distance, "distance");
    this.scalesColumns = scalesColumns;
    this.isRaw = isRaw;
    this.draws = draws;
    this.run = run;
    if (eps() >= 0.5) {
      throw new IllegalArgumentException("a fit's eps must lie below 0.5, but is " + eps());
    }
  }

  /**
   * {@return the estimator for a sample of which the share {@code eps} may be outliers} It uses the
   * exact one-sided distance of order 1. Each column is measured in its robust standard deviation,
   * so the columns' units do not matter.
   *
   * @throws IllegalArgumentException unless the share is at least 0 and below 0.5
   */
  public static MinimumDistance trimming(double eps) {
    return new MinimumDistance(
        RobustWasserstein.ofOrder(1).trimming(Trimming.oneSided(eps)),
        true,
        false,
        0,
        Internals.runOn(Device.cpu()));
  }

  /**
   * {@return the estimator that minimises any distance, in the data's own units} The estimator's
   * {@linkplain #on device} and {@linkplain #withProgress listener} replace those of the distance.
   *
   * @throws IllegalArgumentException if the distance trims half of its first sample or more
   */
  public static MinimumDistance of(Distance<?> distance) {
    return new MinimumDistance(
        distance, false, distance instanceof SmoothWasserstein, 0, Internals.runOn(Device.cpu()));
  }

  /**
   * {@return a copy that returns the minimiser of the distance, without the reweighting step} In
   * high dimension the minimiser's variances are too small. So by default it only selects the
   * inliers, and a Gaussian or a mixture is estimated from their moments. Fits of other models, and
   * fits under the smooth distance, are always raw.
   */
  public MinimumDistance raw() {
    return new MinimumDistance(distance, scalesColumns, true, draws, run);
  }

  /**
   * {@return a copy in which about this many random draws represent the model during the search} By
   * default it is the number of rows in the search, but from 256 to 2,000 for a Gaussian model, and
   * at least 2,000 for a sampler's.
   *
   * @throws IllegalArgumentException unless the count is from 1 to 2^24
   */
  public MinimumDistance withDraws(int count) {
    return new MinimumDistance(
        distance, scalesColumns, isRaw, Checks.count(count, 1 << 24, "draws"), run);
  }

  /**
   * {@return a copy with this seed for the model's draws and the starting point} The default is 0.
   */
  public MinimumDistance withSeed(long seed) {
    return new MinimumDistance(distance, scalesColumns, isRaw, draws, run.withSeed(seed));
  }

  /**
   * {@return a copy that computes the distance on a device} The default is {@link Device#cpu()}.
   *
   * @throws IllegalArgumentException if the device is a GPU and the distance runs only on the CPU
   */
  public MinimumDistance on(Device device) {
    return new MinimumDistance(
        distance.on(device), scalesColumns, isRaw, draws, run.on(Internals.opened(device)));
  }

  /** {@return a copy that reports the progress of each call to a listener} */
  public MinimumDistance withProgress(ProgressListener listener) {
    return new MinimumDistance(
        distance, scalesColumns, isRaw, draws, run.withProgress(listener::advancedTo));
  }

  private double eps() {
    return distance instanceof TrimmedDistance<?, ?> trimmed ? trimmed.trimming().first() : 0;
  }

  /**
   * Fits a model to a sample.
   *
   * @param <P> the type of the model's parameters
   * @return the estimate, and the rows that were trimmed
   * @throws IllegalArgumentException if the model and the sample differ in dimension, or a Gaussian
   *     model gets over 2,048 columns or a column whose variance does not fit a double
   */
  public <P> Fit<P> fit(Sample data, Model<P> model) {
    Run onCpu = run.device().isCpu() ? run.quiet() : run.quiet().on(OpenDevice.standard());
    Ties ties = Ties.of(data, eps());
    P start = model.start(data, ties, eps(), onCpu.fork(0));
    boolean corrects = !isRaw && model.isCorrectable();
    Units units = scalesColumns ? Units.of(ties.scale()) : Units.OF_THE_DATA;
    Thinning thinning =
        Thinning.of(data, ties.scale(), corrects ? ROWS_TO_CHOOSE_FROM : data.size(), onCpu);
    int[] rows = thinning.rows();
    Sample searched = units.apply(thinning.sample());
    int usualDraws =
        model.drawsAtRandom()
            ? Math.max(2000, rows.length)
            : Math.max(256, Math.min(rows.length, 2000));
    Coordinates<P> coordinates =
        model.around(start, units, draws > 0 ? draws : usualDraws, run.fork(1));
    Search.End end = Search.run(distance, searched, coordinates, corrects ? ROUGH : FINE, run);

    double[] trimmed = new double[data.size()];
    double[] ofSearched = trimmedFrom(searched, end.score(), onCpu);
    for (int i = 0; i < rows.length; i++) {
      trimmed[rows[i]] =
          ofSearched[i] > 0
              ? Math.min(1, ofSearched[i] / searched.mass(i)) * data.mass(rows[i])
              : 0;
    }
    Fit<P> raw =
        new Fit<>(
            coordinates.member(end.place()),
            end.score().distance(),
            end.converged(),
            end.evaluations(),
            trimmed);
    return corrects ? model.corrected(data, ties, eps(), start, raw, onCpu) : raw;
  }

  /**
   * A sliced distance trims other rows in each slice, so the most isolated ones stand for those.
   */
  private double[] trimmedFrom(Sample sample, Score score, Run onCpu) {
    if (score instanceof RowScore rows) {
      return rows.trimmedFromFirst();
    }
    double[] trimmed = new double[sample.size()];
    if (eps() > 0) {
      for (int row :
          Indices.largestUpTo(
              Isolation.radii(Internals.rowsOf(sample), eps(), onCpu), sample.masses(), eps())) {
        trimmed[row] = sample.mass(row);
      }
    }
    return trimmed;
  }
}
