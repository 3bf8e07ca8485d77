package dev.barrow.internal.statistics;

import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * The sum of a score over the current rows, and its distribution when the sides are permuted. The
 * tail comes from Skovgaard's double saddlepoint approximation, which unlike the normal one holds
 * far out for skewed scores and unequal sides.
 */
public final class ScoreSum {
  /** Nearer to the mean than this, the normal approximation decides nothing, and is cheaper. */
  private static final double LEAST_REFINED = 2;

  private static final int MOST_STEPS = 60;
  private static final double CONVERGED = 1e-7;

  /** Centred scores, and how many rows have each, or null for one. */
  private final double[] scores;

  private final int @Nullable [] counts;
  private final double sum;
  private final double currentRows;
  private final double share;
  private final double deviation;

  /**
   * The sum's standard deviation if the scores were permuted among the rows and the weights stayed,
   * or 0 without weights. Permuting weighted rows is exact only if both sides' weights follow one
   * law.
   */
  private final double ownDeviation;

  private ScoreSum(
      double[] scores, int @Nullable [] counts, double sum, int currentRows, double ownDeviation) {
    this.ownDeviation = ownDeviation;
    this.scores = scores;
    this.counts = counts;
    this.sum = sum;
    this.currentRows = currentRows;
    double rows = 0;
    double squares = 0;
    for (int i = 0; i < scores.length; i++) {
      rows += countOf(i);
      squares += countOf(i) * scores[i] * scores[i];
    }
    this.share = currentRows / rows;
    this.deviation = Math.sqrt(squares * share * (1 - share) * rows / Math.max(1, rows - 1));
  }

  /**
   * Takes a score for each row, the reference's rows first. With weights, the sum is that of each
   * row's weight times its distance from the pooled weighted mean.
   */
  public static ScoreSum ofRows(double[] scores, double @Nullable [] weights, int referenceRows) {
    double total = 0;
    double mass = 0;
    for (int row = 0; row < scores.length; row++) {
      double weight = weights == null ? 1 : weights[row];
      total += weight * scores[row];
      mass += weight;
    }
    double mean = total / mass;
    double[] centred = new double[scores.length];
    double sum = 0;
    for (int row = 0; row < scores.length; row++) {
      centred[row] = (weights == null ? 1 : weights[row]) * withoutRounding(scores[row], mean);
      sum += row >= referenceRows ? centred[row] : 0;
    }
    double ownVariance =
        weights == null
            ? 0
            : StatUtils.variance(scores, mean) * WeightNoise.of(weights, referenceRows).own();
    return new ScoreSum(centred, null, sum, scores.length - referenceRows, Math.sqrt(ownVariance));
  }

  /** Takes a score for each bin, and each side's rows in the bins. */
  static ScoreSum ofBins(double[] scores, int[] reference, int[] current) {
    int[] counts = new int[scores.length];
    double total = 0;
    double rows = 0;
    for (int bin = 0; bin < scores.length; bin++) {
      counts[bin] = reference[bin] + current[bin];
      total += counts[bin] * scores[bin];
      rows += counts[bin];
    }
    double[] centred = new double[scores.length];
    double sum = 0;
    int currentRows = 0;
    for (int bin = 0; bin < scores.length; bin++) {
      centred[bin] = withoutRounding(scores[bin], total / rows);
      sum += current[bin] * centred[bin];
      currentRows += current[bin];
    }
    return new ScoreSum(centred, counts, sum, currentRows, 0);
  }

  /** A constant score must not differ from its own mean. */
  private static double withoutRounding(double score, double mean) {
    return Math.abs(score - mean) > 1e-10 * Math.abs(mean) ? score - mean : 0;
  }

  private double countOf(int i) {
    return counts == null ? 1 : counts[i];
  }

  /** Returns the sum in its standard deviations. It is positive if current scores are higher. */
  public double deviate() {
    return deviation > 0 ? sum / deviation : 0;
  }

  /** Returns the logarithm of the two-sided p-value. */
  public double logP() {
    return Math.min(0, Math.log(2) + logTail());
  }

  /** Returns the logarithm of the chance of a sum at least this far out on the same side. */
  public double logTail() {
    double permuted = logPermutedTail();
    return ownDeviation > 0
        ? Math.max(permuted, Normal.logTail(Math.abs(sum) / ownDeviation))
        : permuted;
  }

  private double logPermutedTail() {
    double observed = Math.abs(deviate());
    if (observed < LEAST_REFINED) {
      return Normal.logTail(observed);
    }
    Tilt best = new Tilt(ScoreCounts.of(scores, counts), 0, 0);
    double countVariance = best.countVariance;
    for (int step = 0; step < MOST_STEPS; step++) {
      Tilt next = best.improved();
      if (next == null) {
        break;
      }
      best = next;
    }
    // Chernoff's bound holds for any tilt, so it also covers a sum at the end of its range.
    double bound = -best.rate + 0.5 * Math.log(2 * Math.PI * (countVariance + 1));
    double signedRoot = Math.sqrt(2 * best.rate);
    double wald = best.slope * Math.sqrt(best.determinant() / countVariance);
    double corrected = signedRoot + Math.log(wald / signedRoot) / signedRoot;
    return Math.min(0, corrected > 0 ? Math.min(bound, Normal.logTail(corrected)) : bound);
  }

  /**
   * Each row joins the current side with log odds raised by {@code offset + slope × score}. The
   * saddlepoint is the tilt whose mean count and sum are the observed ones.
   */
  private final class Tilt {
    private final ScoreCounts values;
    private final double offset;
    private final double slope;
    private final double rate;
    private double countExcess = currentRows;
    private double sumExcess = Math.abs(deviate());
    private double countVariance;
    private double covariance;
    private double sumVariance;

    Tilt(ScoreCounts values, double offset, double slope) {
      this.values = values;
      this.offset = offset;
      this.slope = slope;
      double perUnit = Math.signum(sum) / deviation;
      double logOdds = Math.log(share / (1 - share));
      double logOfRest = Math.log1p(-share);
      double cumulant = 0;
      for (int i = 0; i < values.scores().length; i++) {
        double score = values.scores()[i] * perUnit;
        double count = values.counts()[i];
        double tilted = logOdds + offset + slope * score;
        double odds = Math.exp(-Math.abs(tilted));
        double chance = (tilted > 0 ? 1 : odds) / (1 + odds);
        double variance = count * odds / ((1 + odds) * (1 + odds));
        cumulant += count * (logOfRest + Math.max(0, tilted) + Math.log(1 + odds));
        countExcess -= count * chance;
        sumExcess -= count * chance * score;
        countVariance += variance;
        covariance += variance * score;
        sumVariance += variance * score * score;
      }
      rate = offset * currentRows + slope * Math.abs(deviate()) - cumulant;
    }

    double determinant() {
      return countVariance * sumVariance - covariance * covariance;
    }

    /** Takes a damped Newton step, or returns null at the saddlepoint. */
    @Nullable Tilt improved() {
      double offsetStep = (sumVariance * countExcess - covariance * sumExcess) / determinant();
      double slopeStep = (countVariance * sumExcess - covariance * countExcess) / determinant();
      if (!(offsetStep * countExcess + slopeStep * sumExcess > CONVERGED * (1 + rate))) {
        return null;
      }
      for (double length = 1; length > 1e-4; length /= 3) {
        Tilt next = new Tilt(values, offset + length * offsetStep, slope + length * slopeStep);
        if (next.rate > rate) {
          return next;
        }
      }
      return null;
    }
  }
}
