package dev.barrow;

/** Checks options that count something. */
final class Counts {
  private Counts() {}

  static int require(int count, int most, String name) {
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
}
