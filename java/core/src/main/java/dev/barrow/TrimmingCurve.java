package dev.barrow;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.bridge.CurvePoint;
import dev.barrow.internal.curve.ElbowSearch;
import dev.barrow.internal.curve.Shares;
import java.util.List;

/**
 * Traces how the symmetric robust cost falls as more is trimmed. Where outliers run out, the curve
 * bends sharply, and that elbow says which ε to use.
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

  /** Returns the curve of Euclidean costs of order {@code p} ≥ 1, for ε from 0 to 0.35. */
  public static TrimmingCurve ofOrder(double p) {
    return new TrimmingCurve(Settings.ofOrder(p).withTrimming(Trimming.symmetric(0.35)), 0);
  }

  /** Ends the curve at another ε. An elbow can only be found below it. */
  public TrimmingCurve upTo(double eps) {
    if (!(eps > 0 && eps < 1)) {
      throw new IllegalArgumentException("the curve must end above 0 and below 1, not at " + eps);
    }
    return new TrimmingCurve(settings.withTrimming(Trimming.symmetric(eps)), seed);
  }

  /** Sets the seed of the resampling that judges an elbow. */
  public TrimmingCurve withSeed(long other) {
    return new TrimmingCurve(settings, other);
  }

  /** Returns this curve on another CPU device. */
  public TrimmingCurve on(Device device) {
    return new TrimmingCurve(settings.withDevice(device), seed);
  }

  /** Returns this curve with a listener for {@link #trace}. */
  public TrimmingCurve withProgress(ProgressListener listener) {
    return new TrimmingCurve(settings.withProgress(listener), seed);
  }

  /** Solves two samples at some twenty trimmings, each solve going on from the last. */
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
                    Shuffles.onlyTheSamplesCross(later, pair, random, eps, length),
                later.run(seed))
            .find();
    return new Elbow(shares.eps(), shares.first(), shares.second());
  }
}
