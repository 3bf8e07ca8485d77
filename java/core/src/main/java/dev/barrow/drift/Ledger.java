package dev.barrow.drift;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts the tests of a comparison, and corrects their p-values for that. */
final class Ledger {
  /** The tests get this share of the level. The rest is for junk, which can be drift too. */
  private static final double FOR_TESTS = 0.85;

  private final Map<Family, Long> counts = new EnumMap<>(Family.class);
  private final List<Evidence> recorded = new ArrayList<>();
  private final double looks;
  private double totalWeight;

  /** {@code looks} multiplies every p-value. */
  Ledger(double looks) {
    this.looks = looks / FOR_TESTS;
  }

  /** Counts tests that were made. Only those that stand out need be recorded. */
  void count(Family family, long tests) {
    if (tests > 0) {
      totalWeight += counts.containsKey(family) ? 0 : family.weight();
      counts.merge(family, tests, Long::sum);
    }
  }

  void record(Evidence evidence) {
    recorded.add(evidence);
  }

  void countAndRecord(Evidence evidence) {
    count(evidence.family(), 1);
    record(evidence);
  }

  /** Returns the logarithm of a weighted Bonferroni correction, which may pass 0. */
  double logAdjusted(Evidence evidence) {
    Family family = evidence.family();
    double share =
        family.weight() / Math.max(totalWeight, family.weight()) / counts.getOrDefault(family, 1L);
    return evidence.logP() + Math.log(looks / share);
  }

  double adjusted(Evidence evidence) {
    return Math.min(1, Math.exp(logAdjusted(evidence)));
  }

  double leastAdjusted() {
    return recorded.stream().mapToDouble(this::adjusted).min().orElse(1);
  }

  /** Returns Simes' p-value of the hypothesis that nothing changed. */
  double pValue() {
    double[] rising = recorded.stream().mapToDouble(this::logAdjusted).sorted().toArray();
    double least = 1;
    for (int rank = 0; rank < rising.length; rank++) {
      least = Math.min(least, Math.exp(rising[rank]) / (rank + 1));
    }
    return least;
  }

  long tests() {
    return counts.values().stream().mapToLong(count -> count).sum();
  }
}
