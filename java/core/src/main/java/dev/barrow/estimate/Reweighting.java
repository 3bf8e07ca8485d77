package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.ChiSquaredDistribution;
import org.hipparchus.distribution.continuous.FDistribution;
import org.hipparchus.special.Gamma;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes the moments of some rows, keeps the rows that a Gaussian with those moments could have
 * made, and repeats. With several Gaussians, each round is also a step of EM.
 */
final class Reweighting {
  /** Rounds at the wide cutoff would let a near cluster in row by row, so only the last has it. */
  private static final double CORE_SHARE = 0.975;

  private static final double KEPT_SHARE = 0.999;
  private static final int PAIRS = 2000;
  private static final int MOST_ROUNDS = 2000;

  /** The mean log-likelihood that a round must gain. */
  private static final double LEAST_GAIN = 1e-6;

  @SuppressWarnings("ArrayRecordComponent")
  record Result(GaussianMixture mixture, double[] trimmed, boolean converged) {}

  /** One Gaussian's view of the rows: their squared Mahalanobis distances, and the law of those. */
  @SuppressWarnings("ArrayRecordComponent")
  private record View(
      double[] squares, double logHeight, double rank, double freedom, double count, double spare) {
    /** A row that took no part in the moments follows an F law, which is wider for few rows. */
    private double quantile(double share) {
      return spare < 3
          ? new ChiSquaredDistribution(freedom).inverseCumulativeProbability(share)
          : freedom
              * (count - 1 / count)
              / spare
              * new FDistribution(freedom, spare).inverseCumulativeProbability(share);
    }

    /** By what factor the covariance of the rows below a quantile falls short. */
    double consistency(double share) {
      double half = quantile(share) / 2;
      return Gamma.regularizedGammaP(freedom / 2, half)
          / Gamma.regularizedGammaP(freedom / 2 + 1, half);
    }

    double cutoff(double share) {
      return quantile(share) * consistency(CORE_SHARE) * rank / freedom;
    }
  }

  private final Sample rows;
  private final Matrices matrices;
  private final double[] masses;
  private final ColumnScale scale;
  private final double mostTrimmed;
  private final boolean isDiagonal;

  Reweighting(Sample data, ColumnScale scale, double eps, boolean isDiagonal, Matrices matrices) {
    this.rows = data;
    this.matrices = matrices;
    this.masses = data.masses();
    this.scale = scale;
    // Junk seldom has exactly the share that was stated, but heavy tails should not be cut at will.
    this.mostTrimmed = Math.max(eps, Math.min(2 * eps, 0.5));
    this.isDiagonal = isDiagonal;
  }

  /** Shares the rows that fit a mixture, less what was trimmed from them, among its Gaussians. */
  List<double[]> shareOut(GaussianMixture mixture, double[] trimmed) {
    List<View> views =
        IntStream.range(0, mixture.weights().length)
            .mapToObj(k -> viewOf(Moments.of(mixture, k, masses.length, isDiagonal), null))
            .toList();
    double[] kept = keptMasses(views, KEPT_SHARE);
    double[] both =
        IntStream.range(0, kept.length)
            .mapToDouble(row -> Math.min(kept[row], masses[row] - trimmed[row]))
            .map(mass -> mass > 1e-9 / masses.length ? mass : 0)
            .toArray();
    List<double[]> shares = new ArrayList<>();
    share(views, Arrays.stream(both).sum() > 0 ? both : kept, shares);
    return shares;
  }

  /** Starts from each Gaussian's part of each row's mass. */
  Result settle(List<double[]> start) {
    List<double[]> shares = new ArrayList<>(start);
    double[] kept = {};
    double likelihood = Double.NEGATIVE_INFINITY;
    for (int round = 0; ; round++) {
      Run.checkInterrupted();
      List<Moments> moments = momentsOf(shares);
      List<View> views =
          IntStream.range(0, shares.size())
              .mapToObj(k -> viewOf(moments.get(k), shares.get(k)))
              .toList();
      double[] before = kept;
      double previous = likelihood;
      kept = keptMasses(views, CORE_SHARE);
      likelihood = share(views, kept, shares);
      // A row on the cutoff may go in and out for ever.
      boolean isSettled =
          round > 0
              && (Arrays.equals(before, kept) || round >= 100)
              && Math.abs(likelihood - previous)
                  < (round >= 100 ? LEAST_GAIN + 20.0 / masses.length : LEAST_GAIN);
      if (isSettled || round == MOST_ROUNDS) {
        kept = keptMasses(views, KEPT_SHARE);
        share(views, kept, shares);
        double consistency = mostTrimmed > 0 ? views.get(0).consistency(KEPT_SHARE) : 1;
        return new Result(
            mixtureOf(momentsOf(shares), consistency),
            MathArrays.ebeSubtract(masses, kept),
            isSettled);
      }
    }
  }

