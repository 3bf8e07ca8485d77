package dev.barrow.drift;

import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.sliced.FrameDesign;
import dev.barrow.internal.sliced.SlicedDeals;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * One permutation test of each column by itself and of all together. It works on ranks, so heavy
 * tails cost no power, and its score is the largest of the standardised distances.
 */
public final class DriftTest {
  private static final int PROJECTIONS = 48;
  private static final int MOST_ROWS = 50_000;
  private static final int MOST_NUMBERS = 1_000_000;

  /** The observed scores of the columns, and then the joint one. */
  private final double[] observed;

  private final double[] nullScores;
  private final int rows;

  DriftTest(SamplePair rest, int replicates, Run run) {
    int width = rest.first().dimension();
    int most = Math.max(5000, Math.min(MOST_ROWS, MOST_NUMBERS / width));
    Pool given =
        Pool.of(
            Internals.rowsOf(
                new SamplePair(
                    rest.first().atMost(most, run.random(-1)),
                    rest.second().atMost(most, run.random(-2)))));
    rows = given.rows().size();

    double[] directions =
        MathArrays.concatenate(
            Flat.identity(width), FrameDesign.lines(width, PROJECTIONS, run.seed()));
    double[][] scores =
        SlicedDeals.score(
            given.withRows(ranked(given.rows(), run)), 1, directions, 0, replicates + 1, run);
    for (double[] deal : scores) {
      deal[width] = Arrays.stream(deal, width, deal.length).average().orElseThrow();
    }
    IntStream.rangeClosed(0, width).forEach(part -> standardise(scores, part));
    observed = Arrays.copyOf(scores[0], width + 1);
    nullScores =
        Arrays.stream(scores)
            .skip(1)
            .mapToDouble(deal -> Arrays.stream(deal, 0, width + 1).max().orElseThrow())
            .sorted()
            .toArray();
  }

  /** Replaces each value by the log odds of its rank. The search gives equal values one rank. */
  private static double[] ranked(HeldRows sample, Run run) {
    double[] values = sample.toArray();
    int width = sample.dimension();
    int size = sample.size();
    double[][] columns = new double[width][size];
    run.forEach(
        width,
        column -> {
          double[] own = columns[column];
          Arrays.setAll(own, row -> values[row * width + column] + 0.0);
          double[] sorted = own.clone();
          Arrays.sort(sorted);
          Arrays.setAll(own, row -> Arrays.binarySearch(sorted, own[row]) + 0.5);
          Arrays.setAll(own, row -> Math.log(own[row] / (size - own[row])));
        });
    Arrays.setAll(values, i -> columns[i % width][i / width]);
    return values;
  }

  /** The observed deal takes part like any other, which keeps the level exact. */
  private static void standardise(double[][] scores, int part) {
    double[] values = Arrays.stream(scores).mapToDouble(deal -> deal[part]).toArray();
    double mean = StatUtils.mean(values);
    double deviation = Math.sqrt(StatUtils.variance(values));
    for (double[] deal : scores) {
      deal[part] = deviation > 1e-9 * mean ? Math.max(0, (deal[part] - mean) / deviation) : 0;
    }
  }

  /** Returns the observed score, in standard deviations above the mean of the permutations. */
  public double score() {
    return Arrays.stream(observed).max().orElseThrow();
  }

  /** Returns the scores of the permutations, rising. */
  public double[] nullScores() {
    return nullScores.clone();
  }

  /** Returns the chance of a score this large if the matched rows share a distribution. */
  public double pValue() {
    return Replicates.pValue(score(), nullScores);
  }

  /** Returns how many rows of both samples took part. Large samples are thinned at random. */
  public int rows() {
    return rows;
  }

  double pValueOf(int column) {
    return Replicates.pValue(observed[column], nullScores);
  }
}
