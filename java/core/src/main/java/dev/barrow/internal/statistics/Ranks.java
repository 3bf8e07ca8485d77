package dev.barrow.internal.statistics;

import dev.barrow.internal.bridge.Numbers;
import java.util.Arrays;

/** Replaces values by scores of their ranks, for many lists of one length. */
public final class Ranks {
  private final int size;
  private final long placeMask;

  /** The normal quantile of every half rank, since ties share the middle of theirs. */
  private final double[] normalScores;

  public Ranks(int size) {
    this.size = size;
    placeMask = 2L * Integer.highestOneBit(Math.max(1, size)) - 1;
    normalScores = new double[2 * size + 1];
    for (int half = 1; half <= size; half++) {
      normalScores[half] = Normal.score(half / (2.0 * size));
      normalScores[2 * size - half] = -normalScores[half];
    }
  }

  /** Returns the normal quantile of a share, to the nearest half rank. */
  public double normalScore(double share) {
    return normalScores[Math.max(1, Math.min(2 * size - 1, (int) (2 * size * share + 0.5)))];
  }

  /** Returns each value's normal score. */
  public double[] normalScores(double[] values) {
    int[] halves = halfRanks(values);
    double[] scores = new double[size];
    for (int i = 0; i < size; i++) {
      scores[i] = normalScores[halves[i]];
    }
    return scores;
  }

  /** Returns the square of the normal score that each value's absolute size would have. */
  public double[] scoresOfSize(double[] values) {
    double[] sizes = new double[size];
    Arrays.setAll(sizes, i -> Math.abs(values[i]));
    int[] halves = halfRanks(sizes);
    for (int i = 0; i < size; i++) {
      double score = normalScores[size + halves[i] / 2];
      sizes[i] = score * score;
    }
    return sizes;
  }

  /** Returns twice each midrank. */
  public int[] halfRanks(double[] values) {
    int[] halves = new int[values.length];
    double[] keys = risingKeys(values);
    for (int begin = 0, end = 0; begin < keys.length; begin = end) {
      end = endOfTies(keys, begin);
      for (int i = begin; i < end; i++) {
        halves[placeOf(keys[i])] = begin + end;
      }
    }
    return halves;
  }

  /** Each value's place rides in its last bits, so one sort is enough. */
  double[] risingKeys(double[] values) {
    double[] keys = new double[values.length];
    for (int i = 0; i < keys.length; i++) {
      // Zeros would become subnormal, which a sort may flush.
      double value = Math.abs(values[i]) < Double.MIN_NORMAL ? Double.MIN_NORMAL : values[i];
      keys[i] = Double.longBitsToDouble((Double.doubleToRawLongBits(value) & ~placeMask) | i);
    }
    return Numbers.sortInPlace(keys);
  }

  int placeOf(double key) {
    return (int) (Double.doubleToRawLongBits(key) & placeMask);
  }

  int endOfTies(double[] keys, int begin) {
    long key = Double.doubleToRawLongBits(keys[begin]) | placeMask;
    int end = begin + 1;
    while (end < keys.length && (Double.doubleToRawLongBits(keys[end]) | placeMask) == key) {
      end++;
    }
    return end;
  }
}
