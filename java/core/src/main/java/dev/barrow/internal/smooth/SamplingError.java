package dev.barrow.internal.smooth;

import dev.barrow.internal.bridge.HeldRows;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A law for the difference between a sample and its distribution, as signed masses on rows. */
public interface SamplingError {
  /** A variance that rests on more rows raises a level of 5% by under 0.3 points. */
  double STEADY_ROWS = 100;

  /** Returns the rows that carry the masses. */
  HeldRows rows();

  /** Draws one difference, times {@code sign}, into weights that are 0 from {@code begin} on. */
  void draw(SplittableRandom random, double sign, double[] weights, int begin);

  /**
   * Returns how many rows the bootstrap's variance rests on, by Satterthwaite's count. Without
   * weights that is all of them, and with uneven ones far fewer than the effective size.
   */
  static double rowsBehindVariance(HeldRows sample) {
    return sample.isWeighted()
        ? Math.pow(sample.effectiveSize(), -2)
            / Arrays.stream(sample.masses()).map(mass -> mass * mass * mass * mass).sum()
        : sample.size();
  }

  /** Returns whether the weights are too uneven to trust the bootstrap alone. */
  static boolean hasFewHeavyRows(HeldRows sample) {
    return sample.isWeighted() && rowsBehindVariance(sample) < STEADY_ROWS;
  }

  /** The bootstrap: rows are drawn again with their weights, which may depend on their values. */
  record Resampled(HeldRows rows) implements SamplingError {
    @Override
    public void draw(SplittableRandom random, double sign, double[] weights, int begin) {
      int size = rows.size();
      byte[] counts = resampledCounts(size, random);
      if (!rows.isWeighted()) {
        for (int row = 0; row < size; row++) {
          weights[begin + row] = (counts[row] - 1) * (sign / size);
        }
        return;
      }
      // A heavy row draws the sample to itself and so hides its own error, as in the jackknife.
      double total = 0;
      for (int row = 0; row < size; row++) {
        double mass = rows.mass(row);
        weights[begin + row] = (counts[row] - 1) * mass * (1 - 1.0 / size) / (1 - mass);
        total += weights[begin + row];
      }
      for (int row = 0; row < size; row++) {
        weights[begin + row] = sign * (weights[begin + row] - total * rows.mass(row));
      }
    }

    /** Bytes stay in the cache, and a count passes 127 with a probability below 1e-200. */
    private static byte[] resampledCounts(int size, SplittableRandom random) {
      byte[] counts = new byte[size];
      for (int draw = 0; draw < size; draw++) {
        counts[(int) Math.multiplyHigh(random.nextLong() >>> 1, 2L * size)]++;
      }
      return counts;
    }
  }

  /**
   * Each of a sample's masses lands on a row that is drawn anew from a source. That is the true law
   * if the source is the sample's distribution and the weights say nothing of the values. Unlike
   * the bootstrap, it does not depend on where the few heaviest rows happened to fall.
   */
  final class Redrawn implements SamplingError {
    private final double[] masses;
    private final HeldRows source;
    private final double[] cumulative;
    private final double inflation;

    private Redrawn(HeldRows sample, HeldRows source, double inflation) {
      this.masses = sample.masses();
      this.source = source;
      this.cumulative = source.masses();
      for (int row = 1; row < cumulative.length; row++) {
        cumulative[row] += cumulative[row - 1];
      }
      this.inflation = inflation;
    }

    /** Draws from rows that stand for a model. */
    public static Redrawn from(HeldRows draws, HeldRows sample) {
      return new Redrawn(sample, draws, 1);
    }

    /** Draws from the sample, whose variance is too small by one of its effective rows. */
    static Redrawn within(HeldRows sample) {
      return new Redrawn(sample, sample, 1 / Math.sqrt(1 - 1 / sample.effectiveSize()));
    }

    @Override
    public HeldRows rows() {
      return source;
    }

    @Override
    public void draw(SplittableRandom random, double sign, double[] weights, int begin) {
      int last = cumulative.length - 1;
      for (double mass : masses) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble());
        weights[begin + Math.min(last, found < 0 ? ~found : found)] += mass;
      }
      for (int row = 0; row <= last; row++) {
        weights[begin + row] = sign * inflation * (weights[begin + row] - source.mass(row));
      }
    }
  }
}
