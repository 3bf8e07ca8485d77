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
 * Finds the member of a model that is nearest to a sample, under any distance. The sample is the
 * distance's first, so one-sided trimming leaves out rows of the sample and none of the model.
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
   * Uses the exact one-sided distance of order 1, for a sample of which {@code eps} may be junk. It
   * measures each column in its robust spread, so the columns' units do not matter.
   *
   * @throws IllegalArgumentException unless 0 ≤ {@code eps} &lt; 0.5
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
   * Uses any distance, in the data's own units. Its device and listener give way to those of this
   * estimator.
   */
  public static MinimumDistance of(Distance<?> distance) {
    return new MinimumDistance(
        distance, false, distance instanceof SmoothWasserstein, 0, Internals.runOn(Device.cpu()));
  }

  /**
   * Returns the minimiser itself. By default a Gaussian or a mixture is corrected, because in high
   * dimension the minimiser is too narrow. Under the smooth distance it needs no correction.
   */
  public MinimumDistance raw() {
    return new MinimumDistance(distance, scalesColumns, true, draws, run);
  }

  /** Stands for a member by about so many draws. By default they follow the sample's size. */
  public MinimumDistance withDraws(int count) {
    return new MinimumDistance(
        distance, scalesColumns, isRaw, Checks.count(count, 1 << 24, "draws"), run);
  }

  /** Makes other draws, and another start. */
  public MinimumDistance withSeed(long seed) {
    return new MinimumDistance(distance, scalesColumns, isRaw, draws, run.withSeed(seed));
  }

  /** Measures the distance on another device. */
  public MinimumDistance on(Device device) {
    return new MinimumDistance(
        distance.on(device), scalesColumns, isRaw, draws, run.on(Internals.opened(device)));
  }

  /** Returns this estimator with a listener for its calls. */
  public MinimumDistance withProgress(ProgressListener listener) {
    return new MinimumDistance(
        distance, scalesColumns, isRaw, draws, run.withProgress(listener::advancedTo));
  }

  private double eps() {
    return distance instanceof TrimmedDistance<?, ?> trimmed ? trimmed.trimming().first() : 0;
  }

  /** Fits a model to a sample. */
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
