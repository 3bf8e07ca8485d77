package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.Device;
import dev.barrow.Sample;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The tables are longer than their samples, and the one-machine answer is the right one. */
class DividedComparisonTest {
  private static final int ROWS = 120_000;
  private static final Table REFERENCE = new Loans(1, ROWS).table();

  private static DividedComparison inParts(Table reference, Table current, int partRows) {
    return DividedComparison.of(
        Comparison.standard(),
        DividedTable.of(reference, partRows),
        DividedTable.of(current, partRows));
  }

  private static DividedComparison inParts(Table reference, Table current) {
    return inParts(reference, current, 25_000);
  }

  private static int[] junkOf(DividedTable.Task<List<List<String>>> task, Table table) {
    List<List<String>> reasons = task.apply(new DividedTable.Part(table, 0, Device.cpu()));
    return IntStream.range(0, table.size()).filter(row -> !reasons.get(row).isEmpty()).toArray();
  }

  private static List<String> sentencesOf(DriftReport report) {
    return report.findings().stream().map(Finding::sentence).toList();
  }

  @Test
  void findsTheChangesAndSizesOfOneMachine() {
    Table current =
        new Loans(2, ROWS)
            .change((loans, row) -> loans.age[row] += 3)
            .change(ROWS / 5, (loans, row) -> loans.grade[row] = "D")
            .change(ROWS / 10, (loans, row) -> loans.arrears[row] = Double.NaN)
            .table();
    DriftReport alone = Comparison.standard().compare(REFERENCE, current);
    DriftReport divided = inParts(REFERENCE, current).report();
    assertThat(divided.verdict()).isEqualTo(Verdict.CHANGED);
    assertThat(sentencesOf(divided).subList(0, 3)).isEqualTo(sentencesOf(alone).subList(0, 3));
    for (ColumnChange column : alone.columns()) {
      assertThat(divided.columns().get(column.column()).size())
          .isCloseTo(column.size(), within(0.002));
    }
    assertThat(divided.movement().distance()).isPositive();
  }

  @Test
  void aCleanPairPassesWithItsCounterOfRows() {
    Table reference =
        Loans.with(REFERENCE, NumberColumn.of("n", LongStream.range(0, ROWS).toArray()));
    Table current =
        Loans.with(
            new Loans(2, ROWS).table(),
            NumberColumn.of("n", LongStream.range(ROWS, 2 * ROWS).toArray()));
    DriftReport report = inParts(reference, current).report();
    assertThat(report.findings()).isEmpty();
    assertThat(report.verdict()).isEqualTo(Verdict.UNCHANGED);
    assertThat(report.test().rows()).isEqualTo(2 * ROWS);
  }

  @Test
  void listsEveryJunkRowOfEachColumnWithItsReason() {
    Loans loans = new Loans(2, ROWS);
    Arrays.fill(loans.income, 0, 3000, -9999);
    IntStream.range(5000, 5400).forEach(row -> loans.amount[row] *= 1000);
    Arrays.fill(loans.grade, 70_000, 70_030, "a");
    loans.age[90_000] = Double.POSITIVE_INFINITY;
    loans.age[100_001] = 99_999_999;
    Loans earlier = new Loans(1, ROWS);
    Arrays.fill(earlier.age, 60_000, 60_020, -500);
    Table reference = earlier.table();
    Table current = loans.table();

    DriftReport alone = Comparison.standard().compare(reference, current);
    DividedComparison divided = inParts(reference, current);
    assertThat(divided.report().current().count()).isEqualTo(3432);
    assertThat(divided.report().isDrift()).isTrue();
    assertThat(sentencesOf(divided.report()))
        .containsExactlyInAnyOrderElementsOf(sentencesOf(alone));
    assertThat(junkOf(divided.currentReasons(), current)).isEqualTo(alone.current().rows());
    assertThat(junkOf(divided.referenceReasons(), reference)).isEqualTo(alone.reference().rows());

    DriftReport otherParts = inParts(reference, current, 7001).report();
    assertThat(otherParts).hasToString(divided.report().toString());
    assertThat(otherParts.pValue()).isEqualTo(divided.report().pValue());
  }

  @Test
  void countsMoreNewLabelsThanItKeeps() {
    String[] labels = new String[400_000];
    Arrays.setAll(labels, row -> "kind " + row % 3);
    Table reference = Table.of(CategoryColumn.of("kind", labels));
    IntStream.range(0, 16_000).forEach(row -> labels[row] = "typo " + row);
    Table current = Table.of(CategoryColumn.of("kind", labels));
    DividedComparison divided = inParts(reference, current);
    assertThat(divided.report().verdict()).isEqualTo(Verdict.JUNK);
    assertThat(junkOf(divided.currentReasons(), current))
        .isEqualTo(IntStream.range(0, 16_000).toArray());
  }

