package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Normal;
import dev.barrow.internal.statistics.ProductSums;
import dev.barrow.internal.statistics.Ranks;
import dev.barrow.internal.statistics.ScoreSum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** The tests on one model's residuals, of which only each family's strongest get a p-value. */
final class LinkTests {
  private static final int MOST_REFINED = 6;

  /**
   * A predicted chance of a category counts as this much more, since a linear prediction near 0 is
   * not to be trusted.
   */
  private static final double CHANCE_FLOOR = 0.2;

  /**
   * A test that stands out.
   *
   * @param partner the other feature of a product, or else the feature again
   * @param isRest whether an unexpected category is the one that a two-valued feature leaves out
   */
  record Result(Evidence evidence, LinkModel model, int feature, int partner, boolean isRest) {}

  private record Screened(
      double deviate, int feature, int partner, boolean isRest, Supplier<ScoreSum> sum) {}

  private final LinkModel model;
  private final Split sample;
  private final double @Nullable [] weights;
  private final Map<Family, Long> counts = new EnumMap<>(Family.class);
  private final Map<Family, List<Screened>> screened = new EnumMap<>(Family.class);
  private final List<Result> results = new ArrayList<>();

  LinkTests(LinkModel model, Split sample, Ranks ranks, Run run) {
    this.model = model;
    this.sample = sample;
    this.weights = sample.pooledWeights();
    double[][] scores = new double[model.size()][];
    List<Map<Family, List<Screened>>> ofFeatures =
        new ArrayList<>(Collections.nCopies(model.size(), Map.of()));
    run.forEach(
        model.size(),
        feature -> {
          scores[feature] = ranks.normalScores(model.residuals(feature));
          ofFeatures.set(feature, testsOf(feature, scores[feature], ranks));
        });
    ofFeatures.forEach(
        tests -> tests.forEach((family, all) -> all.forEach(test -> add(family, test))));
    screenProducts(scores, run);
    refine(run);
  }

  private ScoreSum sumOf(double[] scores) {
    return ScoreSum.ofRows(scores, weights, sample.size(0));
  }

  private Screened screen(int feature, boolean isRest, double[] scores, boolean isOneSided) {
    ScoreSum sum = sumOf(scores);
    double deviate = isOneSided ? Math.max(0, sum.deviate()) : Math.abs(sum.deviate());
    return new Screened(deviate, feature, feature, isRest, () -> sum);
  }

  private Map<Family, List<Screened>> testsOf(int feature, double[] scores, Ranks ranks) {
    Map<Family, List<Screened>> tests = new EnumMap<>(Family.class);
    LinkFeature own = model.feature(feature);
    if (own.type() == LinkFeature.Type.MEASURE) {
      tests.put(Family.RESIDUAL_MEAN, List.of(screen(feature, false, scores, false)));
    }
    if (model.isPredicted(feature)) {
      tests.put(
          Family.RESIDUAL_SIZE,
          List.of(screen(feature, false, ranks.scoresOfSize(model.residuals(feature)), false)));
    }
    if (own.type() == LinkFeature.Type.LEVEL) {
      boolean isAlone =
          IntStream.range(0, model.size())
              .noneMatch(other ->
                  other != feature
                      && model.areOfOneColumn(feature, other)
                      && model.feature(other).type() == LinkFeature.Type.LEVEL);
      tests.put(
          Family.UNEXPECTED_LEVEL,
          (isAlone ? Stream.of(false, true) : Stream.of(false))
              .map(isRest -> screen(feature, isRest, surprises(feature, isRest), true))
              .toList());
    }
    return tests;
  }

  /** If some rows got a label at random, the best score is one over its chance where it occurs. */
  private double[] surprises(int feature, boolean isRest) {
    LinkFeature own = model.feature(feature);
    double[] residuals = model.residuals(feature);
    double[] scores = new double[residuals.length];
    for (int row = 0; row < scores.length; row++) {
      double value = own.values()[row];
      double chance = Math.clamp(own.unscaled(value - residuals[row]), 0, 1);
      boolean occurs = (value > 0) != isRest;
      scores[row] = occurs ? 1 / (CHANCE_FLOOR + (isRest ? 1 - chance : chance)) : 0;
    }
    return scores;
  }

  private void add(Family family, Screened test) {
    counts.merge(family, 1L, Long::sum);
    screened.computeIfAbsent(family, _ -> new ArrayList<>()).add(test);
  }

  /** The deviates of all products come from the moments of their permutation distributions. */
  private void screenProducts(double[][] scores, Run run) {
    double[] deviates =
        ProductSums.deviates(
            scores,
            IntStream.range(0, model.size())
                .mapToObj(each -> model.feature(each).values())
                .toArray(double[][]::new),
            weights,
            sample.size(0),
            run);
    for (int feature = 0; feature < model.size(); feature++) {
      for (int partner = 0; partner < model.size(); partner++) {
        if (model.areOfOneColumn(feature, partner)) {
          continue;
        }
        double[] score = scores[feature];
        double[] values = model.feature(partner).values();
        add(
            familyOf(model.feature(feature), model.feature(partner)),
            new Screened(
                Math.abs(deviates[feature * model.size() + partner]),
                feature,
                partner,
                false,
                () -> sumOf(MathArrays.ebeMultiply(score, values))));
      }
    }
  }

  private static Family familyOf(LinkFeature feature, LinkFeature partner) {
    if (feature.type() != LinkFeature.Type.MEASURE) {
      return Family.OTHER_LINK;
    }
    return partner.type() == LinkFeature.Type.MEASURE
        ? Family.NUMBER_LINK
        : partner.isGroup() ? Family.GROUP_LINK : Family.OTHER_LINK;
  }

  private void refine(Run run) {
    List<Map.Entry<Family, Screened>> strongest = new ArrayList<>();
    screened.forEach((family, tests) -> {
      // Anything weaker is expected once in the family.
      double least = Normal.deviateOf(-Math.log(tests.size() + 1.0));
      tests.stream()
          .filter(test -> test.deviate() > least)
          .sorted(Comparator.comparingDouble(test -> -test.deviate()))
          .limit(MOST_REFINED)
          .forEach(test -> strongest.add(Map.entry(family, test)));
    });
    screened.clear();
    Result[] refined = new Result[strongest.size()];
    run.forEach(
        refined.length,
        i -> {
          Family family = strongest.get(i).getKey();
          Screened test = strongest.get(i).getValue();
          ScoreSum sum = test.sum().get();
          double logP = family == Family.UNEXPECTED_LEVEL ? sum.logTail() : sum.logP();
          refined[i] =
              new Result(
                  new Evidence(family, logP), model, test.feature(), test.partner(), test.isRest());
        });
    results.addAll(List.of(refined));
  }

  void enterIn(Ledger ledger) {
    counts.forEach(ledger::count);
    results.forEach(result -> ledger.record(result.evidence()));
  }

  List<Result> results() {
    return results;
  }
}
