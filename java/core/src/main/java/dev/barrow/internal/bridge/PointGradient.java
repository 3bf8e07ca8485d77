package dev.barrow.internal.bridge;

/** Derivatives with respect to each coordinate of two samples, row after row. */
@SuppressWarnings("ArrayRecordComponent")
public record PointGradient(double[] first, double[] second) {
  public PointGradient copy() {
    return Heap.allocate(() -> new PointGradient(first.clone(), second.clone()));
  }

  /** Writes the two addresses at which a call adds to this. */
  void describe(long[] addresses, int at, Scratch scratch) {
    addresses[at] = scratch.output(first);
    addresses[at + 1] = scratch.output(second);
  }
}
