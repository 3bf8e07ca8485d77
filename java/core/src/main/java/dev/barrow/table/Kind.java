package dev.barrow.table;

/** What a column's values stand for, which decides how they are compared. See {@link Schema}. */
public enum Kind {
  /** Real values, compared by their distribution. */
  NUMBER,
  /** Repeated text, codes or booleans, compared by the share of each value. */
  CATEGORY,
  /** Lists of numbers of one length, compared as rows on one common scale. */
  VECTOR,
  /** The table's own row labels, such as a pandas index or a column named {@code id}. */
  INDEX,
  /** Values that name a thing, such as an order number or a counter. */
  IDENTIFIER,
  /** Dates and times, however they are written. */
  TIME,
  /** Text whose values hardly repeat. */
  TEXT,
  /** No value at all. */
  EMPTY;

  /**
   * {@return whether the values themselves can be compared} That is so for numbers, categories and
   * vectors. Values of the other kinds differ between any two extracts, so only their share of
   * missing values is compared.
   */
  public boolean isComparable() {
    return this == NUMBER || this == CATEGORY || this == VECTOR;
  }
}
