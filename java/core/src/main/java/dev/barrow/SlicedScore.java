package dev.barrow;

import java.util.function.Supplier;

/** The result of a sliced distance, whose cost is the mean cost over one or more projections. */
public abstract class SlicedScore implements Score {
  private final Settings settings;
  private final SamplePair pair;
  private final int width;
  private final double distance;
  final Supplier<double[]> frames;

  SlicedScore(
      Settings settings, SamplePair pair, int width, Supplier<double[]> frames, double distance) {
    this.settings = settings;
    this.pair = pair;
    this.width = width;
    this.frames = frames;
    this.distance = distance;
  }

  @Override
  public final double distance() {
    return distance;
  }

  @Override
  public final double cost() {
    return Math.pow(distance, settings.order());
  }

  @Override
  public final double rescaledDistance() {
    return settings.rescale(distance);
  }

  /** {@inheritDoc} It holds the projections fixed, and solves each projected problem again. */
  @Override
  public final Gradient gradient() {
    return new Gradient(settings.afterwards().slices(pair).meanGradient(width, frames.get()));
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[distance=" + distance + "]";
  }
}
