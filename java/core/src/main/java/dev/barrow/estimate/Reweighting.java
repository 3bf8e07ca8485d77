package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.ColumnScale;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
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
  private static final double KEPT_SHARE = 0.999;
  private static final int MOST_ROUNDS = 2000;

  /** The mean log-likelihood that a round must gain. */
  private static final double LEAST_GAIN = 1e-6;

  @SuppressWarnings("ArrayRecordComponent")
  record Result(GaussianMixture mixture, double[] trimmed, boolean converged) {}

  /** One Gaussian's view of the rows. It would make few beyond the cutoff. */
  @SuppressWarnings("ArrayRecordComponent")
  private record View(double[] squares, double logHeight, double cutoff, double consistency) {}

  private final double[] rows;
  private final double[] masses;
  private final ColumnScale scale;
  private final double mostTrimmed;
  private final boolean isDiagonal;

  Reweighting(Sample data, ColumnScale scale, double eps, boolean isDiagonal) {
    this.rows = data.toArray();
    this.masses = data.masses();
    this.scale = scale;
    // Junk seldom has exactly the share that was stated, but heavy tails should not be cut at will.
    this.mostTrimmed = Math.max(eps, Math.min(2 * eps, 0.5));
    this.isDiagonal = isDiagonal;
  }

  /** Shares the rows that fit a mixture, less what was trimmed from them, among its Gaussians. */
  List<double[]> shareOut(GaussianMixture mixture, double[] trimmed) {
    double[] weights = mixture.weights();
    List<View> views = new ArrayList<>();
    for (int k = 0; k < weights.length; k++) {
      views.add(
          viewOf(
              new Moments(
                  weights[k], weights[k] * masses.length, mixture.mean(k), mixture.covariance(k)),
              null));
    }
    double[] kept = keptMasses(views);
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
      shares.removeIf(own -> Arrays.stream(own).sum() == 0);
      List<Moments> moments =
          shares.stream().map(own -> Moments.of(rows, own, isDiagonal).unbiased()).toList();
      List<View> views =
          IntStream.range(0, shares.size())
              .mapToObj(k -> viewOf(moments.get(k), shares.get(k)))
              .toList();
      double[] before = kept;
      double previous = likelihood;
      kept = keptMasses(views);
      likelihood = share(views, kept, shares);
      // A row on the cutoff may go in and out for ever.
      boolean isSettled =
          round > 0
              && (Arrays.equals(before, kept) || round >= 100)
              && Math.abs(likelihood - previous)
                  < (round >= 100 ? LEAST_GAIN + 20.0 / masses.length : LEAST_GAIN);
      if (isSettled || round == MOST_ROUNDS) {
        return new Result(
            mixtureOf(moments, views), MathArrays.ebeSubtract(masses, before), isSettled);
      }
    }
  }

  private GaussianMixture mixtureOf(List<Moments> moments, List<View> views) {
    List<Moments> sorted =
        IntStream.range(0, moments.size())
            .mapToObj(
                k -> moments.get(k).scaledBy(mostTrimmed > 0 ? views.get(k).consistency() : 1))
            .sorted(Comparator.comparingDouble(each -> -each.mass()))
            .toList();
    return GaussianMixture.of(
        sorted.stream().mapToDouble(Moments::mass).toArray(),
        sorted.stream().map(Moments::mean).toArray(double[][]::new),
        sorted.stream().map(Moments::covariance).toArray(double[][][]::new));
  }

  private View viewOf(Moments moments, double @Nullable [] own) {
    Whitening whitening =
        new Whitening(moments.mean(), moments.covariance(), scale::unit, isDiagonal);
    double[] scratch = new double[moments.mean().length];
    double[] squares = new double[masses.length];
    Arrays.setAll(squares, row -> whitening.whiten(rows, row, scratch));
    double rank = Math.max(1, whitening.rank());
    double freedom = isDiagonal && own != null ? freedomOf(squares, own, rank) : rank;
    // A row that took no part in the moments follows an F law, which is wider for few rows.
    double count = moments.effectiveRows();
    double spare = count - (isDiagonal ? 1 : rank);
    double cutoff =
        spare < 3
            ? new ChiSquaredDistribution(freedom).inverseCumulativeProbability(KEPT_SHARE)
            : freedom
                * (count - 1 / count)
                / spare
                * new FDistribution(freedom, spare).inverseCumulativeProbability(KEPT_SHARE);
    double consistency =
        Gamma.regularizedGammaP(freedom / 2, cutoff / 2)
            / Gamma.regularizedGammaP(freedom / 2 + 1, cutoff / 2);
    return new View(
        squares,
        Math.log(moments.mass()) - whitening.logDeterminant() / 2,
        cutoff * rank / freedom,
        consistency);
  }

  /**
   * Correlated columns give a diagonal model's squares fewer degrees of freedom (Satterthwaite).
   */
  private static double freedomOf(double[] squares, double[] weights, double rank) {
    Moments moments = Moments.of(squares, weights, true);
    double freedom = 2 * moments.mean()[0] * moments.mean()[0] / moments.covariance()[0][0];
    return freedom < rank ? Math.max(1, freedom) : rank;
  }

  private double[] keptMasses(List<View> views) {
    double[] excesses = new double[masses.length];
    Arrays.fill(excesses, Double.POSITIVE_INFINITY);
    for (View view : views) {
      Arrays.setAll(excesses, row -> Math.min(excesses[row], view.squares()[row] / view.cutoff()));
    }
    int[] beyond = Indices.where(masses.length, row -> excesses[row] > 1);
    int[] order =
        Indices.largestFirst(Arrays.stream(beyond).mapToDouble(row -> excesses[row]).toArray());
    double[] kept = masses.clone();
    for (int row :
        Indices.upToMass(Arrays.stream(order).map(i -> beyond[i]).toArray(), masses, mostTrimmed)) {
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
