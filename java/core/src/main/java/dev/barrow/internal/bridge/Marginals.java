package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;

/** The masses on both sides of a problem. */
public record Marginals(Weights first, Weights second) {
  public static Marginals uniform(int firstRows, int secondRows) {
    return new Marginals(Weights.uniform(firstRows), Weights.uniform(secondRows));
  }

  public Marginals replacedBy(double[] firstWeights, double[] secondWeights) {
    return new Marginals(first.replacedBy(firstWeights), second.replacedBy(secondWeights));
  }

  public int rows() {
    return first.rows() + second.rows();
  }

  /** Describes two samples without points. */
  long[] fields(Scratch scratch) {
    long[] fields = new long[2 * CpuNative.kSampleFields];
    first.describe(fields, 0, scratch);
    second.describe(fields, 1, scratch);
    return fields;
  }
}
