package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.internal.statistics.Bins;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A column of categories of two divided tables. Its cells are the samples' levels, further labels,
 * and a last one for all that were not counted one by one.
 */
final class CountedCategories extends CountedColumn {
  private static final String OTHERS = "(other rare categories)";

  private final SharedCategories column;
  private final Split sample;

  CountedCategories(SharedCategories sampled, Split sample, List<Tally> tallies) {
    LabelCounts reference = tallies.get(0).labels(sampled.place());
    LabelCounts current = tallies.get(1).labels(sampled.place());
    List<String> labels = new ArrayList<>(reference.unseenWith(current));
    super(
        sampled.place(),
        tallies,
        new long[][] {reference.countsWith(labels), current.countsWith(labels)});
    labels.add(OTHERS);
    this.column = sampled.withLevels(labels);
    this.sample = sample;
  }

  @Override
  ColumnProfile profile(int[][] cells, Bins presence, int[] sizes, JunkCandidates junk) {
    Bins bins = new Bins(cells);
    new CategoryJunk(column, sample, sizes[1], bins).offerTo(junk);
    return new CategoryProfile(column, presence, bins);
  }

  @Override
  BitSet cellsOf(Candidate candidate) {
    BitSet cells = new BitSet();
    Arrays.stream(((Criterion.Levels) candidate.criterion()).levels()).forEach(cells::set);
    return cells;
  }

  @Override
  JunkSet setOf(JunkCandidates.Significant found, BitSet cells) {
    int last = column.levels() - 1;
    boolean isComplement = cells.get(last);
    Set<String> labels =
        IntStream.range(0, last)
            .filter(level -> cells.get(level) != isComplement)
            .mapToObj(column::label)
            .collect(Collectors.toUnmodifiableSet());
    return JunkSet.of(
        new JunkRule.Labels(found.candidate().side(), column.place(), labels, isComplement),
        found,
        (rows, otherRows) ->
            CategoryJunk.wording(column, cells.stream().toArray(), rows, otherRows));
  }
}
