package dev.barrow.internal;

/** Checks options, and returns them. */
public final class Checks {
  private Checks() {}

  public static int count(int count, int most, String name) {
    if (count < 1 || count > most) {
      throw new IllegalArgumentException(
          name
              + " must be "
              + (count < 1 ? "at least 1" : "at most " + most)
              + ", but is "
              + count);
    }
    return count;
  }

  public static double positive(double value, String name) {
    if (!(value >= Double.MIN_NORMAL && value <= Double.MAX_VALUE)) {
      throw new IllegalArgumentException(name + " must be positive and finite, but is " + value);
    }
    return value;
  }

  public static double share(double value, String name) {
    if (!(value > 0 && value < 1)) {
      throw new IllegalArgumentException(name + " must lie above 0 and below 1, but is " + value);
    }
    return value;
  }
}
