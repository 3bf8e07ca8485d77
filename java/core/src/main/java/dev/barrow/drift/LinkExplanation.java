package dev.barrow.drift;

import dev.barrow.internal.statistics.Correlation;
import dev.barrow.internal.statistics.Normal;
import dev.barrow.internal.statistics.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * Says what a significant test on residuals is about. A residual also moves when its own column
 * moves, or when one that predicts it does, so the plainest cause is looked for first.
 */
final class LinkExplanation {
  /** Once a residual has changed, a column's own test needs only this p-value to be the cause. */
  private static final double OWN_CAUSE = 0.003;

  /** The same for a mean or a share, where the residual has already named the direction. */
  private static final double OWN_DIRECTION = 0.2;

  /** The chance that noise alone names a pair of columns that the test did not. */
  private static final double OTHER_PAIR = 0.05;

  /** The variance of a rank correlation is about this many times that of Pearson's. */
  private static final double RANK_VARIANCE = 1.06;

  /** A finding, and the place of the column that caused it. */
  record Explained(Finding finding, int culprit) {}

  private record PairChange(int first, int second, double before, double after, double variance) {
    double size() {
      return Sizes.withoutNoise(after - before, variance);
    }

    double deviate() {
      return variance > 0 ? Math.abs(after - before) / Math.sqrt(variance) : 0;
    }
  }

  private final LinkTests.Result result;
  private final List<LinkTests.Result> all;
  private final LinkModel model;
  private final Links links;
  private final List<ColumnProfile> profiles;
  private final double tolerance;
  private final Map<Integer, double[]> ranks = new HashMap<>();

  /** {@code all} has the other tests that stand out. */
  LinkExplanation(
      LinkTests.Result result,
      List<LinkTests.Result> all,
      Links links,
      List<ColumnProfile> profiles,
      double tolerance) {
    this.result = result;
    this.all = all.stream().filter(other -> other.model().equals(result.model())).toList();
    this.model = result.model();
    this.links = links;
    this.profiles = profiles;
    this.tolerance = tolerance;
  }

  Explained explained() {
    Family family = result.evidence().family();
    int[] involved =
        IntStream.of(result.feature(), result.partner(), model.strongestPredictor(result.feature()))
            .distinct()
            .toArray();
    Optional<Explained> own =
        family == Family.RESIDUAL_MEAN
            ? shift()
            : family == Family.UNEXPECTED_LEVEL ? grownLevel() : Optional.empty();
    return own.or(() -> ownChange(involved)).orElseGet(() -> link(involved));
  }

  private ColumnProfile profileOf(int feature) {
    return profiles.get(model.feature(feature).column().place());
  }

  private Explained explained(Finding finding, int feature) {
    return new Explained(finding, model.feature(feature).column().place());
  }

  /** Of the columns whose residuals moved together, the one that moved by itself is the cause. */
  private Optional<Explained> shift() {
    int feature =
        all.stream()
            .filter(other -> other.evidence().family() == Family.RESIDUAL_MEAN)
            .filter(other -> other.evidence().logP() <= result.evidence().logP() / 2)
            .map(LinkTests.Result::feature)
            .min(Comparator.comparingDouble(each -> profileOf(each).leastLogP()))
            .orElse(result.feature());
    if (!(profileOf(feature) instanceof NumberProfile profile)) {
      return Optional.empty();
    }
    if (profile.leastLogP() <= Math.log(OWN_CAUSE) && profile.size() >= tolerance) {
      return Optional.of(explained(profile.valueFinding(tolerance), feature));
    }
    Split sample = links.sample();
    double[][] residuals = sample.bySide(model.residuals(feature));
    double[] means = new double[2];
    double variance = 0;
    for (int side = 0; side < 2; side++) {
      double[] weights = sample.weights(side);
      means[side] = MathArrays.linearCombination(residuals[side], weights) / StatUtils.sum(weights);
      variance += StatUtils.populationVariance(residuals[side]) / sample.effectiveSize(side);
    }
    double shift = means[1] - means[0];
    return Optional.of(
        explained(
            profile.shiftFinding(
                Math.copySign(Sizes.withoutNoise(shift, variance), shift), tolerance),
            feature));
  }

