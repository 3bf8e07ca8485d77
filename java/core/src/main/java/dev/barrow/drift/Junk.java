package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.internal.Run;
import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sets of rows that have been found to be junk. */
final class Junk {
  /** A set that mostly repeats another's rows adds its own only if they are more than strays. */
  private static final int FEWEST_FRESH = 6;

  static final int MOST_FURTHER_REASONS = 3;

  /** A set's finding, and each side's rows that leave the comparison with it. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Listed(Finding finding, @Nullable Candidate candidate, int[][] setAside) {
    /** A set that needed no test has no candidate. */
    boolean isClear() {
      return candidate == null || candidate.isClear();
    }
  }

  private final RowHashes hashes;
  private final List<Listed> sets = new ArrayList<>();
  private final BitSet[] listed = {new BitSet(), new BitSet()};
  private final BitSet[] setAside = {new BitSet(), new BitSet()};

  Junk(RowHashes hashes) {
    this.hashes = hashes;
  }

  /** Lists rows that are already known to be junk. */
  void addKnown(Finding finding) {
    add(new Listed(finding, null, new int[][] {finding.referenceRows(), finding.currentRows()}));
  }

  /** Lists the rows with an infinity or a word among numbers, which need no test. */
  void addInvalid(List<SharedColumn> columns, Split split, Run run) {
    int[][] invalid = new int[2 * columns.size()][];
    run.forEach(invalid.length, i -> invalid[i] = columns.get(i / 2).invalidRows(i % 2));
    for (int i = 0; i < invalid.length; i++) {
      SharedColumn column = columns.get(i / 2);
      int side = i % 2;
      int[] rows =
          Arrays.stream(invalid[i])
              .filter(row ->
                  Arrays.binarySearch(split.rows(side), row) >= 0 && !hashes.isInBoth(side, row))
              .toArray();
      if (rows.length > 0) {
        Stream<String> texts = Arrays.stream(rows).mapToObj(column.cells(side)::text);
        Finding finding =
            Finding.of(
                Finding.Kind.JUNK,
                List.of(column.subject()),
                invalidWording(column, side, texts, rows.length, invalid[i ^ 1].length));
        int[][] members = {{}, {}};
        members[side] = rows;
        add(new Listed(finding.listing(side, rows), null, members));
      }
    }
  }

  static Finding.Wording invalidWording(
      SharedColumn column, int side, Stream<String> texts, long rows, long otherRows) {
    String start = Words.rowsHave(rows, side);
    if (column.kind() == Kind.VECTOR) {
      return wording(
          "junk: not finite",
          side,
          rows,
          otherRows,
          start + " a vector in " + column.shown() + " with a coordinate that is not finite.");
    }
    List<String> words = texts.distinct().map(Words::quoted).toList();
    return wording(
        "junk: " + (words.size() == 1 ? words.get(0) : "not numbers"),
        side,
        rows,
        otherRows,
        "%s %s = %s, which is not a finite number."
            .formatted(start, column.shown(), Names.brief(words)));
  }

  /** Lists a candidate's rows, and returns false if that would add nothing. */
  boolean add(JunkCandidates.Significant found) {
    Candidate candidate = found.candidate();
    int side = candidate.side();
    // The other side's few members go too, or they would seem to be a change among the rest.
    int[][] members = new int[2][];
    Arrays.setAll(
        members,
        each ->
            Arrays.stream(candidate.members().get()[each])
                .filter(row -> !hashes.isInBoth(each, row))
                .toArray());
    int[] rows = members[side];
    long fresh = Arrays.stream(rows).filter(row -> !listed[side].get(row)).count();
    if (!addsEnough(candidate, fresh, rows.length)) {
      return false;
    }
    Finding finding =
        Finding.of(Finding.Kind.JUNK, candidate.subjects(), candidate.wording().apply(rows));
    add(new Listed(finding.tested(found.pValue()).listing(side, rows), candidate, members));
    return true;
  }

  /** Returns whether a set is worth listing, if so many of its rows are in no other. */
  static boolean addsEnough(Candidate candidate, long fresh, long rows) {
    return fresh > 0 && (candidate.isClear() || 2 * fresh >= rows || fresh >= FEWEST_FRESH);
  }

  /** Returns the sets that were tested, in the order in which they were listed. */
  List<JunkCandidates.Significant> tested() {
    return sets.stream()
        .filter(set -> set.candidate() != null)
        .map(set ->
            new JunkCandidates.Significant(
                Objects.requireNonNull(set.candidate()), set.finding().pValue().orElseThrow()))
        .toList();
  }

  private void add(Listed set) {
    sets.add(set);
    mark(set);
  }

  private void mark(Listed set) {
    mark(set.finding(), listed);
    for (int side = 0; side < 2; side++) {
      Arrays.stream(set.setAside()[side]).forEach(setAside[side]::set);
    }
  }

  /** Takes back the set that was added last. */
  void withdrawLast() {
    sets.removeLast();
    markAgain();
  }

  /** Takes back the sets without a gap in some columns, and returns whether there were any. */
  boolean withdrawUnclearIn(Set<Integer> places) {
    boolean isAny =
        sets.removeIf(set ->
            !set.isClear() && Arrays.stream(set.finding().places()).anyMatch(places::contains));
    markAgain();
    return isAny;
  }

  private void markAgain() {
    Stream.of(listed[0], listed[1], setAside[0], setAside[1]).forEach(BitSet::clear);
    sets.forEach(this::mark);
  }

  Split rest(Split split) {
    return sets.isEmpty() ? split : split.where((side, row) -> !setAside[side].get(row));
  }

  int[] rows(int side) {
    return listed[side].stream().toArray();
  }

  /**
   * A set is left out if a larger one of the same columns has all its rows. Of the other sets that
   * add no row, the first few stay as further reasons.
   */
  List<Finding> findings() {
    List<Finding> kept = new ArrayList<>();
    BitSet[] explained = {new BitSet(), new BitSet()};
    int further = 0;
    for (Finding finding :
        sets.stream().map(Listed::finding).sorted(Finding.largestFirst()).toList()) {
      boolean addsRows =
          !Arrays.stream(finding.referenceRows()).allMatch(explained[0]::get)
              || !Arrays.stream(finding.currentRows()).allMatch(explained[1]::get);
      if (addsRows
          || (further < MOST_FURTHER_REASONS
              && kept.stream().noneMatch(larger -> covers(larger, finding)))) {
        further += addsRows ? 0 : 1;
        kept.add(finding);
        mark(finding, explained);
      }
    }
    return kept;
  }

  private static void mark(Finding finding, BitSet[] rows) {
    Arrays.stream(finding.referenceRows()).forEach(rows[0]::set);
    Arrays.stream(finding.currentRows()).forEach(rows[1]::set);
  }

  private static boolean covers(Finding larger, Finding finding) {
    return Arrays.equals(larger.places(), finding.places())
        && containsAll(larger.referenceRows(), finding.referenceRows())
        && containsAll(larger.currentRows(), finding.currentRows());
  }

  private static boolean containsAll(int[] rising, int[] rows) {
    return Arrays.stream(rows).allMatch(row -> Arrays.binarySearch(rising, row) >= 0);
  }

  static Finding.Wording wording(
      String what, int side, long rows, long otherRows, String sentence) {
    return new Finding.Wording(
        what,
        Words.rows(side == 0 ? rows : otherRows),
        Words.rows(side == 1 ? rows : otherRows),
        sentence);
  }

  /** Completes "which the reference". */
  static String hasIn(long rows) {
    return rows == 0 ? "never has" : "has in only " + Words.rows(rows);
  }
}
