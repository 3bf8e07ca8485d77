package dev.barrow.internal.statistics;

import java.util.Arrays;

/** Rounds a column's values so that those which differ only by float rounding become equal. */
public final class Rounding {
  public static final Rounding TO_FLOAT = new Rounding(29);

  /** Keeps 13 decimal digits, which the errors of a few operations on doubles do not reach. */
  public static final Rounding TO_NEARLY_DOUBLE = new Rounding(9);

  /** Floats have fewer than 4,096 steps across a spread that is below this share of the values. */
  private static final double FINE_SPREAD = 0x1p-12;

  private static final double ROUNDING_SPREAD = 0x1p-40;

  private final int droppedBits;

  private Rounding(int droppedBits) {
    this.droppedBits = droppedBits;
  }

  /**
   * Rounds to a float's digits, unless that would blur the reference and neither side has been
   * through floats. It takes some finite values of each side.
   */
  public static Rounding suiting(double[] reference, double[] current) {
    if (reference.length == 0) {
      return TO_FLOAT;
    }
    double[] sorted = reference.clone();
    Arrays.sort(sorted);
    double size = Math.abs(sorted[sorted.length / 2]);
    double spread = sorted[sorted.length - 1 - sorted.length / 10] - sorted[sorted.length / 10];
    boolean isFine = spread < FINE_SPREAD * size && spread > ROUNDING_SPREAD * size;
    return isFine && !areFloats(reference) && !areFloats(current) ? TO_NEARLY_DOUBLE : TO_FLOAT;
  }

  /** A float comes exactly from a binary file, and as its shortest digits from text. */
  private static boolean areFloats(double[] values) {
    return Arrays.stream(values)
        .allMatch(value ->
            (float) value == value || Double.parseDouble(Float.toString((float) value)) == value);
  }

  /** Returns the shortest decimal that rounds to this value: 0.1, not the float nearest to it. */
  public static double shortest(double rounded) {
    return (float) rounded == rounded
        ? Double.parseDouble(Float.toString((float) rounded))
        : rounded;
  }

  /** Returns how far a fraction moves if it is written with the six digits of C's {@code %g}. */
  public static double slackOf(double value) {
    return value == Math.rint(value) ? 0 : 1e-5 * Math.abs(value);
  }

  /** Rounds the first values of an array, and turns those that are not finite into NaN. */
  public void applyTo(double[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.abs(values[i]) <= Double.MAX_VALUE ? apply(values[i]) : Double.NaN;
    }
  }

  /** Rounds the significand to even, and keeps the range of a double. It turns −0 into 0. */
  public double apply(double value) {
    long bits = Double.doubleToRawLongBits(value);
    long half = (1L << (droppedBits - 1)) - 1 + ((bits >>> droppedBits) & 1);
    double rounded = Double.longBitsToDouble((bits + half) >>> droppedBits << droppedBits);
    return Double.isFinite(rounded) ? rounded + 0.0 : value;
  }
}