  private Optional<Explained> grownLevel() {
    if (!(profileOf(result.feature()) instanceof CategoryProfile profile)) {
      return Optional.empty();
    }
    int own = model.feature(result.feature()).level();
    int level = result.isRest() ? profile.mostGrownBeside(own) : own;
    return profile.logPOfGrowth(level) <= Math.log(OWN_DIRECTION)
        ? Optional.of(explained(profile.levelFinding(level, tolerance), result.feature()))
        : Optional.empty();
  }

  /** A change too small to matter is no reason to look no further. */
  private Optional<Explained> ownChange(int[] involved) {
    return Arrays.stream(involved)
        .boxed()
        .filter(
            each ->
                profileOf(each).leastLogP() <= Math.log(OWN_CAUSE)
                    && profileOf(each).size() >= tolerance)
        .min(Comparator.comparingDouble(each -> profileOf(each).leastLogP()))
        .map(each -> explained(profileOf(each).valueFinding(tolerance), each));
  }

  private Explained link(int[] involved) {
    List<PairChange> changes = new ArrayList<>();
    for (int feature : involved) {
      for (int other = 0; other < model.size(); other++) {
        if (!model.areOfOneColumn(feature, other)) {
          changes.add(changeOf(feature, other));
        }
      }
    }
    double least = Normal.deviateOf(Math.log(OTHER_PAIR / changes.size()));
    int partner =
        result.partner() != result.feature()
            ? result.partner()
            : model.strongestPredictor(result.feature());
    PairChange best =
        Stream.concat(
                Stream.of(changeOf(result.feature(), partner)),
                changes.stream().filter(change -> change.deviate() >= least || standsOut(change)))
            .max(Comparator.comparingDouble(PairChange::size))
            .orElseThrow();
    int culprit =
        totalChange(best.first()) >= totalChange(best.second()) ? best.first() : best.second();
    return explained(findingOf(best, culprit), culprit);
  }

  private boolean standsOut(PairChange change) {
    return all.stream()
        .anyMatch(
            other ->
                other.feature() == change.first()
                    && other.partner() == change.second()
                    && other.evidence().logP() <= result.evidence().logP() / 2);
  }

  private double totalChange(int feature) {
    return IntStream.range(0, model.size())
        .filter(other -> !model.areOfOneColumn(feature, other))
        .mapToDouble(other -> Math.pow(changeOf(feature, other).size(), 2))
        .sum();
  }

  private PairChange changeOf(int first, int second) {
    Split sample = links.sample();
    double[] x = ranks.computeIfAbsent(first, each -> model.feature(each).ranks(links.ranks()));
    double[] y = ranks.computeIfAbsent(second, each -> model.feature(each).ranks(links.ranks()));
    double[] weights = sample.pooledWeights();
    Correlation before = Correlation.of(x, y, weights, 0, sample.size(0));
    Correlation after = Correlation.of(x, y, weights, sample.size(0), sample.size());
    return new PairChange(
        first,
        second,
        before.value(),
        after.value(),
        RANK_VARIANCE * (before.variance() + after.variance()));
  }

  private Finding findingOf(PairChange change, int culprit) {
    LinkFeature first = model.feature(culprit);
    LinkFeature second =
        model.feature(culprit == change.first() ? change.second() : change.first());
    String before = Words.correlation(change.before());
    String after = Words.correlation(change.after());
    String what =
        Math.abs(change.after()) < Math.abs(change.before()) ? "link weakened" : "link grew";
    return Finding.of(
            Finding.Kind.LINK,
            List.of(first.subject(), second.subject()),
            new Finding.Wording(
                change.before() * change.after() < -0.01 ? "link reversed" : what,
                "correlation " + before,
                "correlation " + after,
                "The link between %s and %s changed: their rank correlation went from %s to %s."
                    .formatted(first.shown(), second.shown(), before, after)))
        .sized(change.size(), tolerance);
  }
}
