package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;

/** The masses on both sides of a problem. */
record Marginals(Weights first, Weights second) {
  static Marginals uniform(int firstRows, int secondRows) {
    return new Marginals(Weights.uniform(firstRows), Weights.uniform(secondRows));
  }

  static Marginals of(SamplePair pair) {
    return new Marginals(pair.first().weights(), pair.second().weights());
  }

  Marginals replacedBy(double[] firstWeights, double[] secondWeights) {
    return new Marginals(first.replacedBy(firstWeights), second.replacedBy(secondWeights));
  }

  int rows() {
    return first.rows() + second.rows();
  }

  /** Describes two samples without points. */
  long[] fields() {
    long[] fields = new long[2 * CpuNative.kSampleFields];
    first.describe(fields, 0);
    second.describe(fields, 1);
    return fields;
  }
}
