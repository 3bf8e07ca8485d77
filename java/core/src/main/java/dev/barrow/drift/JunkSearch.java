package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sets the junk aside, and tests the rest. A shift or a broken link has a one-sided tail of its
 * own, so a set without a gap is junk only if its columns are unchanged without it.
 */
final class JunkSearch {
  /** Junk can hide other junk, so each search is repeated without it, up to so many times. */
  static final int MOST_ROUNDS = 3;

  /**
   * A column is still changed if one of its own tests has this p-value, and it has the size below.
   */
  private static final double STILL_SIGNIFICANT = 0.005;

  /** It is not the tolerance, since which rows are junk must not depend on that. */
  private static final double STILL_LARGE = 0.05;

  static final int MANY_COLUMNS = 3;

  private final List<SharedColumn> columns;
  private final Split split;
  private final Split all;
  private final RowHashes hashes;
  private final Duplicates ofAll;
  private final Junk junk;
  private final ComparisonOptions options;
  private final Thresholds thresholds;
  private final Set<Integer> changed = new HashSet<>();
  private Examination examination;
  private Changes changes;

  /** Adds what it finds to {@code junk}. */
  JunkSearch(
      List<SharedColumn> columns,
      Split all,
      RowHashes hashes,
      Junk junk,
      ComparisonOptions options,
      Thresholds thresholds) {
    this.thresholds = thresholds;
    this.columns = columns;
    this.all = all;
    this.hashes = hashes;
    ofAll = new Duplicates(hashes, all, options.run().fork(-3));
    split = ofAll.withoutCopies(columns, hashes, all);
    this.junk = junk;
    this.options = options;
    examination = examine();
    addCommonCause();
    for (int round = 0; round < MOST_ROUNDS && addsFromColumns(); round++) {
      options.run().progress().advancedTo(0.4 + 0.1 * round);
      examination = examine();
    }
    changes = changesOf(examination);
    // The links may show a change that a column's own tests did not.
    if (junk.withdrawUnclearIn(changes.columnsChangedBy(STILL_LARGE))) {
      examination = examine();
      changes = changesOf(examination);
    }
    for (int round = 0; round < MOST_ROUNDS && addsFromCombinations(); round++) {
      options.run().progress().advancedTo(0.7 + 0.1 * round);
    }
  }

  private Examination examine() {
    return new Examination(columns, junk.rest(split), options);
  }

  private Changes changesOf(Examination rest) {
    // Junk rows are often equal to each other, and must not count as duplicates too.
    Split withCopies = junk.rest(all);
    return new Changes(
        rest,
        withCopies.size() == all.size()
            ? ofAll
            : new Duplicates(hashes, withCopies, options.run().fork(-3)),
        options,
        thresholds);
  }

  /**
   * Rows that are junk throughout make a tail in many columns, each with some clean rows in it. One
   * set of whole rows is the better answer, if those tails go with it.
   */
  private void addCommonCause() {
    if (columnsWithBlurredSets(examination) < MANY_COLUMNS) {
      return;
    }
    for (JunkCandidates.Significant found : examination.junkInCombinations(Set.of(), hashes)) {
      if (found.candidate().subjects().isEmpty() && junk.add(found)) {
        Examination rest = examine();
        if (columnsWithBlurredSets(rest) > 0) {
          junk.withdrawLast();
        } else {
          examination = rest;
        }
        return;
      }
    }
  }

  /** A set is blurred if it has no gap, or if the other table has rows in it too. */
  private static long columnsWithBlurredSets(Examination examined) {
    Map<Boolean, Set<Integer>> places =
        examined.junkInColumns().stream()
            .map(JunkCandidates.Significant::candidate)
            .collect(
                Collectors.partitioningBy(
                    each -> each.isClear() && each.members().get()[1 - each.side()].length == 0,
                    Collectors.mapping(
                        each -> each.subjects().get(0).place(), Collectors.toSet())));
    return places.getOrDefault(false, Set.of()).stream()
        .filter(place -> !places.getOrDefault(true, Set.of()).contains(place))
        .count();
  }

  private boolean addsFromColumns() {
    boolean adds = false;
    for (JunkCandidates.Significant found : examination.junkInColumns()) {
      boolean isClear = found.candidate().isClear();
      int place = found.candidate().subjects().get(0).place();
      if ((!isClear && changed.contains(place)) || !junk.add(found)) {
        continue;
      }
      if (isClear
          || !isStillChanged(
              columns.get(place).profile(junk.rest(split), new JunkCandidates(), options))) {
        adds = true;
      } else {
        junk.withdrawLast();
        changed.add(place);
      }
    }
    return adds;
  }

  /** Takes a column's profile without a set that has no gap. */
  static boolean isStillChanged(ColumnProfile rest) {
    return rest.leastLogP() <= Math.log(STILL_SIGNIFICANT) && rest.size() >= STILL_LARGE;
  }

  /** One odd row disturbs many scores, so only the strongest set is taken at a time. */
  private boolean addsFromCombinations() {
    for (JunkCandidates.Significant found :
        examination.junkInCombinations(changes.changedColumns(STILL_LARGE), hashes)) {
      if (junk.add(found)) {
        return keeps(found.candidate());
      }
    }
    return false;
  }

  private boolean keeps(Candidate candidate) {
    Examination rest = examine();
    Changes remaining = changesOf(rest);
    if (!candidate.isClear()
        && remaining.findings().stream().anyMatch(each -> speaksAgainst(each, candidate))) {
      junk.withdrawLast();
      return false;
    }
    examination = rest;
    changes = remaining;
    return true;
  }

  /** Cutting off the tail of a change leaves a changed link behind, or makes a new change. */
  private boolean speaksAgainst(Finding remaining, Candidate candidate) {
    if (remaining.kind() == Finding.Kind.LINK) {
      return candidate.subjects().isEmpty()
          || !changes.has(remaining)
          || candidate.subjects().stream()
              .anyMatch(subject ->
                  Arrays.stream(remaining.places()).anyMatch(place -> place == subject.place()));
    }
    return remaining.size().orElse(0) >= STILL_LARGE && !changes.has(remaining);
  }

  /** Returns the look at the rows that are not junk. */
  Examination examination() {
    return examination;
  }

  Changes changes() {
    return changes;
  }
}
