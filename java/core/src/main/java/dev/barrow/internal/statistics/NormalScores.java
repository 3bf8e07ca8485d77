package dev.barrow.internal.statistics;

import dev.barrow.internal.bridge.Numbers;
import java.util.Arrays;

/** Maps any value to the normal score of its midrank among some given values. */
public final class NormalScores {
  private final double[] distinct;
  private final double[] scores;
  private final int rowsBesideCommonest;

  /** The ranks may be for more rows than there are values. */
  public NormalScores(double[] values, Ranks ranks) {
    double[] sorted = Numbers.sorted(values);
    double[] ofRuns = new double[sorted.length];
    int count = 0;
    int commonest = 0;
    for (int begin = 0, end = 0; begin < sorted.length; begin = end) {
      while (end < sorted.length && sorted[end] == sorted[begin]) {
        end++;
      }
      commonest = Math.max(commonest, end - begin);
      ofRuns[count] = ranks.normalScore((begin + end) / (2.0 * sorted.length));
      sorted[count++] = sorted[begin];
    }
    distinct = Arrays.copyOf(sorted, count);
    scores = Arrays.copyOf(ofRuns, count);
    rowsBesideCommonest = values.length - commonest;
  }

  /** Returns the score of the nearest given value at or below this one, or 0 for NaN. */
  public double of(double value) {
    if (Double.isNaN(value)) {
      return 0;
    }
    int place = 0;
    // The steps do not depend on the value, so the search has no branch to mispredict.
    for (int left = distinct.length; left > 1; left -= left / 2) {
      place += distinct[place + left / 2] <= value ? left / 2 : 0;
    }
    return scores[place];
  }

  public int distinctValues() {
    return distinct.length;
  }

  public int rowsBesideCommonest() {
    return rowsBesideCommonest;
  }
}
