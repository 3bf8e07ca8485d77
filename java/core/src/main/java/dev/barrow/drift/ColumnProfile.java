package dev.barrow.drift;

import dev.barrow.internal.statistics.Bins;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One column on both sides, with its own tests. This class compares the missing share. */
class ColumnProfile {
  private final SharedColumn column;

  /** Bin 0 has the rows without a value. */
  private final Bins presence;

  private final List<Evidence> ofValues = new ArrayList<>();

  ColumnProfile(SharedColumn column, Bins presence) {
    this.column = column;
    this.presence = presence;
  }

  final SharedColumn column() {
    return column;
  }

  final double missingShare(int side) {
    return presence.share(side, 0);
  }

  final Optional<Evidence> missingEvidence() {
    return presence.isTestable(presence.count(0))
        ? Optional.of(new Evidence(Family.MISSING, presence.logPOfShare(0, 1)))
        : Optional.empty();
  }

  final Finding missingFinding(double tolerance) {
    String before = Words.percent(missingShare(0));
    String after = Words.percent(missingShare(1));
    return Finding.of(
            Finding.Kind.MISSING,
            List.of(column.subject()),
            new Finding.Wording(
                missingShare(1) > missingShare(0) ? "more values missing" : "fewer values missing",
                before + " missing",
                after + " missing",
                "The share of missing values in %s went from %s to %s."
                    .formatted(column.shown(), before, after)))
        .sized(missingSize(), tolerance);
  }

  final double missingSize() {
    return presence.hasBothSides() ? presence.sizeOfShare(0) : 0;
  }

  final void addEvidence(Family family, double logP) {
    ofValues.add(new Evidence(family, Math.min(0, logP)));
  }

  /** Returns the tests of the values that are there. */
  final List<Evidence> valueEvidence() {
    return ofValues;
  }

  /** Returns the logarithm of the least of those tests' own p-values. */
  final double leastLogP() {
    return ofValues.stream().mapToDouble(Evidence::logP).min().orElse(0);
  }

  /** Describes how the values changed. It is asked only of a column that has tests of them. */
  Finding valueFinding(double tolerance) {
    throw new IllegalStateException(column.name() + " has no values to compare");
  }

  /** Returns the size of the values' change. */
  double size() {
    return 0;
  }

  /** Returns a signed change of the values, by which one period can be said to follow another. */
  double shift() {
    return 0;
  }

  /** Returns the Wasserstein distance of order 1 between the values, or NaN if a side has none. */
  double distance() {
    return Double.NaN;
  }

  /** Returns a side's quantile, or NaN unless it has numbers. */
  double quantile(int side, double share) {
    return Double.NaN;
  }

  /** Returns a side's median with the digits that its rounding keeps, or NaN. */
  double median(int side) {
    return Double.NaN;
  }

  /** Returns what the values are divided by in a whole row. */
  double unit() {
    return 1;
  }
}
