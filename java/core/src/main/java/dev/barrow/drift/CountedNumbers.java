package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.internal.Indices;
import dev.barrow.internal.statistics.BinnedNumbers;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.Rounding;
import dev.barrow.internal.statistics.SortedSides;
import dev.barrow.table.NumberColumn;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A column of numbers of two divided tables. All rows of a cell count as its greatest value. */
final class CountedNumbers extends CountedColumn {
  private final SharedNumbers column;
  private final Split sample;
  private final List<NumberCounts> sides;

  /** The cells that have rows, and the value of each. */
  private final int[] filled;

  private final double[] values;

  CountedNumbers(SharedNumbers column, Split sample, List<Tally> tallies) {
    List<NumberCounts> sides =
        tallies.stream().map(tally -> tally.numbers(column.place())).toList();
    long[][] counts = {sides.get(0).counts(), sides.get(1).counts()};
    super(column.place(), tallies, counts);
    this.column = column;
    this.sample = sample;
    this.sides = sides;
    filled = Indices.where(counts[0].length, cell -> counts[0][cell] + counts[1][cell] > 0);
    values =
        Arrays.stream(filled)
            .mapToDouble(cell -> Math.max(sides.get(0).highs()[cell], sides.get(1).highs()[cell]))
            .map(column::rounded)
            .toArray();
  }

  @Override
  ColumnProfile profile(int[][] cells, Bins presence, int[] sizes, JunkCandidates junk) {
    int[][] counts = new int[2][];
    Arrays.setAll(counts, side -> Arrays.stream(filled).map(cell -> cells[side][cell]).toArray());
    SortedSides sorted = SortedSides.ofCounts(values, counts);
    if (sorted.size() == 0) {
      return new ColumnProfile(column, presence);
    }
    new NumberJunk(column, sample, sizes, sorted).offerTo(junk);
    return new NumberProfile(column, presence, BinnedNumbers.of(sorted));
  }

  @Override
  BitSet cellsOf(Candidate candidate) {
    Criterion.Values criterion = (Criterion.Values) candidate.criterion();
    BitSet cells = new BitSet();
    for (int i = 0; i < filled.length; i++) {
      cells.set(filled[i], criterion.holds().test(values[i]));
    }
    // The values of a cell only look like one that is repeated.
    DoubleSummaryStatistics range = rangeOf(cells);
    boolean isSeveral = column.rounded(range.getMin()) != column.rounded(range.getMax());
    return candidate.search() == JunkCandidates.Search.VALUE && isSeveral ? new BitSet() : cells;
  }

  private DoubleSummaryStatistics rangeOf(BitSet cells) {
    DoubleSummaryStatistics both = rangeOf(0, cells.stream());
    both.combine(rangeOf(1, cells.stream()));
    return both;
  }

  private DoubleSummaryStatistics rangeOf(int side, IntStream cells) {
    NumberCounts own = sides.get(side);
    return cells
        .filter(cell -> own.counts()[cell] > 0)
        .mapToObj(cell -> DoubleStream.of(own.lows()[cell], own.highs()[cell]))
        .flatMapToDouble(ends -> ends)
        .summaryStatistics();
  }

  @Override
  JunkSet setOf(JunkCandidates.Significant found, BitSet cells) {
    int side = found.candidate().side();
    DoubleSummaryStatistics both = rangeOf(cells);
    JunkRule rule =
        new JunkRule.Range(
            side, column.place(), column.rounded(both.getMin()), column.rounded(both.getMax()));
    DoubleSummaryStatistics own = rangeOf(side, cells.stream());
    double low = column.rounded(own.getMin());
    double high = column.rounded(own.getMax());
    DoubleSummaryStatistics usual = rangeOf(1 - side, Arrays.stream(filled));
    return JunkSet.of(
        rule,
        found,
        (rows, otherRows) ->
            low == high
                ? NumberJunk.wording(column, side, low, textOf(own.getMin()), rows, otherRows)
                : NumberJunk.wording(column, side, low, high, usual, rows, otherRows));
  }

  private static String textOf(double value) {
    return NumberColumn.of("", value == Math.rint(value) ? value : Rounding.shortest(value))
        .text(0);
  }
}
