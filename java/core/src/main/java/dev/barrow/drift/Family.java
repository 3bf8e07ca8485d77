package dev.barrow.drift;

/**
 * A kind of test. Each family that has tests gets a part of the error rate in proportion to its
 * weight, and its tests share that equally. A family weighs more where the changes that it finds
 * are hard to find in any other way.
 */
enum Family {
  /** A column's missing share. */
  MISSING(0.2),
  /** The mean of a column's normal scores. */
  LOCATION(0.5),
  /** Their mean square. */
  SCALE(1.1),
  /** The share of a column's values up to some pooled quantile. */
  CUT(1),
  /** One category's share. */
  LEVEL(0.6),
  /** All the categories' shares together. */
  MIX(0.3),
  /** A column of vectors. */
  VECTOR(3),
  /** The mean of a number's residual on the other columns. */
  RESIDUAL_MEAN(1.8),
  /** How often a category occurs where the other columns make it unlikely. */
  UNEXPECTED_LEVEL(2.5),
  /** The size of a residual. */
  RESIDUAL_SIZE(0.5),
  /** The product of a number's residual and another number. */
  NUMBER_LINK(0.3),
  /** The product of a number's residual and a large category. */
  GROUP_LINK(2.5),
  /** Any other product of a residual and another column. */
  OTHER_LINK(0.2),
  /** The share of repeated rows. */
  DUPLICATES(0.1);

  private final double weight;

  Family(double weight) {
    this.weight = weight;
  }

  double weight() {
    return weight;
  }
}
