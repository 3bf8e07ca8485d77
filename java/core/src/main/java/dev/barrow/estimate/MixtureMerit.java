package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Indices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * Ranks mixtures by their trimmed mean log-likelihood, less Akaike's penalty. A Gaussian that is
 * light enough to be junk earns only a little, for the rows that it explains. So junk never takes a
 * Gaussian that the clean rows need, and a small cluster gets one that they do not.
 */
final class MixtureMerit {
  /** A quarter more than ε is trimmed, in case there is a little more junk than was stated. */
  private static final double MARGIN = 1.25;

  /** For each explained row: about what parting two clusters at five deviations gains for each. */
  private static final double CREDIT = 0.3;

  /** Beyond any gain in likelihood, so a flawed mixture wins only if all are flawed. */
  private static final double FLAW = 1e3;

  /** A light Gaussian that is so many times wider or narrower than all others is junk. */
  private static final double UNLIKE_RATIO = 10;

  /**
   * So is one that lies so many standard deviations from all others. Junk could put it anywhere.
   */
  private static final double FAR = 50;

  private final double[] masses;
  private final double rows;
  private final int width;
  private final Reweighting reweighting;
  private final double trimmed;

  MixtureMerit(Sample sample, Reweighting reweighting, double eps) {
    this.masses = sample.masses();
    this.rows = sample.effectiveSize();
    this.width = sample.dimension();
    this.reweighting = reweighting;
    this.trimmed = Math.min(MARGIN * eps, 0.5);
  }

  /** The mixture should have {@code wanted} Gaussians. */
  double of(List<Component> mixture, int wanted) {
    List<Component> heavy = mixture;
    for (Component faintest :
        mixture.stream().sorted(Comparator.comparingDouble(Component::logHeight)).toList()) {
      List<Component> others = new ArrayList<>(heavy);
      others.remove(faintest);
      if (faintest.moments().mass() <= trimmed
          && !others.isEmpty()
          && explainedBy(others) >= 1 - trimmed) {
        heavy = others;
      }
    }
    long tooFew = mixture.stream().filter(each -> each.law().spare() <= 2).count();
    return likelihoodOf(heavy)
        + CREDIT * explainedBy(mixture)
        - heavy.stream().mapToDouble(this::penaltyOf).sum()
        - FLAW * (unlikeAmong(mixture) + tooFew + wanted - mixture.size());
  }

  /** Counts the Gaussians within the trimmed share that resemble none beyond it, or lie far off. */
  private long unlikeAmong(List<Component> mixture) {
    double least =
        Math.min(
            trimmed,
            mixture.stream().mapToDouble(each -> each.moments().mass()).max().orElseThrow());
    List<Component> solid =
        mixture.stream().filter(each -> each.moments().mass() >= least).toList();
    DoubleSummaryStatistics widths =
        solid.stream().mapToDouble(Component::logWidth).summaryStatistics();
    double reach = Math.log(UNLIKE_RATIO);
    return mixture.size()
        - reachedFrom(solid, mixture).stream()
            .mapToDouble(Component::logWidth)
            .filter(own -> own >= widths.getMin() - reach && own <= widths.getMax() + reach)
            .count();
  }

  /** Small clusters may lie in a chain, of which only the first is near a large one. */
  private static List<Component> reachedFrom(List<Component> solid, List<Component> mixture) {
    List<Component> reached = new ArrayList<>(solid);
    for (int next = 0; next < reached.size(); next++) {
      for (Component other : mixture) {
        if (!reached.contains(other) && reached.get(next).deviationsTo(other) <= FAR) {
          reached.add(other);
        }
      }
    }
    return reached;
  }

  private double explainedBy(List<Component> mixture) {
    return StatUtils.sum(reweighting.roundOf(mixture, Component.KEPT_SHARE).kept());
  }

  private static double massOf(List<Component> mixture) {
    return mixture.stream().mapToDouble(each -> each.moments().mass()).sum();
  }

  private double likelihoodOf(List<Component> mixture) {
    double[] densities = Component.logDensities(mixture, new double[mixture.size()][masses.length]);
    double peak = StatUtils.max(densities);
    double[] shortfalls = new double[masses.length];
    for (int row = 0; row < masses.length; row++) {
      shortfalls[row] = peak - densities[row];
    }
    double[] kept = masses.clone();
    double left = trimmed;
    for (int row : Indices.largestPast(shortfalls, masses, trimmed)) {
      double taken = Math.min(left, kept[row]);
      kept[row] -= taken;
      left -= taken;
    }
    return MathArrays.linearCombination(kept, densities) / (1 - trimmed)
        - Math.log(massOf(mixture));
  }

  /** A Gaussian with few rows to spare fits their noise, and pays more. */
  private double penaltyOf(Component component) {
    double parameters = 1 + width * (width + 3) / 2.0;
    Component.Law law = component.law();
    return parameters / rows * law.count() / Math.max(1, law.spare() - 2);
  }
}
