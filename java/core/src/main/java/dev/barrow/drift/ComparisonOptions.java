package dev.barrow.drift;

import dev.barrow.hypothesis.Statistic;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import java.util.Objects;

/**
 * The options of a {@link Comparison}.
 *
 * @param looks by how much p-values are multiplied, where several comparisons share the level
 */
record ComparisonOptions(
    double level,
    double tolerance,
    double maxUnmatched,
    int replicates,
    Statistic method,
    ColumnChoice choice,
    double looks,
    Run run) {
  private static final int MOST_REPLICATES = 20_000;

  ComparisonOptions {
    Checks.share(level, "the level");
    if (!(tolerance >= 0 && tolerance < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "the tolerance must be finite and not negative, but is " + tolerance);
    }
    if (!(maxUnmatched >= 0 && maxUnmatched <= 1)) {
      throw new IllegalArgumentException(
          "the largest share of junk must lie between 0 and 1, but is " + maxUnmatched);
    }
    Checks.count(replicates, MOST_REPLICATES, "replicates");
    Objects.requireNonNull(method, "method");
  }

  ComparisonOptions withLimits(double newLevel, double newTolerance, double newMaxUnmatched) {
    return new ComparisonOptions(
        newLevel, newTolerance, newMaxUnmatched, replicates, method, choice, looks, run);
  }

  ComparisonOptions withMethods(int newReplicates, Statistic newMethod) {
    return new ComparisonOptions(
        level, tolerance, maxUnmatched, newReplicates, newMethod, choice, looks, run);
  }

  ComparisonOptions with(ColumnChoice newChoice) {
    return new ComparisonOptions(
        level, tolerance, maxUnmatched, replicates, method, newChoice, looks, run);
  }

  ComparisonOptions with(Run newRun) {
    return asOneOf(looks, newRun);
  }

  ComparisonOptions asOneOf(double newLooks, Run newRun) {
    return new ComparisonOptions(
        level, tolerance, maxUnmatched, replicates, method, choice, newLooks, newRun);
  }
}
