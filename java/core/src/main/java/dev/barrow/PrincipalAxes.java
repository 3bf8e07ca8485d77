package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Flat;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.sliced.LeadingAxes;

/**
 * The directions in which a sample's rows vary most, under their masses. Columns are taken in their
 * own units, so apply a {@link ColumnScale} first if those differ.
 *
 * <p>Up to 256 columns, or for more axes than a 32nd of the columns, the axes come from the whole
 * covariance matrix. Otherwise they come from a block Krylov search, whose time is linear in the
 * rows and the columns. Axes whose variances stand apart from the rest are then found to many
 * digits. Among nearly equal variances, an axis may have about 1% less than the best one.
 */
public final class PrincipalAxes {
  private final double[] mean;
  private final double[] axes;
  private final double[] variances;

  private PrincipalAxes(double[] mean, LeadingAxes found) {
    this.mean = mean;
    this.axes = found.vectors();
    this.variances = found.variances();
  }

  /** Like {@link #of(Sample, int, Device)}, on the default device. */
  public static PrincipalAxes of(Sample sample, int count) {
    return of(sample, count, Device.cpu());
  }

  /**
   * Finds the first {@code count} axes. Where the rows span fewer dimensions, the remaining axes
   * are arbitrary orthonormal ones with no variance.
   *
   * @throws IllegalArgumentException unless the count is from 1 to the number of columns, and the
   *     sample and the device are on the CPU
   */
  public static PrincipalAxes of(Sample sample, int count, Device device) {
    Checks.count(count, sample.dimension(), "the number of axes");
    Matrices matrices = new Matrices(device.opened().requireCpu("the search for principal axes"));
    sample.rows().onHost();
    double[] mean = matrices.mean(sample.rows(), sample.masses());
    return new PrincipalAxes(mean, LeadingAxes.of(sample.rows(), mean, count, matrices));
  }

  /** Returns the mean of the rows, through which the axes pass. */
  public double[] mean() {
    return mean.clone();
  }

  /** Returns the orthonormal axes, the widest first. The largest entry of each is positive. */
  public double[][] axes() {
    return Flat.split(axes, mean.length);
  }

  /** Returns the variance along each axis, falling. Its divisor is the total mass, not n − 1. */
  public double[] variances() {
    return variances.clone();
  }

  /**
   * Returns the coordinates of any rows along the axes, measured from the mean, with their weights.
   *
   * @throws IllegalArgumentException if the sample has another number of columns
   */
  public Sample project(Sample sample) {
    sample.requireDimension(mean.length, "the axes");
    double[] centred = sample.toArray();
    for (int begin = 0; begin < centred.length; begin += mean.length) {
      for (int column = 0; column < mean.length; column++) {
        centred[begin + column] -= mean[column];
      }
    }
    return sample.withRows(
        new Matrices(Device.cpu().opened()).products(centred, axes, mean.length));
  }
}
