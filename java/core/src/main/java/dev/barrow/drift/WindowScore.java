package dev.barrow.drift;

import dev.barrow.Elbow;
import dev.barrow.internal.Lazy;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Monitor} says of one window. It is immutable, and keeps the window reachable. The
 * distance and the elbow take far longer than the rest, and are computed when first asked for.
 */
public final class WindowScore {
  private final DriftReport report;
  private final Supplier<Double> distance;
  private final Supplier<Elbow> elbow;

  WindowScore(DriftReport report, Supplier<Double> distance, Supplier<Elbow> elbow) {
    this.report = report;
    this.distance = new Lazy<>(distance);
    this.elbow = new Lazy<>(elbow);
  }

  /** {@return the whole comparison, in which the window is the current table} */
  public DriftReport report() {
    return report;
  }

  /** {@return the answer in one word} */
  public Verdict verdict() {
    return report.verdict();
  }

  /** {@return whether to alert: the window changed, or there is too much junk} */
  public boolean isDrift() {
    return report.isDrift();
  }

  /** {@return whether there is no drift, and there were enough rows to tell} */
  public boolean passes() {
    return report.passes();
  }

  /** {@return the largest finding's {@linkplain Finding#size size}, or 0} */
  public double size() {
    return report.size();
  }

  /**
   * {@return the size from which the largest finding is drift} Without one, it is the least
   * {@linkplain ColumnChange#threshold threshold} of any column's values.
   */
  public double threshold() {
    return findings().stream()
        .filter(finding -> finding.size().isPresent())
        .max(Comparator.comparingDouble(finding -> finding.size().orElseThrow()))
        .map(Finding::threshold)
        .orElseGet(() ->
            report.columns().stream()
                .filter(column -> column.kind().isComparable())
                .mapToDouble(ColumnChange::threshold)
                .min())
        .orElse(report.tolerance());
  }

  /** {@return the chance, from 0 to 1, that a healthy window gives evidence this strong} */
  public double pValue() {
    return report.pValue();
  }

  /** {@return the findings: a changed schema, the changes by size, the junk, and small changes} */
  public List<Finding> findings() {
    return report.findings();
  }

  /** {@return the columns whose values, categories or missing share changed} */
  public List<ColumnChange> movedColumns() {
    return report.movedColumns();
  }

  /** {@return the window's junk rows} */
  public UnmatchedRows junk() {
    return report.current();
  }

  /**
   * Measures how far the whole rows moved, in the reference's robust standard deviations. For a
   * monitor of a table this is the exact {@link Movement#distance} of at most 5,000 rows a side,
   * and for one of a sample the rescaled distance under its {@link ScoreSettings}. It is larger for
   * fewer rows, so only windows of one length compare by it.
   *
   * @return the distance, or NaN if the tables share no values
   * @throws IllegalArgumentException if a monitor of a sample was given a table that is not one
   */
  public double distance() {
    return distance.get();
  }

  /**
   * {@return this window's own estimate of junk, from at most 2,000 whole rows a side}
   *
   * @throws IllegalStateException if the tables share no values
   */
  public Elbow elbow() {
    return elbow.get();
  }

  /** Scores are equal if their verdicts, sizes, p-values, distances and elbows are. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WindowScore score
        && answer().equals(score.answer())
        && distance.get().equals(score.distance.get())
        && (Double.isNaN(distance()) || elbow().equals(score.elbow()));
  }

  @Override
  public int hashCode() {
    return answer().hashCode();
  }

  private List<Object> answer() {
    return List.of(verdict(), size(), pValue());
  }

  @Override
  public String toString() {
    return "WindowScore[" + verdict() + ", " + findings() + "]";
  }
}
