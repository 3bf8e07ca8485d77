package dev.barrow.internal.curve;

/** A share of the mass of each of two samples. */
public record Shares(double first, double second) {
  /** Returns the larger one: the symmetric trimming that covers both. */
  public double eps() {
    return Math.max(first, second);
  }
}
