package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.Normal;
import dev.barrow.internal.statistics.Sizes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.special.Gamma;

/** A column of categories on both sides. Levels too rare to test by themselves pool as one. */
final class CategoryProfile extends ColumnProfile {
  private static final int MOST_LEVELS = 500;

  private final SharedCategories categories;
  private final Bins bins;

  /** The levels that stand by themselves, and then the pool of the others if it has rows. */
  private final int[] levels;

  private final Bins pooled;
  private int sharpest;

  CategoryProfile(SharedCategories column, Bins presence, Bins bins) {
    super(column, presence);
    this.categories = column;
    this.bins = bins;
    levels =
        Arrays.stream(SharedCategories.commonest(bins, MOST_LEVELS))
            .filter(level -> bins.isTestable(Math.min(bins.rows() / 2, bins.count(level))))
            .toArray();
    pooled = bins.keeping(levels);
    test();
  }

  private void test() {
    int[] tested = Indices.where(pooled.size(), bin -> pooled.isTestable(pooled.count(bin)));
    if (tested.length == 0) {
      return;
    }
    double least = 1;
    double squares = 0;
    for (int bin : tested) {
      double logP = pooled.logPOfShare(bin, bin + 1);
      // Of two shares that mirror each other, the one that grew is the one to name.
      boolean isTie = Math.abs(logP - least) <= 1e-6 * -least;
      if (isTie ? pooled.share(1, bin) > pooled.share(0, bin) : logP < least) {
        sharpest = bin;
      }
      least = Math.min(least, logP);
      squares +=
          Math.pow(Normal.deviateOf(logP), 2) * (1 - (double) pooled.count(bin) / pooled.rows());
    }
    int freedom = Math.min(tested.length, pooled.size() - 1);
    addEvidence(Family.LEVEL, least + Math.log(pooled.size() == 2 ? 1 : tested.length));
    if (freedom > 1) {
      // This is Pearson's statistic, with exact deviates so that it holds for small counts.
      addEvidence(Family.MIX, Math.log(Gamma.regularizedGammaQ(freedom / 2.0, squares / 2)));
    }
  }

  @Override
  Finding valueFinding(double tolerance) {
    return sharpest < levels.length
        ? levelFinding(levels[sharpest], tolerance)
        : findingOf(
            column().subject(),
            "rare values",
            pooled.share(0, sharpest),
            pooled.share(1, sharpest),
            size(),
            tolerance);
  }

  /** Describes the change by one level's share. */
  Finding levelFinding(int level, double tolerance) {
    return findingOf(
        categories.subject(level),
        Words.quoted(categories.label(level)),
        bins.share(0, level),
        bins.share(1, level),
        Math.max(size(), bins.sizeOfShare(level)),
        tolerance);
  }

  /** Returns the logarithm of the p-value of one level's share, or 0 unless that grew. */
  double logPOfGrowth(int level) {
    return bins.share(1, level) > bins.share(0, level) ? bins.logPOfShare(level, level + 1) : 0;
  }

  /** Returns the level whose share grew most, other than this one. */
  int mostGrownBeside(int level) {
    return IntStream.range(0, bins.size())
        .filter(other -> other != level)
        .boxed()
        .max(Comparator.comparingDouble(other -> bins.share(1, other) - bins.share(0, other)))
        .orElse(level);
  }

  private Finding findingOf(
      Finding.Subject subject,
      String label,
      double before,
      double after,
      double size,
      double tolerance) {
    String what =
        before == 0 ? "new category" : after == 0 ? "category is gone" : "categories shifted";
    return Finding.of(
            Finding.Kind.CATEGORIES,
            List.of(subject),
            new Finding.Wording(
                what,
                Words.percent(before) + " " + label,
                Words.percent(after) + " " + label,
                "In %s, the share of %s went from %s to %s."
                    .formatted(
                        column().shown(), label, Words.percent(before), Words.percent(after))))
        .sized(size, tolerance);
  }

  /**
   * Twice the angle between the square roots of the shares is Cohen's h for any number of levels.
   */
  @Override
  double size() {
    if (!pooled.hasBothSides() || pooled.size() < 2) {
      return 0;
    }
    double cosine = 0;
    for (int bin = 0; bin < pooled.size(); bin++) {
      cosine += Math.sqrt(pooled.share(0, bin) * pooled.share(1, bin));
    }
    double angle = 2 * Math.acos(Math.min(1, cosine));
    return Math.max(
        Sizes.withoutNoise(angle, (pooled.size() - 1) * pooled.noise()),
        pooled.sizeOfShare(sharpest));
  }

  /** It is that of the reference's commonest level. */
  @Override
  double shift() {
    return IntStream.range(0, bins.size())
        .reduce((first, second) -> bins.count(0, second) > bins.count(0, first) ? second : first)
        .stream()
        .mapToDouble(level -> bins.share(1, level) - bins.share(0, level))
        .sum();
  }

  /** Any two categories are 1 apart, so this is the share that would have to be relabelled. */
  @Override
  double distance() {
    return bins.hasBothSides()
        ? IntStream.range(0, bins.size())
            .mapToDouble(level -> Math.max(0, bins.share(1, level) - bins.share(0, level)))
            .sum()
        : Double.NaN;
  }
}
