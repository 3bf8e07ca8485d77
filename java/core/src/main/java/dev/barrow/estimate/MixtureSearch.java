package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.estimate.Reweighting.Round;
import dev.barrow.internal.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Looks for the best clusters of a sample. It runs EM from several starts, and then moves the
 * Gaussians that the best result can spare to where they are missed.
 */
final class MixtureSearch {
  /** A cluster of 2% then has 30 rows. Many parameters get more. */
  private static final int USUAL_ROWS = 1500;

  private static final int ROWS_PER_COORDINATE = 20;
  private static final int K_MEANS_STARTS = 3;

  /** So many rounds tell a good start from a poor one, and the best gets the full number. */
  private static final int TRIAL_ROUNDS = 5;

  private static final int FULL_ROUNDS = 30;

  /** The mean log-likelihood that a round or a move must gain. */
  private static final double LEAST_GAIN = 1e-3;

  /** The Gaussians that a pass tries to move, and the places that it tries for each. */
  private static final int TRIES = 3;

  private static final int MOST_PASSES = 8;

  /** Beyond this, adding Gaussians one by one costs more than all the rest of a fit. */
  private static final int MOST_GROWN = 12;

  private record Candidate(Round round, double merit) {}

  private static final Comparator<Candidate> BY_MERIT =
      Comparator.comparingDouble(Candidate::merit);

  private final int count;
  private final Reweighting reweighting;
  private final MixtureMerit merit;
  private final Clusters clusters;

  private MixtureSearch(Sample rows, Ties ties, int count, double eps, Run run) {
    this.count = count;
    this.reweighting = Reweighting.blurred(rows, ties, eps, run);
    this.merit = new MixtureMerit(rows, reweighting, eps);
    this.clusters = new Clusters(rows, ties, run);
  }

  /** Returns each of so many Gaussians' part of each row. The columns have been scaled. */
  static List<double[]> bestShares(Sample scaled, Ties ties, int count, double eps, Run run) {
    int most = Math.max(USUAL_ROWS, ROWS_PER_COORDINATE * count * scaled.dimension());
    Thinning thinning = Thinning.of(scaled, ties.scale(), most, run);
    Sample rows = thinning.sample();
    MixtureSearch search = new MixtureSearch(rows, ties, count, eps, run);
    search.clusters.requireDifferentRows(count);
    List<Candidate> starts = search.starts(Thinning.withoutIsolated(rows, eps, run));
    if (eps > 0) {
      List<Candidate> untrimmed =
          new MixtureSearch(rows, ties, count, 0, run).starts(rows.masses());
      starts.add(
          search.refined(Collections.max(untrimmed, BY_MERIT).round().shares(), TRIAL_ROUNDS));
    }
    List<double[]> shares = new ArrayList<>();
    for (double[] ofThinned : search.improved(search.bestOf(starts)).round().shares()) {
      double[] own = new double[scaled.size()];
      for (int i = 0; i < ofThinned.length; i++) {
        own[thinning.rows()[i]] += ofThinned[i];
      }
      shares.add(own);
    }
    return shares;
  }

  private List<Candidate> starts(double[] masses) {
    List<Candidate> starts = new ArrayList<>();
    for (int start = 0; start < K_MEANS_STARTS; start++) {
      starts.add(refined(clusters.byKMeans(masses, count, start), TRIAL_ROUNDS));
    }
    if (count <= MOST_GROWN) {
      Candidate grown = refined(List.of(masses), 1);
      for (int size = 1; size < count; size++) {
        grown = withOneMore(grown);
      }
      starts.add(grown);
    }
    return starts;
  }

  /** Overlapping clusters part slowly, so the runner-up is followed to its end too. */
  private Candidate bestOf(List<Candidate> candidates) {
    return candidates.stream()
        .sorted(BY_MERIT.reversed())
        .limit(2)
        .map(candidate -> refined(candidate.round().shares(), FULL_ROUNDS))
        .max(BY_MERIT)
        .orElseThrow();
  }

  private Candidate improved(Candidate start) {
    Candidate best = start;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      Candidate moved = bestOf(withOneFewer(best).stream().map(this::withOneMore).toList());
      if (moved.merit() < best.merit() + LEAST_GAIN) {
        break;
      }
      best = moved;
    }
    return best;
  }

  /** Gives a Gaussian's rows to the others, for each of those that are missed least. */
  private List<Candidate> withOneFewer(Candidate candidate) {
    List<Component> all = candidate.round().components();
    if (all.size() < count) {
      return List.of(candidate);
    }
    return IntStream.range(0, all.size())
        .boxed()
        .sorted(Comparator.comparingDouble(k -> lossWithout(candidate.round(), k)))
        .limit(TRIES)
        .map(k -> {
          List<Component> others = new ArrayList<>(all);
          others.remove((int) k);
          return refined(reweighting.roundOf(others, Component.CORE_SHARE).shares(), 2);
        })
        .toList();
  }

  /** A Gaussian is missed by the rows that no other has a part of. */
  private static double lossWithout(Round round, int component) {
    double[] own = round.shares().get(component);
    return IntStream.range(0, own.length)
        .filter(row -> own[row] > 0)
        .mapToDouble(row -> own[row] * own[row] / round.kept()[row])
        .sum();
  }

  /** Splits a Gaussian, or puts one among the rows that are left out. */
  private Candidate withOneMore(Candidate candidate) {
    List<double[]> shares = candidate.round().shares();
    List<Candidate> tried = new ArrayList<>();
    for (Clusters.Split split : clusters.bestSplits(shares, TRIES - 1)) {
      List<double[]> more = new ArrayList<>(shares);
      more.set(split.cluster(), MathArrays.ebeSubtract(shares.get(split.cluster()), split.part()));
      more.add(split.part());
      tried.add(refined(more, TRIAL_ROUNDS));
    }
    Round wide = reweighting.roundOf(candidate.round().components(), Component.KEPT_SHARE);
    for (double[] seed : clusters.densestBeside(wide.kept())) {
      List<double[]> more = new ArrayList<>(shares);
      more.add(seed);
      tried.add(refined(more, TRIAL_ROUNDS));
    }
    return tried.stream().max(BY_MERIT).orElse(candidate);
  }

  private Candidate refined(List<double[]> shares, int mostRounds) {
    Round round = reweighting.roundFrom(shares);
    for (int done = 1; done < mostRounds; done++) {
      double before = round.likelihood();
      round = reweighting.roundFrom(round.shares());
      if (Math.abs(round.likelihood() - before) < LEAST_GAIN / 10) {
        break;
      }
    }
    return new Candidate(round, merit.of(round.components(), count));
  }
}
