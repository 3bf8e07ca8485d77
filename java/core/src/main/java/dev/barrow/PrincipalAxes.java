package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Flat;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.sliced.LeadingAxes;

/**
 * The principal components of a weighted sample: the directions in which its rows vary most.
 * Columns are not standardised, so apply a {@link ColumnScale} first if their units differ.
 *
 * <p>With up to 256 columns, or more axes than a 32nd of the columns, the axes come from the whole
 * covariance matrix. Otherwise they come from a block Krylov method, whose time is linear in the
 * rows and the columns. That finds an axis to many digits if its variance stands apart from the
 * others. Among nearly equal variances, an axis may have about 1% less variance than the best one.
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

  /** {@return the result of {@link #of(Sample, int, Device)} on the default device} */
  public static PrincipalAxes of(Sample sample, int count) {
    return of(sample, count, Device.cpu());
  }

  /**
   * {@return the first {@code count} principal axes of a sample} If the rows span fewer dimensions,
   * the remaining axes are arbitrary orthonormal ones with no variance.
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

  /** {@return the weighted mean of the rows, through which the axes pass} */
  public double[] mean() {
    return mean.clone();
  }

  /**
   * {@return the orthonormal axes, in descending order of variance} The sign of each is chosen so
   * that its largest entry is positive.
   */
  public double[][] axes() {
    return Flat.split(axes, mean.length);
  }

  /** {@return the variance along each axis, in descending order} The divisor is n, not n − 1. */
  public double[] variances() {
    return variances.clone();
  }

  /**
   * {@return a sample's coordinates along the axes, measured from the mean} The rows keep their
   * weights.
   *
   * @throws IllegalArgumentException if the sample has another number of columns than the axes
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
