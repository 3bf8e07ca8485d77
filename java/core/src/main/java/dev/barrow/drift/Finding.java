package dev.barrow.drift;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One way in which the current table differs from the reference. */
public final class Finding {
  /** The kinds of difference. */
  public enum Kind {
    /** The distribution of a column's numbers or vectors changed. */
    VALUES,
    /** The shares of a column's categories changed. */
    CATEGORIES,
    /** A column's share of missing values changed. */
    MISSING,
    /** The dependence between two columns changed. */
    LINK,
    /** The current table lacks a column. */
    GONE,
    /** A column's {@linkplain dev.barrow.table.Kind kind} changed, as from numbers to text. */
    KIND,
    /** The share of duplicate rows rose. */
    DUPLICATES,
    /** A group of rows is junk. */
    JUNK
  }

  /**
   * A column that a finding is about.
   *
   * @param place where it is in {@link DriftReport#referenceTable}, or -1 if it is not there
   * @param category the one category that is meant, or null
   * @param isAbsence whether it is the absence of a value that is meant
   */
  record Subject(String name, int place, @Nullable String category, boolean isAbsence) {
    Subject(String name, int place) {
      this(name, place, null, false);
    }
  }

  /** A few words for a table's cells, and a sentence that stands by itself. */
  record Wording(String what, String before, String after, String sentence) {}

  private static final int[] NO_ROWS = {};

  private final Kind kind;
  private final List<Subject> subjects;
  private final Wording wording;

  // NaN stands for none.
  private final double size;
  private final double pValue;

  private final double threshold;
  private final int[][] rows;

  private Finding(
      Kind kind,
      List<Subject> subjects,
      Wording wording,
      double size,
      double pValue,
      double threshold,
      int[][] rows) {
    this.kind = kind;
    this.subjects = subjects;
    this.wording = wording;
    this.size = size;
    this.pValue = pValue;
    this.threshold = threshold;
    this.rows = rows;
  }

  /** Makes a finding that needs neither a test nor a size. */
  static Finding of(Kind kind, List<Subject> subjects, Wording wording) {
    return new Finding(
        kind,
        subjects,
        wording,
        Double.NaN,
        Double.NaN,
        Double.NaN,
        new int[][] {NO_ROWS, NO_ROWS});
  }

  Finding sized(double measured, double tolerance) {
    return new Finding(kind, subjects, wording, measured, pValue, tolerance, rows);
  }

  Finding tested(double adjusted) {
    return new Finding(kind, subjects, wording, size, adjusted, threshold, rows);
  }

  Finding listing(int side, int[] junk) {
    int[][] both = {side == 0 ? junk : NO_ROWS, side == 1 ? junk : NO_ROWS};
    return new Finding(kind, subjects, wording, size, pValue, threshold, both);
  }

  /**
   * Returns the part of this junk that lies in a segment, if any.
   *
   * @param segment each side's rows in the whole table, rising
   */
  Optional<Finding> within(int[][] segment) {
    int side = rows[0].length > 0 ? 0 : 1;
    int[] own =
        Arrays.stream(rows[side])
            .map(row -> Arrays.binarySearch(segment[side], row))
            .filter(row -> row >= 0)
            .toArray();
    Wording part =
        Junk.wording(
            what(),
            side,
            own.length,
            0,
            "This segment has %s of the whole table's junk: %s"
                .formatted(Words.rows(own.length), sentence()));
    return own.length == 0
        ? Optional.empty()
        : Optional.of(
            new Finding(kind, subjects, part, size, pValue, threshold, rows).listing(side, own));
  }

  /** {@return the kind of difference} */
  public Kind kind() {
    return kind;
  }

  /** {@return the names of the columns concerned, which is empty for a finding about whole rows} */
  public List<String> columns() {
    return subjects.stream().map(Subject::name).toList();
  }

  /**
   * {@return the indices of those columns in {@link DriftReport#referenceTable} and {@link
   * DriftReport#currentTable}} A column that is gone, or has changed its kind, is in neither table
   * and has no entry.
   */
  public int[] places() {
    return subjects.stream().mapToInt(Subject::place).filter(place -> place >= 0).toArray();
  }

  /**
   * {@return the category that the finding is about, if it is about a single category of a column}
   *
   * @param index the column's index in {@link #columns}
   */
  public Optional<String> category(int index) {
    return Optional.ofNullable(subjects.get(index).category());
  }

  /**
   * {@return whether a {@link Kind#LINK} finding is about a column's values being missing, and not
   * about the values themselves}
   *
   * @param index the column's index in {@link #columns}
   */
  public boolean isAboutAbsence(int index) {
    return subjects.get(index).isAbsence();
  }

  /**
   * {@return the effect size, corrected for sampling noise so that it does not depend on the number
   * of rows} For numbers and vectors it is how far the values moved, in the reference's robust
   * standard deviations. For shares it is Cohen's h, and for a dependence it is the change in rank
   * correlation. It is empty for junk and for a change of the schema.
   */
  public OptionalDouble size() {
    return Double.isNaN(size) ? OptionalDouble.empty() : OptionalDouble.of(size);
  }

  /** {@return the p-value, adjusted for multiple testing, which is empty if no test was needed} */
  public OptionalDouble pValue() {
    return Double.isNaN(pValue) ? OptionalDouble.empty() : OptionalDouble.of(pValue);
  }

  /**
   * {@return the effect size from which this finding counts as drift, which is empty if it has no
   * size} It is the {@linkplain Comparison#withTolerance tolerance}, or the threshold of a
   * {@linkplain Monitor#calibrated calibrated} monitor if that is larger.
   */
  public OptionalDouble threshold() {
    return Double.isNaN(threshold) ? OptionalDouble.empty() : OptionalDouble.of(threshold);
  }

  /**
   * {@return whether the size is below the {@link #threshold}, so that this does not count as
   * drift}
   */
  public boolean isSmall() {
    return size < threshold;
  }

  /** {@return what happened in a few words, such as "values rose"} */
  public String what() {
    return wording.what();
  }

  /** {@return the reference's state in a few words, such as "median 195"} */
  public String before() {
    return wording.before();
  }

  /** {@return the current table's state in a few words, such as "median 230"} */
  public String after() {
    return wording.after();
  }

  /** {@return the finding as a sentence that names its columns} */
  public String sentence() {
    return wording.sentence();
  }

  /**
   * {@return the indices of the reference's rows that this finding lists as junk, in ascending
   * order}
   */
  public int[] referenceRows() {
    return rows[0].clone();
  }

  /**
   * {@return the indices of the current rows that this finding lists as junk, in ascending order}
   */
  public int[] currentRows() {
    return rows[1].clone();
  }

  boolean isChange() {
    return kind != Kind.JUNK && !isSmall();
  }

  /**
   * A changed schema comes first, then the changes by size, junk by its rows, and small changes.
   */
  static Comparator<Finding> largestFirst() {
    return Comparator.comparing(Finding::isSmall)
        .thenComparing(finding -> finding.kind == Kind.JUNK)
        .thenComparingDouble(finding -> -finding.size().orElse(Double.POSITIVE_INFINITY))
        .thenComparingInt(finding -> -finding.rows[0].length - finding.rows[1].length);
  }

  @Override
  public String toString() {
    return sentence();
  }
}
