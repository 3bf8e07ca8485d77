package dev.barrow;

/**
 * A Wasserstein distance of some order that may leave out a share of each sample.
 *
 * @param <D> the method
 * @param <R> its result
 */
public abstract class TrimmedDistance<D extends TrimmedDistance<D, R>, R extends Score>
    implements Distance<R> {
  final Settings settings;

  TrimmedDistance(Settings settings) {
    this.settings = settings;
  }

  abstract D with(Settings other);

  /** Leaves out the share {@code eps} of both samples. */
  public final D trimming(double eps) {
    return trimming(Trimming.symmetric(eps));
  }

  /** Leaves out each sample's own share. With one of them 0 this is the one-sided distance. */
  public final D trimming(double epsFirst, double epsSecond) {
    return trimming(Trimming.asymmetric(epsFirst, epsSecond));
  }

  /** Leaves out what {@code trimming} says. By default nothing is left out. */
  public final D trimming(Trimming trimming) {
    return with(settings.withTrimming(trimming));
  }

  /** Returns what is left out. */
  public final Trimming trimming() {
    return settings.trimming();
  }

  /** Returns the order p. */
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
