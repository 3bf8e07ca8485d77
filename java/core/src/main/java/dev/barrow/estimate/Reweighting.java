package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes the moments of some rows, keeps the rows that a Gaussian with those moments could have
 * made, and repeats. With several Gaussians, each round is also a step of EM.
 */
final class Reweighting {
  private static final int PAIRS = 2000;
  private static final int MOST_ROUNDS = 2000;

  /** A row on the cutoff may go in and out for ever, so after so many rounds none comes back. */
  private static final int FREE_ROUNDS = 100;

  /** The mean log-likelihood that a round must gain, and that a later one must. */
  private static final double LEAST_GAIN = 1e-6;

  private static final double LATE_GAIN = 1e-4;

  @SuppressWarnings("ArrayRecordComponent")
  record Result(GaussianMixture mixture, double[] trimmed, boolean converged, Round last) {}

  /** The Gaussians of one round, the mass that they keep of each row, and each one's part of it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Round(
      List<Component> components, double[] kept, List<double[]> shares, double likelihood) {}

  private final Sample rows;
  private final Matrices matrices;
  private final double[] masses;
  private final Ties ties;
  private final double mostTrimmed;
  private final boolean isDiagonal;
  private final boolean isBlurred;

  private Reweighting(
      Sample data,
      double[] masses,
      Ties ties,
      double mostTrimmed,
      boolean isDiagonal,
      boolean isBlurred,
      Matrices matrices) {
    this.rows = data;
    this.matrices = matrices;
    this.masses = masses;
    this.ties = ties;
    this.mostTrimmed = mostTrimmed;
    this.isDiagonal = isDiagonal;
    this.isBlurred = isBlurred;
  }

  static Reweighting of(Sample data, Ties ties, double eps, boolean isDiagonal, Run run) {
    return new Reweighting(
        data,
        data.masses(),
        ties,
        mostTrimmedAt(eps),
        isDiagonal,
        false,
        new Matrices(run.device()));
  }

  /**
   * Junk seldom has exactly the share that was stated, but heavy tails should not be cut at will.
   */
  private static double mostTrimmedAt(double eps) {
    return Math.max(eps, Math.min(2 * eps, 0.5));
  }

  /**
   * Blurs the ties, and draws each covariance towards the heaviest Gaussian's. So a Gaussian gains
   * no likelihood by shrinking onto one value, or onto a few rows.
   */
  static Reweighting blurred(Sample data, Ties ties, double eps, Run run) {
    return new Reweighting(
        data, data.masses(), ties, mostTrimmedAt(eps), false, true, new Matrices(run.device()));
  }

  /** Returns one that may keep only these masses. What they lack counts as trimmed. */
  Reweighting limitedTo(double[] left) {
    double gone = StatUtils.sum(masses) - StatUtils.sum(left);
    return new Reweighting(
        rows, left, ties, Math.max(0, mostTrimmed - gone), isDiagonal, isBlurred, matrices);
  }

  /** Shares the rows that fit a mixture, less what was trimmed from them, among its Gaussians. */
  List<double[]> shareOut(GaussianMixture mixture, double[] trimmed) {
    List<Component> components =
        IntStream.range(0, mixture.weights().length)
            .mapToObj(k -> Moments.of(mixture, k, masses.length, isDiagonal))
            .map(moments -> componentOf(moments, moments, null))
            .toList();
    double[] kept = keptMasses(components, Component.KEPT_SHARE);
    double[] both =
        IntStream.range(0, kept.length)
            .mapToDouble(row -> Math.min(kept[row], masses[row] - trimmed[row]))
            .map(mass -> mass > 1e-9 / masses.length ? mass : 0)
            .toArray();
    return share(components, Arrays.stream(both).sum() > 0 ? both : kept).shares();
  }

  /** Takes each Gaussian's part of each row's mass. A Gaussian without any is dropped. */
  Round roundFrom(List<double[]> shares) {
    return roundOf(componentsOf(shares), Component.CORE_SHARE);
  }

  private List<Component> componentsOf(List<double[]> shares) {
    Run.checkInterrupted();
    List<double[]> owned = withMass(shares).toList();
    List<Moments> moments = owned.stream().map(this::momentsOf).toList();
    Moments heaviest = Collections.max(moments, Comparator.comparingDouble(Moments::mass));
    return IntStream.range(0, owned.size())
        .mapToObj(k -> componentOf(moments.get(k), heaviest, owned.get(k)))
        .toList();
  }

  /** Shares out the rows below this quantile of some Gaussian. */
  Round roundOf(List<Component> components, double quantile) {
    return share(components, keptMasses(components, quantile));
  }

