package dev.barrow.drift;

/** The test of whether the rows that are not junk differ in any respect. */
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
   * Returns the chance of evidence this strong if both tables share a distribution. It is 0 if a
   * column is gone or has another kind.
   */
  public double pValue() {
    return pValue;
  }

  /** Returns how many rows of both tables took part. */
  public int rows() {
    return rows;
  }

  /** Returns the number of single tests that the p-value is corrected for. */
  public long tests() {
    return tests;
  }
}
