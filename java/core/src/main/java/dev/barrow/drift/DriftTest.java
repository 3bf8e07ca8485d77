package dev.barrow.drift;

/**
 * The overall test of a {@link Comparison}. Its null hypothesis is that the rows of both tables
 * that are not junk come from the same distribution.
 */
public final class DriftTest {
  private final double pValue;
  private final int rows;
  private final long tests;

  DriftTest(double pValue, int rows, long tests) {
    this.pValue = pValue;
    this.rows = rows;
    this.tests = tests;
  }

  /**
   * {@return the p-value, adjusted for multiple testing} It is 0 if a column is gone or has changed
   * its kind.
   */
  public double pValue() {
    return pValue;
  }

  /** {@return the number of rows that were tested, in both tables together} */
  public int rows() {
    return rows;
  }

  /** {@return the number of single tests that the p-value is adjusted for} */
  public long tests() {
    return tests;
  }
}
