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
      normalScores[half] = Normal.quantile(half / (2.0 * size));
      normalScores[2 * size - half] = -normalScores[half];
    }
  }

  /** Returns the normal quantile of a share, to the nearest half rank. */
  public double normalScore(double share) {
    return normalScores[Math.max(1, Math.min(2 * size - 1, (int) Math.round(2 * size * share)))];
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

  /** Returns twice each midrank. Its place rides in a value's last bits, so one sort is enough. */
  public int[] halfRanks(double[] values) {
    double[] keys = new double[size];
    for (int i = 0; i < size; i++) {
      // Zeros would become subnormal, which a sort may flush.
      double value = Math.abs(values[i]) < 1e-200 ? 1e-200 : values[i];
      keys[i] = Double.longBitsToDouble((Double.doubleToRawLongBits(value) & ~placeMask) | i);
    }
    Numbers.sortInPlace(keys);
    int[] halves = new int[size];
    for (int begin = 0, end = 0; begin < size; begin = end) {
      long key = Double.doubleToRawLongBits(keys[begin]) | placeMask;
      while (end < size && (Double.doubleToRawLongBits(keys[end]) | placeMask) == key) {
        end++;
      }
      for (int i = begin; i < end; i++) {
        halves[(int) (Double.doubleToRawLongBits(keys[i]) & placeMask)] = begin + end;
      }
    }
    return halves;
  }
}
