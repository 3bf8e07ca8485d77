package dev.barrow.drift;

import dev.barrow.table.Kind;

/**
 * How one column differs between the reference and the current table. Its statistics are of the
 * rows that are not junk.
 */
public final class ColumnChange {
  private final int column;
  private final String name;
  private final Kind kind;
  private final double[] medians;
  private final double[] missingShares;
  private final double distance;
  private final double size;
  private final double threshold;
  private final double pValue;
  private final boolean moved;

  ColumnChange(ColumnProfile profile, double threshold, double pValue, boolean moved) {
    this.column = profile.column().place();
    this.name = profile.column().name();
    this.kind = profile.column().kind();
    this.medians = new double[] {profile.median(0), profile.median(1)};
    this.missingShares = new double[] {profile.missingShare(0), profile.missingShare(1)};
    this.distance = profile.distance();
    this.size = profile.size();
    this.threshold = threshold;
    this.pValue = pValue;
    this.moved = moved;
  }

  /**
   * {@return the column's index, from 0, in {@link DriftReport#referenceTable} and {@link
   * DriftReport#columns}}
   */
  public int column() {
    return column;
  }

  /** {@return the column's name in the reference} */
  public String name() {
    return name;
  }

  /** {@return the kind that the column was compared as} */
  public Kind kind() {
    return kind;
  }

  /** {@return the reference's median in the column's own units, or NaN unless it holds numbers} */
  public double referenceMedian() {
    return medians[0];
  }

  /**
   * {@return the current table's median in the column's own units, or NaN unless it holds numbers}
   */
  public double currentMedian() {
    return medians[1];
  }

  /** {@return the share of the reference's rows in which the value is missing, from 0 to 1} */
  public double referenceMissingShare() {
    return missingShares[0];
  }

  /** {@return the share of the current table's rows in which the value is missing, from 0 to 1} */
  public double currentMissingShare() {
    return missingShares[1];
  }

  /**
   * {@return the Wasserstein distance of order 1 between the column's values in the two tables}
   * Numbers are measured in the reference's robust standard deviations, and any two categories are
   * 1 apart. For vectors it is the distance between the means. It is NaN if the values are not
   * compared, or a table has none.
   */
  public double distance() {
    return distance;
  }

  /**
   * {@return the {@linkplain Finding#size effect size} of the change in the values, whether or not
   * it is significant}
   */
  public double size() {
    return size;
  }

  /**
   * {@return the effect size from which a significant change in the values counts as drift} It is
   * the {@linkplain Comparison#withTolerance tolerance}, or the threshold of a {@linkplain
   * Monitor#calibrated calibrated} monitor if that is larger.
   */
  public double threshold() {
    return threshold;
  }

  /**
   * {@return the p-value for a change in the values or the share of missing values} It is adjusted
   * for all tests of the comparison.
   */
  public double pValue() {
    return pValue;
  }

  /**
   * {@return whether the values, the categories or the share of missing values changed
   * significantly}
   */
  public boolean moved() {
    return moved;
  }

  @Override
  public String toString() {
    return "ColumnChange[" + name + ", size=" + size + ", pValue=" + pValue + "]";
  }
}
