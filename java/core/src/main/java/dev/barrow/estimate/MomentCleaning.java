package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import java.util.Arrays;

/** Bounds the moment of order q about the kept rows' mean. */
final class MomentCleaning extends Cleaning {
  private static final int HALVINGS = 50;

  private final double moment;
  private double[] radii = {};
  private double[] centre = {};

  MomentCleaning(Sample sample, double order, double moment, Run run) {
    super(sample, order, run);
    this.moment = moment;
  }

  @Override
  double measure() {
    centre = keptMean();
    radii = keptRadii(centre);
    return powerMean(radii, moment);
  }

  @Override
  double[] blame() {
    return radii;
  }

  /** Rows move towards the centre. Bisection finds where the largest radius has to end. */
  @Override
  double[] shrunkTo(double scale) {
    double largest = Arrays.stream(radii).max().orElseThrow();
    double low = scale;
    double high = largest;
    for (int i = 0; i < HALVINGS; i++) {
      Run.checkInterrupted();
      double middle = Math.sqrt(low) * Math.sqrt(high);
      if (powerMean(shrunkRadii(largest, middle), moment) <= scale) {
        low = middle;
      } else {
        high = middle;
      }
    }
    double[] shrunk = shrunkRadii(largest, low);
    double[] moved = rows.toArray();
    for (int row : Indices.where(kept.length, i -> shrunk[i] < radii[i])) {
      for (int i = 0; i < width; i++) {
        moved[row * width + i] =
            centre[i] + (rows.get(row, i) - centre[i]) * (shrunk[row] / radii[row]);
      }
    }
    return moved;
  }

  /** At the optimum, a move to the power p − 1 is in proportion to its end to the power q − 1. */
  private double[] shrunkRadii(double largest, double limit) {
    double power = (moment - 1) / (order - 1);
    double[] shrunk = new double[radii.length];
    for (int row = 0; row < radii.length; row++) {
      double end = Math.min(radii[row], limit);
      // The equation is convex in the end, so Newton's method comes down on it from above.
      for (double step = end; order > 1 && step > 1e-13 * end; end -= step) {
        double move = (largest - limit) * Math.pow(end / limit, power);
        step = (end + move - radii[row]) / (1 + power * move / end);
      }
      shrunk[row] = end;
    }
    return shrunk;
  }
}
