package dev.barrow;

/**
 * A Wasserstein distance that can trim each sample: it ignores the share ε of the mass that would
 * cost the most to move, so that outliers do not affect it. By default nothing is trimmed.
 *
 * @param <D> the type of the distance itself
 * @param <R> the type of its result
 */
public abstract class TrimmedDistance<D extends TrimmedDistance<D, R>, R extends Score>
    implements Distance<R> {
  final Settings settings;

  TrimmedDistance(Settings settings) {
    this.settings = settings;
  }

  abstract D with(Settings other);

  /**
   * {@return a copy that trims the share {@code eps} of both samples} See {@link
   * Trimming#symmetric}.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public final D trimming(double eps) {
    return trimming(Trimming.symmetric(eps));
  }

  /**
   * {@return a copy that trims a separate share of each sample} If one share is 0, this is the
   * one-sided distance. See {@link Trimming#asymmetric}.
   *
   * @throws IllegalArgumentException unless both shares are from 0 to 1
   */
  public final D trimming(double epsFirst, double epsSecond) {
    return trimming(Trimming.asymmetric(epsFirst, epsSecond));
  }

  /** {@return a copy with this trimming} The default is {@link Trimming#NONE}. */
  public final D trimming(Trimming trimming) {
    return with(settings.withTrimming(trimming));
  }

  /** {@return how much of each sample is trimmed} */
  public final Trimming trimming() {
    return settings.trimming();
  }

  /** {@return the order p, which is at least 1} */
  public final double order() {
    return settings.order();
  }

  @Override
  public final D on(Device device) {
    return with(settings.withDevice(device));
  }

  @Override
  public final D withProgress(ProgressListener listener) {
    return with(settings.withProgress(listener));
  }
}
