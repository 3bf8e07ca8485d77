package dev.barrow;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.bridge.CurvePoint;
import dev.barrow.internal.curve.ElbowSearch;
import dev.barrow.internal.curve.Shares;
import java.util.List;

/**
 * Computes the robust transport cost as a function of the share ε that is trimmed from both
 * samples, to help choose ε. The cost falls steeply until all outliers are trimmed, and the bend
 * there, the {@link Elbow}, estimates their share. Instances are immutable, and run only on the
 * CPU.
 *
 * <pre>{@code
 * double eps = TrimmingCurve.ofOrder(1).trace(reference, current).elbow().eps();
 * }</pre>
 */
public final class TrimmingCurve {
  private final Settings settings;
  private final long seed;

  private TrimmingCurve(Settings settings, long seed) {
    this.settings = settings.requireCpu("the trimming curve");
    this.seed = seed;
  }

  /**
   * {@return the curve for the Euclidean distance of order p, with ε from 0 to 0.35}
   *
   * @throws IllegalArgumentException unless p is finite and at least 1
   */
  public static TrimmingCurve ofOrder(double p) {
    return new TrimmingCurve(Settings.ofOrder(p).withTrimming(Trimming.symmetric(0.35)), 0);
  }

  /**
   * {@return a copy whose curve ends at this ε} The default is 0.35. Only an elbow below it can be
   * found.
   *
   * @throws IllegalArgumentException unless ε is above 0 and below 1
   */
  public TrimmingCurve upTo(double eps) {
    if (!(eps > 0 && eps < 1)) {
      throw new IllegalArgumentException("the curve must end above 0 and below 1, not at " + eps);
    }
    return new TrimmingCurve(settings.withTrimming(Trimming.symmetric(eps)), seed);
  }

  /** {@return a copy with this seed for the resampling that tests an elbow} The default is 0. */
  public TrimmingCurve withSeed(long seed) {
    return new TrimmingCurve(settings, seed);
  }

  /**
   * {@return a copy that runs on a device} The default is {@link Device#cpu()}.
   *
   * @throws IllegalArgumentException if the device is a GPU
   */
  public TrimmingCurve on(Device device) {
    return new TrimmingCurve(settings.withDevice(device), seed);
  }

  /** {@return a copy that reports the progress of {@link #trace} to a listener} */
  public TrimmingCurve withProgress(ProgressListener listener) {
    return new TrimmingCurve(settings.withProgress(listener), seed);
  }

  /**
   * {@return the curve of two samples, at about twenty values of ε} Each solve starts from the
   * solution of the one before.
   *
   * @throws IllegalArgumentException if the samples differ in their number of columns
   * @throws InsufficientMemoryException if the problem exceeds the device's memory budget
   */
  public Curve trace(Sample first, Sample second) {
    SamplePair pair = new SamplePair(first, second);
    List<CurvePoint> points =
        CurvePoint.trace(settings.caller(), settings.measure(), settings.checked(pair));
    return new Curve(points, new Lazy<>(() -> elbowOf(pair, points)));
  }

  private Elbow elbowOf(SamplePair pair, List<CurvePoint> points) {
    Settings later = settings.afterwards();
    Shares shares =
        new ElbowSearch(
                pair.rows(),
                points,
                (random, eps, length) ->
                    PermutedCrossings.onlyTheSamplesCross(later, pair, random, eps, length),
                later.run(seed))
            .find();
    return new Elbow(shares.eps(), shares.first(), shares.second());
  }
}
