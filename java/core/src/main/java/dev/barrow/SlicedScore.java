package dev.barrow;

import dev.barrow.internal.sliced.Slices;
import java.util.function.Supplier;

/** What the sliced distances have in common: a power mean over some frames. */
public abstract class SlicedScore implements Score {
  private final Slices slices;
  private final int width;
  private final double distance;
  final Supplier<double[]> frames;

  SlicedScore(Slices slices, int width, Supplier<double[]> frames, double distance) {
    this.slices = slices;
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
    return Math.pow(distance, slices.settings().order());
  }

  @Override
  public final double rescaledDistance() {
    return slices.settings().rescale(distance);
  }

  /** {@inheritDoc} It holds the frames fixed, and solves each slice again. */
  @Override
  public final Gradient gradient() {
    return Gradient.copyOf(
        slices.pair(),
        new Slices(slices.settings().afterwards(), slices.pair())
            .meanGradient(width, frames.get()));
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[distance=" + distance + "]";
  }
}
