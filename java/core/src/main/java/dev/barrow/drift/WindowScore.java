package dev.barrow.drift;

import dev.barrow.Elbow;
import dev.barrow.internal.Lazy;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of a {@link Monitor} for one window. It is immutable, and keeps the window in memory.
 * The distance and the elbow take far longer than the rest, so they are computed when they are
 * first asked for.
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

  /** {@return the full comparison, in which the window is the current table} */
  public DriftReport report() {
    return report;
  }

  /** {@return the overall conclusion} */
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

  /**
   * {@return the largest {@linkplain Finding#size effect size} of any finding, or 0 if none has
   * one}
   */
  public double size() {
    return report.size();
  }

  /**
   * {@return the effect size from which the largest finding counts as drift} If no finding has a
   * size, it is the smallest {@linkplain ColumnChange#threshold threshold} of any column.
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

  /** {@return the p-value of the {@linkplain DriftReport#test overall test}} */
  public double pValue() {
    return report.pValue();
  }

  /** {@return the differences that were found, in the order of {@link DriftReport#findings}} */
  public List<Finding> findings() {
    return report.findings();
  }

  /** {@return the columns whose values, categories or share of missing values changed} */
  public List<ColumnChange> movedColumns() {
    return report.movedColumns();
  }

  /** {@return the window's junk rows} */
  public UnmatchedRows junk() {
    return report.current();
  }

  /**
   * Computes the Wasserstein distance from the reference, in its robust standard deviations and
   * with all columns taken together. For a monitor of a table, this is the exact {@link
   * Movement#distance} of at most 5,000 rows per table. For a monitor of a sample, it is the
   * rescaled distance under its {@link ScoreSettings}. Fewer rows give a larger distance, so
   * compare only windows of the same length by it.
   *
   * @return the distance, or NaN if the tables have no values to compare
   * @throws IllegalArgumentException if a monitor of a sample scored a table that cannot be
   *     converted to a sample with the same number of columns
   */
  public double distance() {
    return distance.get();
  }

  /**
   * {@return the share of outliers that the {@linkplain dev.barrow.TrimmingCurve trimming curve}
   * suggests} It uses at most 2,000 random rows per table.
   *
   * @throws IllegalStateException if the tables have no values to compare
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
