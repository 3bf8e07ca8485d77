package dev.barrow.drift;

import dev.barrow.internal.statistics.BinnedNumbers;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.Rounding;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** A column of numbers on both sides. */
final class NumberProfile extends ColumnProfile {
  /** A median that explains less of a change's size than this is not the way to describe it. */
  private static final double EXPLAINED = 0.5;

  private final SharedNumbers cells;
  private final BinnedNumbers numbers;

  NumberProfile(SharedNumbers column, Bins presence, BinnedNumbers numbers) {
    super(column, presence);
    this.cells = column;
    this.numbers = numbers;
    if (numbers.isTestable()) {
      addEvidence(Family.LOCATION, numbers.logPOfLocation());
      if (numbers.distinctValues() > 2) {
        addEvidence(Family.SCALE, numbers.logPOfScale());
        addEvidence(Family.CUT, numbers.sharpestCut().logP());
      }
    }
  }

  @Override
  Finding valueFinding(double tolerance) {
    return findingOf(wording()).sized(size(), tolerance);
  }

  /** Describes a shift, in standard deviations, that shows against the other columns. */
  Finding shiftFinding(double shift, double tolerance) {
    String direction = shift > 0 ? "higher" : "lower";
    return findingOf(
            new Finding.Wording(
                direction + " than other columns imply",
                "median " + medianOf(0),
                "median " + medianOf(1),
                "%s is %s than before in rows that are otherwise alike; its median went from %s to %s."
                    .formatted(column().shown(), direction, medianOf(0), medianOf(1))))
        .sized(Math.max(size(), Math.abs(shift)), tolerance);
  }

  /** Describes a change of scale, of this size, that shows against the other columns. */
  Finding stretchFinding(double stretch, double tolerance) {
    return findingOf(
            new Finding.Wording(
                "variance changed given other columns",
                "80% in " + middleOf(0),
                "80% in " + middleOf(1),
                "The variance of %s changed among rows that are otherwise alike; the middle 80%% of its values were %s, and are now %s."
                    .formatted(column().shown(), middleOf(0), middleOf(1))))
        .sized(Math.max(size(), stretch), tolerance);
  }

  private Finding findingOf(Finding.Wording wording) {
    return Finding.of(Finding.Kind.VALUES, List.of(column().subject()), wording);
  }

  private String medianOf(int side) {
    return cells.shown(median(side), median(1 - side));
  }

  private Finding.Wording wording() {
    String name = column().shown();
    double shift = (quantile(1, 0.5) - quantile(0, 0.5)) / unit();
    double dominant = numbers.dominantValue();
    boolean isShift = shift != 0 && Math.abs(shift) >= EXPLAINED * size();
    if (!Double.isNaN(dominant)
        && (numbers.distinctValues() == 2 ? numbers.shareOf(1, dominant) > 0 : !isShift)
        && numbers.sizeOfDominant() >= EXPLAINED * size()) {
      String value = cells.shown(dominant, dominant);
      return ofShares("are " + value, "= " + value, side -> numbers.shareOf(side, dominant));
    }
    if (isShift) {
      String verb = shift > 0 ? "rose" : "fell";
      return new Finding.Wording(
          "values " + verb,
          "median " + medianOf(0),
          "median " + medianOf(1),
          "%s %s: its median went from %s to %s.".formatted(name, verb, medianOf(0), medianOf(1)));
    }
    double fall = quantile(0, 0.1) - quantile(1, 0.1);
    double rise = quantile(1, 0.9) - quantile(0, 0.9);
    if (fall * rise > 0 && Math.abs(fall + rise) / unit() >= size()) {
      String what = rise > 0 ? "wider" : "narrower";
      return new Finding.Wording(
          what + " spread",
          "80% in " + middleOf(0),
          "80% in " + middleOf(1),
          "%s has a %s spread: the middle 80%% of its values were %s, and are now %s."
              .formatted(name, what, middleOf(0), middleOf(1)));
    }
    double edge = numbers.sharpestCut().edge();
    String above = "above " + cells.shown(edge, edge);
    return ofShares(above, above, side -> 1 - numbers.shareUpTo(side, edge));
  }

  private String middleOf(int side) {
    double low = quantile(side, 0.1);
    double high = quantile(side, 0.9);
    return cells.shown(low, high) + " to " + cells.shown(high, low);
  }

  private Finding.Wording ofShares(String inCell, String inSentence, IntToDoubleFunction shareOf) {
    String before = Words.percent(shareOf.applyAsDouble(0));
    String after = Words.percent(shareOf.applyAsDouble(1));
    return new Finding.Wording(
        "distribution changed",
        before + " " + inCell,
        after + " " + inCell,
        "The share of rows with %s %s went from %s to %s."
            .formatted(column().shown(), inSentence, before, after));
  }

  @Override
  double size() {
    return numbers.size();
  }

  @Override
  double shift() {
    return numbers.shift();
  }

  @Override
  double distance() {
    return numbers.distance();
  }

  @Override
  double quantile(int side, double share) {
    return numbers.quantile(side, share);
  }

  @Override
  double median(int side) {
    return Rounding.shortest(quantile(side, 0.5));
  }

  @Override
  double unit() {
    return numbers.unit();
  }
}
