package dev.barrow.internal.smooth;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.List;

/** The smooth distance's own options. A σ or a tolerance of 0 leaves the choice to the data. */
public record SmoothOptions(double sigma, double tolerance, long seed) {
  public SmoothOptions withSigma(double other) {
    return new SmoothOptions(other, tolerance, seed);
  }

  /** Settles σ at the least that makes the bootstrap valid for each of the samples. */
  public SmoothOptions settledBy(List<HeldRows> samples) {
    if (sigma > 0) {
      return this;
    }
    double largest =
        samples.stream()
            .mapToDouble(sample -> Overlap.within(sample).usualSigma())
            .max()
            .orElseThrow();
    if (largest == 0 && samples.size() == 2) {
      largest = Overlap.across(new RowPair(samples.get(0), samples.get(1))).usualSigma();
    }
    return withSigma(largest > 0 ? largest : 1);
  }
}
