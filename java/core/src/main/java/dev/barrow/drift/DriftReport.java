package dev.barrow.drift;

import dev.barrow.Curve;
import java.util.Comparator;
import java.util.List;

/**
 * The result of {@link Comparison}.
 *
 * @param reference the reference's rows without a counterpart
 * @param current the current sample's
 * @param movement how far the other rows moved
 * @param test whether that is more than chance
 * @param columns each column's change, in their order
 * @param curve the cost against the trimming, of at most 2,000 rows a side
 * @param level the p-value up to which a change is significant
 */
public record DriftReport(
    UnmatchedRows reference,
    UnmatchedRows current,
    Movement movement,
    DriftTest test,
    List<ColumnChange> columns,
    Curve curve,
    double level) {
  /** Returns the larger of the two unmatched shares. */
  public double eps() {
    return Math.max(reference.share(), current.share());
  }

  /** Returns whether the matched rows moved by more than chance. */
  public boolean isSignificant() {
    return test.pValue() <= level;
  }

  /** Returns the columns that moved, the farthest first. */
  public List<ColumnChange> movedColumns() {
    return columns.stream()
        .filter(ColumnChange::moved)
        .sorted(Comparator.comparingDouble(change -> -change.distance()))
        .toList();
  }
}