  /** Starts from each Gaussian's part of each row's mass. */
  Result settle(List<double[]> start) {
    Round round = roundFrom(start);
    boolean isSettled = false;
    for (int count = 1; count <= MOST_ROUNDS && !isSettled; count++) {
      Round before = round;
      List<Component> components = componentsOf(before.shares());
      double[] kept = keptMasses(components, Component.CORE_SHARE);
      boolean isLate = count >= FREE_ROUNDS;
      round =
          share(
              components,
              isLate
                  ? IntStream.range(0, kept.length)
                      .mapToDouble(row -> Math.min(kept[row], before.kept()[row]))
                      .toArray()
                  : kept);
      isSettled =
          Arrays.equals(before.kept(), round.kept())
              && Math.abs(round.likelihood() - before.likelihood())
                  < (isLate ? LATE_GAIN : LEAST_GAIN);
    }
    Round last = roundOf(round.components(), Component.KEPT_SHARE);
    double consistency =
        mostTrimmed > 0 ? last.components().get(0).law().consistency(Component.KEPT_SHARE) : 1;
    return new Result(
        mixtureOf(withMass(last.shares()).map(this::momentsOf).toList(), consistency),
        MathArrays.ebeSubtract(rows.masses(), last.kept()),
        isSettled,
        last);
  }

  private static Stream<double[]> withMass(List<double[]> shares) {
    return shares.stream().filter(own -> StatUtils.sum(own) > 0);
  }

  private Moments momentsOf(double[] own) {
    return Moments.of(rows, own, isDiagonal, matrices).unbiased();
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

  private Component componentOf(Moments moments, Moments heaviest, double @Nullable [] own) {
    Whitening whitening =
        new Whitening(
            isBlurred ? moments.drawnTowards(heaviest).widenedBy(ties.blurs()) : moments,
            ties.scale()::unit);
    double[] squares = whitening.squares(rows, matrices);
    double logSpread =
        (whitening.logDeterminant() + (isBlurred ? whitening.meanSquareOf(ties.blurs()) : 0)) / 2;
    double rank = Math.max(1, whitening.rank());
    boolean hasSlack = mostTrimmed > 0 && StatUtils.max(ties.slacks()) > 0;
    Whitening lenient =
        hasSlack ? new Whitening(moments.widenedBy(ties.slacks()), ties.scale()::unit) : whitening;
    double mean =
        hasSlack ? Math.max(1, lenient.rank() - lenient.meanSquareOf(ties.slacks())) : rank;
    double count = moments.effectiveRows();
    return new Component(
        moments,
        logSpread,
        IntStream.range(0, rows.dimension())
            .mapToDouble(i -> Math.sqrt(moments.variance(i) + ties.blurs()[i] + Double.MIN_NORMAL))
            .toArray(),
        squares,
        hasSlack ? lenient.squares(rows, matrices) : squares,
        new Component.Law(
            mean,
            isDiagonal && own != null ? freedomOf(lenient, own, mean) : mean,
            count,
            count - (isDiagonal ? 1 : rank)));
  }

  /**
   * Correlated columns give a diagonal model's squares fewer degrees of freedom: d² over the sum of
   * the squared correlations, which is the mean squared product of two whitened rows.
   */
  private double freedomOf(Whitening whitening, double[] own, double rank) {
    int[] used = Indices.where(own.length, row -> masses[row] > 0);
    if (used.length < 2) {
      return rank;
    }
    // Each round draws the same pairs, so that the cutoff does not waver.
    RandomGenerator random = Seeds.fast(0, 0);
    IntStream.Builder chosen = IntStream.builder();
    for (int pair = 0; pair < PAIRS; pair++) {
      int place = random.nextInt(used.length);
      int one = used[place];
      int other = used[(place + 1 + random.nextInt(used.length - 1)) % used.length];
      if (own[one] > 0 && own[other] > 0) {
        chosen.add(one).add(other);
      }
    }
    int[] paired = chosen.build().toArray();
    if (paired.length == 0) {
      return rank;
    }
    double[][] white =
        Flat.split(whitening.whitened(rows.select(paired), matrices), rows.dimension());
    double squares = 0;
    for (int i = 0; i < white.length; i += 2) {
      squares +=
          2 * Math.pow(MathArrays.linearCombination(white[i], white[i + 1]), 2) / white.length;
    }
    return Math.max(1, Math.min(rank, rank * rank / squares));
  }

  private double[] keptMasses(List<Component> components, double share) {
    if (mostTrimmed == 0) {
      return masses;
    }
    double[] excesses = new double[masses.length];
    Arrays.fill(excesses, Double.POSITIVE_INFINITY);
    for (Component component : components) {
      double cutoff = component.law().cutoff(share);
      double[] squares = component.lenientSquares();
      for (int row = 0; row < excesses.length; row++) {
        excesses[row] = Math.min(excesses[row], squares[row] / cutoff);
      }
    }
    int[] beyond = Indices.where(masses.length, row -> excesses[row] > 1);
    int[] order = Indices.largestAmong(beyond, excesses, beyond.length);
    double[] kept = masses.clone();
    for (int row : Indices.upToMass(order, masses, mostTrimmed)) {
      kept[row] = 0;
    }
    return kept;
  }

  private static Round share(List<Component> components, double[] kept) {
    double[][] parts = new double[components.size()][kept.length];
    double[] densities = Component.logDensities(components, parts);
    double likelihood = 0;
    for (int row = 0; row < kept.length; row++) {
      for (double[] part : parts) {
        part[row] *= kept[row];
      }
      likelihood += kept[row] * densities[row];
    }
    return new Round(components, kept, List.of(parts), likelihood / StatUtils.sum(kept));
  }
}
