package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.internal.Indices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The junk that the samples of two divided tables have in vectors or in several columns together,
 * and the examination of their other rows.
 */
final class JointSearch {
  private final AlignedSamples samples;
  private final int earlierRules;
  private final Examination examination;
  private final List<JunkCandidates.Significant> found;
  private final List<JunkSet> sets = new ArrayList<>();

  JointSearch(AlignedSamples samples, List<JunkRule> rules) {
    this.samples = samples;
    earlierRules = rules.size();
    ComparisonOptions options = samples.options();
    List<MarkedPart> marked = List.of(samples.marked(0, rules), samples.marked(1, rules));
    Split rest = samples.all().where((side, row) -> !marked.get(side).isSetAside(row));
    RowHashes hashes = new RowHashes(samples.alignment(), samples.all(), options.run());
    Junk junk = new Junk(hashes);
    examination =
        new JunkSearch(samples.columns(), rest, hashes, junk, options, Thresholds.NONE)
            .examination();
    found = junk.tested();
    for (int index = 0; index < found.size(); index++) {
      // What stands out in one column of the samples has been judged by the counts of all rows.
      switch (found.get(index).candidate().criterion()) {
        case Criterion.Score score -> add(index, score.reason());
        case Criterion.Copies copies -> add(index, copies.reason());
        case Criterion.Values _, Criterion.Levels _ -> {}
      }
    }
  }

  private void add(int index, Criterion.Reason reason) {
    JunkRule rule =
        new JunkRule.Joint(
            found.get(index).candidate().side(), earlierRules, index, reason.of(1, 0).what());
    sets.add(JunkSet.of(rule, found.get(index), reason));
  }

  Examination examination() {
    return examination;
  }

  List<JunkSet> sets() {
    return sets;
  }

  /** Returns the set of whole rows, if any, that was taken before those of single columns. */
  List<JunkSet> commonCause() {
    return sets.stream()
        .filter(set -> set.rule() instanceof JunkRule.Joint rule && rule.index() == 0)
        .filter(set -> set.subjects().isEmpty())
        .toList();
  }

  /** Returns a set's rows among those of a part that no earlier rule has taken. */
  int[] rowsOf(JunkRule.Joint rule, MarkedPart part) {
    if (sets.stream().noneMatch(set -> set.rule().equals(rule))) {
      throw new IllegalStateException(
          "two machines found different junk in the same sample; give them the same Barrow, Java"
              + " and SIMD instructions");
    }
    Candidate candidate = found.get(rule.index()).candidate();
    int[] rest = part.rest();
    if (candidate.criterion() instanceof Criterion.Score score) {
      Split rows = Split.ofOthers(part.columns(), rest);
      if (candidate.subjects().size() == 1
          && part.column(candidate.subjects().getFirst().place())
              instanceof SharedVectors vectors) {
        rows = rows.where(vectors::hasValue);
      }
      return rows.size() == 0 ? new int[0] : score.rowsOf().apply(rows);
    }
    int[] example = {candidate.members().get()[1][0]};
    long wanted = RowKeys.of(comparableOf(samples.columns()), example)[0];
    long[] keys = RowKeys.of(comparableOf(part.columns()), rest);
    return Arrays.stream(Indices.where(rest.length, i -> keys[i] == wanted))
        .map(i -> rest[i])
        .toArray();
  }

  private static List<SharedColumn> comparableOf(List<SharedColumn> columns) {
    return columns.stream().filter(column -> column.kind().isComparable()).toList();
  }
}
