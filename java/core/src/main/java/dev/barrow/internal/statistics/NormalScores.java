package dev.barrow.internal.statistics;

import java.util.Arrays;

/** Maps any value to the normal score of its midrank among some given values. */
public final class NormalScores {
  private final double[] distinct;
  private final double[] scores;
  private final double[] ofGiven;
  private final int rowsBesideCommonest;

  /** The ranks are for all the values, of which those that are NaN have none. */
  public NormalScores(double[] values, Ranks ranks) {
    double offset = offsetOf(values);
    double[] filled = new double[values.length];
    int present = 0;
    for (int i = 0; i < values.length; i++) {
      // The missing values sort after all others.
      boolean isMissing = Double.isNaN(values[i]);
      filled[i] = isMissing ? Double.MAX_VALUE : (values[i] - offset) / 2;
      present += isMissing ? 0 : 1;
    }
    double[] keys = ranks.risingKeys(filled);
    double[] lowest = new double[present];
    double[] ofRuns = new double[present];
    ofGiven = new double[values.length];
    int count = 0;
    int commonest = 0;
    for (int begin = 0, end = 0; begin < present; begin = end, count++) {
      end = ranks.endOfTies(keys, begin);
      commonest = Math.max(commonest, end - begin);
      ofRuns[count] = ranks.normalScore((begin + end) / (2.0 * present));
      lowest[count] = Double.POSITIVE_INFINITY;
      for (int i = begin; i < end; i++) {
        int place = ranks.placeOf(keys[i]);
        ofGiven[place] = ofRuns[count];
        lowest[count] = values[place] < lowest[count] ? values[place] : lowest[count];
      }
    }
    distinct = count == present ? lowest : Arrays.copyOf(lowest, count);
    scores = ofRuns;
    rowsBesideCommonest = present - commonest;
  }

  /** Ranks ignore the last bits, which values that lie close together far from 0 differ in. */
  private static double offsetOf(double[] values) {
    double first =
        Arrays.stream(values).filter(value -> !Double.isNaN(value)).findFirst().orElse(0);
    for (double value : values) {
      if (Math.abs(value - first) > Math.abs(first) / 2) {
        return 0;
      }
    }
    return first;
  }

  /** Returns the score of each given value. The array is shared. */
  public double[] ofGiven() {
    return ofGiven;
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
