package dev.barrow.drift;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One way in which the current table differs from the reference. */
public final class Finding {
  /** What happened. */
  public enum Kind {
    /** The distribution of a column's numbers or vectors changed. */
    VALUES,
    /** The shares of a column's categories changed. */
    CATEGORIES,
    /** A column's share of missing values changed. */
    MISSING,
    /** The link between two columns changed. */
    LINK,
    /** The current table lacks a column. */
    GONE,
    /** A column has another kind, such as text in the place of numbers. */
    KIND,
    /** Rows are duplicated more than before. */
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

  /** Returns what happened. */
  public Kind kind() {
    return kind;
  }

  /** Returns the names of the columns concerned. There are none if it is about whole rows. */
  public List<String> columns() {
    return subjects.stream().map(Subject::name).toList();
  }

  /**
   * Returns where those columns are in {@link DriftReport#referenceTable} and {@link
   * DriftReport#currentTable}. A column that is gone, or has another kind, is in neither.
   */
  public int[] places() {
    return subjects.stream().mapToInt(Subject::place).filter(place -> place >= 0).toArray();
  }

  /** Returns the one category that is meant, if any, of the column at this index of the columns. */
  public Optional<String> category(int index) {
    return Optional.ofNullable(subjects.get(index).category());
  }

  /** Returns whether a link is with the absence of a value, in the column at this index. */
  public boolean isAboutAbsence(int index) {
    return subjects.get(index).isAbsence();
  }

  /**
   * Returns the size, with sampling noise taken out: robust standard deviations for numbers and
   * vectors, Cohen's h for shares, and the change in rank correlation for a link. Junk and a
   * changed schema have none.
   */
  public OptionalDouble size() {
    return Double.isNaN(size) ? OptionalDouble.empty() : OptionalDouble.of(size);
  }

  /** Returns the p-value, corrected for all that was looked at, unless no test was needed. */
  public OptionalDouble pValue() {
    return Double.isNaN(pValue) ? OptionalDouble.empty() : OptionalDouble.of(pValue);
  }

  /**
   * {@return the size from which this finding is drift, if it has a size} It is the tolerance, or
   * what a {@linkplain Monitor#calibrated calibrated} monitor learnt if that is more.
   */
  public OptionalDouble threshold() {
    return Double.isNaN(threshold) ? OptionalDouble.empty() : OptionalDouble.of(threshold);
  }

  /** Returns whether the size is below the {@link #threshold}, so that this is no drift. */
  public boolean isSmall() {
    return size < threshold;
  }

  /** Returns what happened in a few words, such as "values rose". */
  public String what() {
    return wording.what();
  }

  /** Returns the reference's state in a few words, such as "median 195". */
  public String before() {
    return wording.before();
  }

  /** Returns the current table's state, like {@link #before}. */
  public String after() {
    return wording.after();
  }

  /** Returns the finding as a sentence that names its columns. */
  public String sentence() {
    return wording.sentence();
  }

  /** Returns the reference's rows that this finding calls junk, rising from 0. */
  public int[] referenceRows() {
    return rows[0].clone();
  }

  /** Returns the current table's rows that this finding calls junk, rising from 0. */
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