  /** A Gaussian that has lost all its rows is dropped. */
  private List<Moments> momentsOf(List<double[]> shares) {
    shares.removeIf(own -> Arrays.stream(own).sum() == 0);
    return shares.stream()
        .map(own -> Moments.of(rows, own, isDiagonal, matrices).unbiased())
        .toList();
  }

  private static GaussianMixture mixtureOf(List<Moments> moments, double consistency) {
    List<Moments> sorted =
        moments.stream()
            .map(each -> each.scaledBy(consistency))
            .sorted(Comparator.comparingDouble(each -> -each.mass()))
            .toList();
    return GaussianMixture.of(
        sorted.stream().mapToDouble(Moments::mass).toArray(),
        sorted.stream().map(Moments::mean).toArray(double[][]::new),
        sorted.stream().map(Moments::square).toArray(double[][][]::new));
  }

  private View viewOf(Moments moments, double @Nullable [] own) {
    Whitening whitening = new Whitening(moments, scale::unit);
    double rank = Math.max(1, whitening.rank());
    double freedom = isDiagonal && own != null ? freedomOf(whitening, own, rank) : rank;
    double count = moments.effectiveRows();
    return new View(
        whitening.squares(rows, matrices),
        Math.log(moments.mass()) - whitening.logDeterminant() / 2,
        rank,
        freedom,
        count,
        count - (isDiagonal ? 1 : rank));
  }

  /**
   * Correlated columns give a diagonal model's squares fewer degrees of freedom: d² over the sum of
   * the squared correlations, which is the mean squared product of two whitened rows.
   */
  private double freedomOf(Whitening whitening, double[] own, double rank) {
    int[] used = Indices.where(own.length, row -> own[row] > 0);

    if (used.length < 2) {
      return rank;
    }
    RandomGenerator random = Seeds.fast(0, 0);
    int[] chosen = new int[2 * PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
      int one = random.nextInt(used.length);
      chosen[2 * pair] = used[one];
      chosen[2 * pair + 1] = used[(one + 1 + random.nextInt(used.length - 1)) % used.length];
    }
    double[][] white =
        Flat.split(whitening.whitened(rows.select(chosen), matrices), rows.dimension());
    double squares = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
      squares +=
          Math.pow(MathArrays.linearCombination(white[2 * pair], white[2 * pair + 1]), 2) / PAIRS;
    }
    return Math.max(1, Math.min(rank, rank * rank / squares));
  }

  private double[] keptMasses(List<View> views, double share) {
    double[] excesses = new double[masses.length];
    Arrays.fill(excesses, Double.POSITIVE_INFINITY);
    for (View view : views) {
      double cutoff = view.cutoff(share);
      Arrays.setAll(excesses, row -> Math.min(excesses[row], view.squares()[row] / cutoff));
    }
    int[] beyond = Indices.where(masses.length, row -> excesses[row] > 1);
    int[] order = Indices.largestAmong(beyond, excesses, beyond.length);
    double[] kept = masses.clone();
    for (int row : Indices.upToMass(order, masses, mostTrimmed)) {
      kept[row] = 0;
    }
    return kept;
  }

  /** Replaces the shares, and returns the kept rows' log-likelihood. */
  private static double share(List<View> views, double[] kept, List<double[]> shares) {
    double[][] parts = new double[views.size()][kept.length];
    double likelihood = 0;
    for (int row : Indices.where(kept.length, i -> kept[i] > 0)) {
      double peak = Double.NEGATIVE_INFINITY;
      for (int k = 0; k < parts.length; k++) {
        parts[k][row] = views.get(k).logHeight() - views.get(k).squares()[row] / 2;
        peak = Math.max(peak, parts[k][row]);
      }
      double total = 0;
      for (double[] part : parts) {
        part[row] = Math.exp(part[row] - peak);
        total += part[row];
      }
      for (double[] part : parts) {
        part[row] *= kept[row] / total;
      }
      likelihood += kept[row] * (peak + Math.log(total));
    }
    shares.clear();
    shares.addAll(List.of(parts));
    return likelihood;
  }
}
