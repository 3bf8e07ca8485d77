package dev.barrow.drift;

import dev.barrow.table.Kind;

/** One column of both tables, in the rows that are not junk. */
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
   * Returns its place from 0 in {@link DriftReport#referenceTable} and {@link DriftReport#columns}.
   */
  public int column() {
    return column;
  }

  /** Returns its name in the reference. */
  public String name() {
    return name;
  }

  /** Returns the kind that it was compared as. */
  public Kind kind() {
    return kind;
  }

  /** Returns the reference's median in the column's own units, or NaN unless it has numbers. */
  public double referenceMedian() {
    return medians[0];
  }

  /** Like {@link #referenceMedian}, for the current table. */
  public double currentMedian() {
    return medians[1];
  }

  /** Returns the share of the reference's rows that lack a value, from 0 to 1. */
  public double referenceMissingShare() {
    return missingShares[0];
  }

  /** Like {@link #referenceMissingShare}, for the current table. */
  public double currentMissingShare() {
    return missingShares[1];
  }

  /**
   * Returns how far the values moved: the Wasserstein distance of order 1 in the reference's robust
   * standard deviations, with any two categories 1 apart. For vectors it is the distance between
   * the means. It is NaN if the values are not compared, or a table has none.
   */
  public double distance() {
    return distance;
  }

  /** Returns the {@linkplain Finding#size size} of the values' change, significant or not. */
  public double size() {
    return size;
  }

  /**
   * {@return the size from which a significant change of its values is drift} It is the tolerance,
   * or what a {@linkplain Monitor#calibrated calibrated} monitor learnt if that is more.
   */
  public double threshold() {
    return threshold;
  }

  /** Returns the p-value of its values and its missing share, corrected for all that was tested. */
  public double pValue() {
    return pValue;
  }

  /** Returns whether its values, categories or missing share changed by more than chance. */
  public boolean moved() {
    return moved;
  }

  @Override
  public String toString() {
    return "ColumnChange[" + name + ", size=" + size + ", pValue=" + pValue + "]";
  }
}