  @Test
  void findsOddCombinationsBeyondTheSample() {
    Table current =
        new Loans(2, ROWS)
            .change(
                2400,
                (loans, row) -> {
                  double wealth = (row % 2 == 0 ? 1 : -1) * (1 + loans.random.nextDouble());
                  loans.income[row] = 100 * Math.rint(500 * Math.exp(0.6 * wealth));
                  loans.amount[row] = Math.rint(8000 * Math.exp(-0.5 * wealth));
                })
            .table();
    assertListsNearlyTheFirst(2400, REFERENCE, current);
  }

  @Test
  void findsRowsThatAreJunkThroughout() {
    double[][] rows = Clouds.normal(new Random(2), 60_000, 12);
    Arrays.stream(rows, 0, 1500).forEach(row -> Arrays.setAll(row, axis -> 8 * row[axis]));
    assertListsNearlyTheFirst(
        1500, Table.of(Clouds.sample(1, 60_000, 12)), Table.of(Sample.of(rows)));
  }

  @Test
  void findsFarVectorsBesideAPartThatHasNone() {
    double[][] vectors = Clouds.normal(new Random(2), 75_000, 4);
    Arrays.stream(vectors, 0, 900).forEach(vector -> vector[1] += 40);
    Table reference = vectorsOf(Clouds.normal(new Random(1), 75_000, 4));
    assertListsNearlyTheFirst(900, reference, vectorsOf(vectors));

    DividedComparison divided = inParts(reference, vectorsOf(vectors));
    assertThat(junkOf(divided.currentReasons(), vectorsOf(new double[3][]))).isEmpty();
    assertThatThrownBy(() -> junkOf(divided.currentReasons(), vectorsOf(new double[3][5])))
        .hasMessageContaining("'shape' has vectors of 4 numbers, but not in every row");
  }

  private static Table vectorsOf(double[][] vectors) {
    return Table.of(VectorColumn.of("shape", vectors));
  }

  private static void assertListsNearlyTheFirst(int junk, Table reference, Table current) {
    DividedComparison divided = inParts(reference, current);
    int[] listed = junkOf(divided.currentReasons(), current);
    assertThat(divided.report().verdict()).as("%s", divided.report()).isEqualTo(Verdict.JUNK);
    assertThat(divided.report().current().count()).isEqualTo(listed.length);
    assertThat(Arrays.stream(listed).filter(row -> row < junk).count())
        .isGreaterThan(Math.round(0.97 * Math.max(junk, listed.length)));
  }

  @Test
  void findsOneRepeatedRowOfOrdinaryValues() {
    Table reference = digitsOf(1);
    Table current =
        digitsOf(2).rows(IntStream.range(0, 60_000).map(row -> row < 200 ? 7 : row).toArray());
    DividedComparison divided = inParts(reference, current);
    assertThat(sentencesOf(divided.report()))
        .containsExactly("200 rows have the very same values, which no row of the reference has.");
    assertThat(junkOf(divided.currentReasons(), current))
        .isEqualTo(IntStream.range(0, 200).toArray());
  }

  private static Table digitsOf(long seed) {
    Random random = Seeds.random(seed, 0);
    return Table.of(
        IntStream.range(0, 8)
            .mapToObj(
                place -> NumberColumn.of("digit " + place, random.ints(60_000, 0, 10).toArray()))
            .toList());
  }

  @Test
  void countsDuplicatesThatLieInDifferentParts() {
    String[] keys = new String[ROWS];
    Arrays.setAll(keys, row -> "loan " + row);
    Table reference = Loans.with(REFERENCE, CategoryColumn.of("key", keys));
    Table current =
        Loans.with(new Loans(2, ROWS).table(), CategoryColumn.of("key", keys))
            .rows(IntStream.range(0, ROWS + 30_000).map(row -> row % ROWS).toArray());
    assertThat(inParts(reference, current).report().findings().getFirst().sentence())
        .isEqualTo("30,000 rows (20%) repeat an earlier row, against 0% in the reference.");
  }

  @Test
  void aShortOrEmptySideIsJudgedAsOnOneMachine() {
    for (int rows : new int[] {0, 5, 200}) {
      Table current = new Loans(2, rows).table();
      DriftReport alone = Comparison.standard().compare(REFERENCE, current);
      DriftReport divided = inParts(REFERENCE, current).report();
      assertThat(divided.verdict()).isEqualTo(alone.verdict());
      assertThat(divided.remarks()).containsAll(alone.remarks());
    }
    assertThatThrownBy(() -> DividedTable.of(REFERENCE.weightedBy("income"), 10))
        .hasMessageContaining("weights");
  }

  @Test
  void moreRowsThanAnIntHoldsKeepTheirShares() {
    long rows = 50_000_000_000L;
    assertThat(Bins.limited(rows / 4, rows)).isEqualTo(250_000_000);
    assertThat(Bins.limited(1, rows)).isEqualTo(1);
    Duplicates.Count current = new Duplicates.Count(rows, rows / 10);
    Duplicates duplicates = new Duplicates(new Duplicates.Count(rows, 0), current, current, 0);
    assertThat(duplicates.evidence().logP()).isLessThan(-1e6);
    assertThat(duplicates.finding(0.1).sentence()).startsWith("5,000,000,000 rows (10%)");
  }
}
