package dev.barrow.drift;

import dev.barrow.internal.statistics.Normal;
import dev.barrow.internal.statistics.Sizes;
import java.util.Comparator;
import java.util.List;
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

  /** The same for a share, where the residual has already named the category and the direction. */
  private static final double OWN_DIRECTION = 0.2;

  /** The chance that noise alone names a pair of columns that the test did not. */
  private static final double OTHER_PAIR = 0.05;

  /** Two estimates of one change contradict each other beyond so many standard errors. */
  private static final double CONTRADICTION = 3;

  /** The mean absolute value of a standard normal variable, by which a stretch moves the values. */
  private static final double MEAN_DISTANCE = Math.sqrt(2 / Math.PI);

  /** A smaller correlation is called no link. */
  private static final double UNLINKED = 0.1;

  /** A finding, and the place of the column that caused it. */
  record Explained(Finding finding, int culprit) {
    Explained(Finding finding, LinkFeature culprit) {
      this(finding, culprit.column().place());
    }
  }

  private final LinkTests.Result result;
  private final List<LinkTests.Result> strong;
  private final LinkModel model;
  private final LinkFeature feature;
  private final Examination examination;
  private final double tolerance;
  private final Thresholds thresholds;

  /** {@code all} has the other tests that stand out. */
  LinkExplanation(
      LinkTests.Result result,
      List<LinkTests.Result> all,
      Examination examination,
      double tolerance,
      Thresholds thresholds) {
    this.result = result;
    this.strong =
        all.stream()
            .filter(other -> other.model().equals(result.model()))
            .filter(other -> other.evidence().logP() <= result.evidence().logP() / 2)
            .toList();
    this.model = result.model();
    this.feature = model.feature(result.feature());
    this.examination = examination;
    this.tolerance = tolerance;
    this.thresholds = thresholds;
  }

  Explained explained() {
    Family family = result.evidence().family();
    List<LinkFeature> involved =
        IntStream.of(result.feature(), result.partner(), model.strongestPredictor(result.feature()))
            .distinct()
            .mapToObj(model::feature)
            .toList();
    Optional<Explained> own =
        family == Family.RESIDUAL_MEAN
            ? shift()
            : family == Family.UNEXPECTED_LEVEL ? grownLevel() : Optional.empty();
    return own.or(() -> ownChange(involved)).orElseGet(() -> link(involved));
  }

  private ColumnProfile profileOf(LinkFeature each) {
    return examination.profiles().get(each.column().place());
  }

  private double ownLogP(LinkFeature each) {
    return profileOf(each).leastLogP();
  }

  /** Of the columns whose residuals moved together, the one that moved by itself is the cause. */
  private Optional<Explained> shift() {
    int moved =
        strong.stream()
            .filter(other -> other.evidence().family() == Family.RESIDUAL_MEAN)
            .map(LinkTests.Result::feature)
            .min(Comparator.comparingDouble(each -> ownLogP(model.feature(each))))
            .orElse(result.feature());
    LinkFeature cause = model.feature(moved);
    return ownChange(List.of(cause))
        .or(() ->
            profileOf(cause) instanceof NumberProfile profile
                ? Optional.of(
                    new Explained(
                        profile.shiftFinding(changeOfMean(model.residuals(moved)), tolerance),
                        cause))
                : Optional.empty());
  }

  /** Returns the signed change of a score's mean, with the sampling noise taken out. */
  private double changeOfMean(double[] scores) {
    Split sample = examination.links().sample();
    double[][] bySide = sample.bySide(scores);
    double change = 0;
    double variance = 0;
    for (int side = 0; side < 2; side++) {
      double[] weights = sample.weights(side);
      change +=
          (2 * side - 1)
              * MathArrays.linearCombination(bySide[side], weights)
              / StatUtils.sum(weights);
      variance += StatUtils.populationVariance(bySide[side]) / sample.effectiveSize(side);
    }
    return Math.copySign(Sizes.withoutNoise(change, variance), change);
  }

  private Optional<Explained> grownLevel() {
    if (!(profileOf(feature) instanceof CategoryProfile profile)) {
      return Optional.empty();
    }
    int level = result.isRest() ? profile.mostGrownBeside(feature.level()) : feature.level();
    return profile.logPOfGrowth(level) <= Math.log(OWN_DIRECTION)
        ? Optional.of(new Explained(profile.levelFinding(level, tolerance), feature))
        : Optional.empty();
  }

  /** A change too small to matter is no reason to look no further. */
  private Optional<Explained> ownChange(List<LinkFeature> involved) {
    return involved.stream()
        .filter(each -> ownLogP(each) <= Math.log(OWN_CAUSE) && isLarge(profileOf(each)))
        .min(Comparator.comparingDouble(this::ownLogP))
        .map(each -> new Explained(profileOf(each).valueFinding(tolerance), each));
  }

  private boolean isLarge(ColumnProfile profile) {
    return profile.size()
        >= Math.max(tolerance, thresholds.of(Measure.of(Measure.Aspect.VALUES, profile.column())));
  }

  private Stream<RankCorrelations.Change> changesOf(LinkFeature first) {
    return IntStream.range(0, model.size())
        .mapToObj(model::feature)
        .filter(second -> !second.column().equals(first.column()))
        .map(second -> examination.links().correlations().of(first, second));
  }

  private Explained link(List<LinkFeature> involved) {
    boolean isProduct = result.partner() != result.feature();
    RankCorrelations.Change tested =
        examination
            .links()
            .correlations()
            .of(
                feature,
                model.feature(
                    isProduct ? result.partner() : model.strongestPredictor(result.feature())));
    List<RankCorrelations.Change> changes = involved.stream().flatMap(this::changesOf).toList();
    double least = Normal.deviateOf(Math.log(OTHER_PAIR / changes.size()));
    RankCorrelations.Change best =
        Stream.concat(
                Stream.of(tested),
                changes.stream().filter(change -> change.deviate() >= least || standsOut(change)))
            .max(Comparator.comparingDouble(RankCorrelations.Change::size))
            .orElseThrow();
    return best.size() < tolerance && isProduct ? adjusted(tested) : linkOf(best, best.size(), "");
  }

  private boolean standsOut(RankCorrelations.Change change) {
    return strong.stream()
        .anyMatch(other ->
            model.feature(other.feature()).equals(change.first())
                && model.feature(other.partner()).equals(change.second()));
  }

  /**
   * The product with a residual estimates the same change as two correlations do, without the noise
   * that the other columns explain. If the correlations rule that change out, a column was
   * stretched.
   */
  private Explained adjusted(RankCorrelations.Change tested) {
    double change =
        changeOfMean(
            MathArrays.ebeMultiply(model.residuals(result.feature()), tested.second().values()));
    if (Math.abs(change) <= tested.size()) {
      return linkOf(tested, tested.size(), "");
    }
    if (Math.abs(change - (tested.after() - tested.before()))
        <= CONTRADICTION * Math.sqrt(tested.variance())) {
      return linkOf(
          tested,
          Math.abs(change),
          ", or by " + Words.correlation(change) + " in rows that are otherwise alike");
    }
    LinkFeature cause =
        ownLogP(tested.first()) <= ownLogP(tested.second()) ? tested.first() : tested.second();
    return tested.second().isNumber()
            && feature.isNumber()
            && profileOf(cause) instanceof NumberProfile profile
        ? new Explained(profile.stretchFinding(MEAN_DISTANCE * Math.abs(change), tolerance), cause)
        : linkOf(tested, tested.size(), "");
  }

  private double totalChange(LinkFeature each) {
    return changesOf(each).mapToDouble(change -> change.size() * change.size()).sum();
  }

  private static String whatOf(double before, double after) {
    boolean wasLinked = Math.abs(before) >= UNLINKED;
    boolean isLinked = Math.abs(after) >= UNLINKED;
    if (wasLinked != isLinked) {
      return isLinked ? "now correlated" : "no longer correlated";
    }
    if (isLinked && before * after < 0) {
      return "correlation reversed";
    }
    return Math.abs(after) < Math.abs(before) ? "correlation weakened" : "correlation grew";
  }

  /** The column whose other links changed most is named first, as the likelier cause. */
  private Explained linkOf(RankCorrelations.Change change, double size, String addition) {
    boolean isFirst = totalChange(change.first()) >= totalChange(change.second());
    LinkFeature culprit = isFirst ? change.first() : change.second();
    LinkFeature other = isFirst ? change.second() : change.first();
    String before = Words.correlation(change.before());
    String after = Words.correlation(change.after());
    Finding.Wording wording =
        new Finding.Wording(
            whatOf(change.before(), change.after()),
            "correlation " + before,
            "correlation " + after,
            "The dependence between %s and %s changed: their rank correlation went from %s to %s%s."
                .formatted(culprit.shown(), other.shown(), before, after, addition));
    return new Explained(
        Finding.of(Finding.Kind.LINK, List.of(culprit.subject(), other.subject()), wording)
            .sized(size, tolerance),
        culprit);
  }
}
