package dev.barrow.drift;

import java.util.List;

/**
 * A second test that a change in one table must pass: that healthy periods do not differ as much.
 */
interface Thresholds {
  /** For rows that are independent, the first test is enough. */
  Thresholds NONE = constant(0, 0);

  /** Nothing passes these, so a comparison follows the path that it takes for a healthy window. */
  Thresholds UNREACHABLE = constant(Double.POSITIVE_INFINITY, 1);

  /** Returns the size from which the p-value is within the level. */
  double of(Measure measure);

  /** Returns the chance that a healthy period has a size as unusual in any respect. */
  double pValueOf(Measure measure, double size);

  default List<String> remarks() {
    return List.of();
  }

  /** Returns a tested finding with the higher of its two thresholds, and of its two p-values. */
  default Finding applyTo(Finding finding, List<SharedColumn> columns) {
    Measure measure = Measure.of(finding, columns);
    double size = finding.size().orElseThrow();
    return finding
        .sized(size, Math.max(finding.threshold().orElseThrow(), of(measure)))
        .tested(Math.max(finding.pValue().orElse(0), pValueOf(measure, size)));
  }

  private static Thresholds constant(double threshold, double pValue) {
    return new Thresholds() {
      @Override
      public double of(Measure measure) {
        return threshold;
      }

      @Override
      public double pValueOf(Measure measure, double size) {
        return pValue;
      }
    };
  }
}
