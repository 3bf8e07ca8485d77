package dev.barrow.hypothesis;

import dev.barrow.internal.Replicates;
import java.util.Arrays;

/** The outcome of a calibrated test. */
public final class PermutationResult {
  private final Statistic method;
  private final double statistic;
  private final double[] replicates;
  private final int[] asideFromFirst;
  private final int[] asideFromSecond;

  /** The first of the distances is the observed one. */
  PermutationResult(
      Statistic method, double[] distances, int[] asideFromFirst, int[] asideFromSecond) {
    this.method = method;
    this.statistic = distances[0];
    this.replicates = Arrays.stream(distances, 1, distances.length).sorted().toArray();
    this.asideFromFirst = asideFromFirst;
    this.asideFromSecond = asideFromSecond;
  }

  /** Returns the distance of the rows that were kept, or in the conservative mode a robust one. */
  public double statistic() {
    return statistic;
  }

  /** Returns (1 + k) / (1 + B), where k of B replicates were at least as large. */
  public double pValue() {
    return Replicates.pValue(statistic, replicates);
  }

  /** Returns the distance that was used, exact or sliced. */
  public Statistic method() {
    return method;
  }

  /** Returns the statistic's values under permutation, rising. */
  public double[] replicates() {
    return replicates.clone();
  }

  /** Returns the first sample's rows that could have been junk. Clean data has some too. */
  public int[] setAsideFromFirst() {
    return asideFromFirst.clone();
  }

  /** Like {@link #setAsideFromFirst}, for the second sample. */
  public int[] setAsideFromSecond() {
    return asideFromSecond.clone();
  }

  @Override
  public String toString() {
    return "PermutationResult[statistic=" + statistic + ", pValue=" + pValue() + "]";
  }
}
