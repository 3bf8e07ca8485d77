package dev.barrow.hypothesis;

import dev.barrow.internal.Replicates;
import java.util.Arrays;

/** The result of a permutation test, from {@link RobustTest#test}. */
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

  /**
   * {@return the observed distance between the rows that were kept} In the {@linkplain
   * RobustTest#conservative conservative} mode it is a robust distance between all rows.
   */
  public double statistic() {
    return statistic;
  }

  /**
   * {@return the p-value} It is (1 + k) / (1 + B), where k of the B permutations gave a statistic
   * at least as large, so it is never 0.
   */
  public double pValue() {
    return Replicates.pValue(statistic, replicates);
  }

  /**
   * {@return the distance that was used, which is {@link Statistic#EXACT} or {@link
   * Statistic#SLICED}}
   */
  public Statistic method() {
    return method;
  }

  /** {@return the statistic's value in each permutation, in ascending order} */
  public double[] replicates() {
    return replicates.clone();
  }

  /**
   * {@return the indices of the first sample's rows that were set aside as possible junk} The test
   * sets rows aside even if the data is clean, so they need not be outliers.
   */
  public int[] setAsideFromFirst() {
    return asideFromFirst.clone();
  }

  /** {@return the indices of the second sample's rows that were set aside as possible junk} */
  public int[] setAsideFromSecond() {
    return asideFromSecond.clone();
  }

  @Override
  public String toString() {
    return "PermutationResult[statistic=" + statistic + ", pValue=" + pValue() + "]";
  }
}
