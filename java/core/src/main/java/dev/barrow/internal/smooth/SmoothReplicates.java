package dev.barrow.internal.smooth;

import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.SmoothCalls;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/**
 * Norms of resampled measures. The smooth distance is a norm of signed weights on fixed points, so
 * a replicate changes only the weights. All replicates of one problem share one discretised norm.
 */
public record SmoothReplicates(
    Run run, SmoothOptions options, SmoothProblem problem, double cells) {
  private static final int WEIGHTS_PER_CALL = 1 << 22;

  /** Fills one replicate's weights: one for each row and one for the mixture, all 0 at first. */
  private interface Resampler {
    void fill(double[] weights, SplittableRandom random);
  }

  /**
   * Number 0 is that of the observed difference. The others are of each sample's bootstrap error.
   */
  public double[] bootstrap(int from, int to) {
    return norms(
        from,
        to,
        (weights, random) -> {
          int begin = 0;
          for (HeldRows sample : problem.samples()) {
            drawBootstrapError(sample, random, weights, begin);
            begin += sample.size();
          }
        });
  }

  /** Bytes stay in the cache, and a count passes 127 with a probability below 1e-200. */
  private static byte[] resampledCounts(int size, SplittableRandom random) {
    byte[] counts = new byte[size];
    for (int draw = 0; draw < size; draw++) {
      counts[(int) Math.multiplyHigh(random.nextLong() >>> 1, 2L * size)]++;
    }
    return counts;
  }

  /** Writes a resample's masses less the sample's, negated for a second sample. */
  static void drawBootstrapError(
      HeldRows sample, SplittableRandom random, double[] weights, int begin) {
    byte[] counts = resampledCounts(sample.size(), random);
    double sign = begin == 0 ? 1 : -1;
    int size = sample.size();
    if (!sample.isWeighted()) {
      for (int row = 0; row < size; row++) {
        weights[begin + row] = (counts[row] - 1) * (sign / size);
      }
      return;
    }
    // A heavy row draws the sample to itself and so hides its own error, as in the jackknife.
    double total = 0;
    for (int row = 0; row < size; row++) {
      double mass = sample.mass(row);
      weights[begin + row] = (counts[row] - 1) * mass * (1 - 1.0 / size) / (1 - mass);
      total += weights[begin + row];
    }
    for (int row = 0; row < size; row++) {
      weights[begin + row] = sign * (weights[begin + row] - total * sample.mass(row));
    }
  }

  /** Number 0 is that of the observed difference. The others are of the pooled rows dealt anew. */
  public double[] permutations(RowPair pair, int from, int to) {
    Pool pool = Pool.of(pair);
    int[] rows = pool.givenRows();
    double observed = pool.varianceOf(pool.observed());
    return norms(
        from,
        to,
        (weights, random) -> {
          double[] totals = new double[2];
          boolean[] isFirst = pool.deal(random);
          for (int i = 0; i < rows.length; i++) {
            weights[rows[i]] = isFirst[i] ? pool.weight(i) : -pool.weight(i);
            totals[isFirst[i] ? 0 : 1] += pool.weight(i);
          }
          // A shuffle evens out the effective sizes, so its noise is brought to the observed one's.
          double factor = pool.isWeighted() ? Math.sqrt(observed / pool.varianceOf(isFirst)) : 1;
          for (int row : rows) {
            weights[row] /= totals[weights[row] > 0 ? 0 : 1] / factor;
          }
        });
  }

  private void fillObserved(double[] weights) {
    if (problem.second() == null && problem.mixture() == null) {
      return;
    }
    int at = 0;
    for (HeldRows sample : problem.samples()) {
      double sign = at == 0 ? 1 : -1;
      for (int row = 0; row < sample.size(); row++) {
        weights[at++] = sign * sample.mass(row);
      }
    }
    weights[at] = problem.mixture() == null ? 0 : -1;
  }

  private double[] norms(int from, int to, Resampler resampler) {
    int size = problem.rows() + 1;
    int nodes = (int) Math.max(256, Math.min(8 * Math.min(cells, size), 4096));
    double[] norms = new double[to - from];
    int atOnce =
        Math.min(
            norms.length,
            Math.max(run.device().threads(), WEIGHTS_PER_CALL / Math.max(size, nodes)));
    SmoothCalls calls = problem.calls(options);
    for (int done = 0; done < norms.length; done += atOnce) {
      int first = done;
      int count = Math.min(atOnce, norms.length - done);
      IntFunction<double[]> weightsOf =
          i -> {
            double[] weights = new double[size];
            int number = from + first + i;
            if (number == 0) {
              fillObserved(weights);
            } else {
              resampler.fill(weights, run.random(number));
            }
            return weights;
          };
      Run step = run.step((double) first / norms.length, (double) (first + count) / norms.length);
      System.arraycopy(calls.norms(step, nodes, count, weightsOf), 0, norms, first, count);
    }
    return norms;
  }
}
