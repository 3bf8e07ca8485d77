package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.Clouds;
import dev.barrow.Sample;
import dev.barrow.internal.Seeds;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JunkTest {
  private static Loans loans() {
    return new Loans(2, 2000);
  }

  private static double[][] normal(long seed, int rows, int dimension) {
    return Clouds.normal(Seeds.random(seed, 0), rows, dimension);
  }

  private static DriftReport compare(double[][] reference, double[][] current) {
    return Comparison.standard().compare(Sample.of(reference), Sample.of(current));
  }

  private static int[] upTo(int end) {
    return IntStream.range(0, end).toArray();
  }

  /** At least nine tenths of the first rows are listed, and at most two others. */
  private static void assertListsNearly(DriftReport report, int junk) {
    assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.JUNK);
    long found = Arrays.stream(report.current().rows()).filter(row -> row < junk).count();
    assertThat(found).isGreaterThanOrEqualTo(junk * 9L / 10);
    assertThat(report.current().count() + report.reference().count() - found)
        .isLessThanOrEqualTo(2);
  }

  @Test
  void aPlaceholderIsListedWithItsReason() {
    DriftReport report = loans().change(60, (loans, row) -> loans.income[row] = -9999).compared();
    assertThat(report.findings())
        .extracting(Finding::sentence)
        .containsExactly("60 rows have income = -9999, which the reference never has.");
    assertThat(report.current().rows())
        .isEqualTo(upTo(60))
        .isEqualTo(report.findings().get(0).currentRows());
    assertThat(report.verdict()).isEqualTo(Verdict.JUNK);
    assertThat(report.isSignificant()).isFalse();
    assertThat(report.isDrift()).isTrue();
    assertThat(report.eps()).isEqualTo(0.03);
  }

  @Test
  void junkRowsThatEqualEachOtherAreNoDuplicates() {
    double[][] line = normal(2, 2000, 1);
    Arrays.fill(line, 0, 60, new double[] {-9999});
    assertListsNearly(compare(normal(1, 2000, 1), line), 60);
    double[][] vectors = normal(2, 1000, 40);
    Arrays.fill(vectors, 0, 25, vectors[0]);
    assertListsNearly(
        Comparison.standard()
            .compare(
                Table.of(VectorColumn.of("v", normal(1, 1000, 40))),
                Table.of(VectorColumn.of("v", vectors))),
        25);
  }

  @Test
  void theWholeTablesJunkIsJunkInItsSegments() {
    Table current = loans().change(24, (loans, row) -> loans.income[row] = -9999).table();
    SegmentedReport report =
        Comparison.standard().compareBy(new Loans(1, 2000).table(), current, "grade");
    assertThat(
            report.segments().stream()
                .flatMapToInt(segment ->
                    Arrays.stream(segment.report().current().rows()).map(segment::currentRow))
                .sorted()
                .toArray())
        .isEqualTo(upTo(24));
  }

  @Test
  void aToleratedShiftLeavesNoJunkBehind() {
    Table[] tables = new Table[2];
    Arrays.setAll(
        tables,
        side ->
            new Loans(1 + side, 2000)
                .change((loans, row) ->
                    loans.age[row] =
                        25 * (loans.grade[row].charAt(0) - 'A')
                            - 8 * Math.log(loans.random.nextDouble())
                            + 8 * side)
                .table());
    DriftReport report = Comparison.standard().withTolerance(1).compare(tables[0], tables[1]);
    assertThat(report.isSignificant()).isTrue();
    assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.UNCHANGED);
  }

  @Test
  void junkUpToTheAllowedShareIsNoDrift() {
    assertThat(loans().change(20, (loans, row) -> loans.age[row] = 999).compared().isDrift())
        .isFalse();
    assertThat(loans().change(21, (loans, row) -> loans.age[row] = 999).compared().isDrift())
        .isTrue();
    DriftReport one =
        new Loans(2, 80).change(1, (loans, row) -> loans.amount[row] = 1e12).compared();
    assertThat(one.current().rows()).containsExactly(0);
    assertThat(one.isDrift()).isFalse();
  }

  @Test
  void otherKindsOfJunkAreListed() {
    assertListsNearly(
        loans().change(160, (loans, row) -> loans.income[row] *= 100).compared(), 160);
    assertListsNearly(
        loans().change(40, (loans, row) -> loans.income[row] = 59_876.5).compared(), 40);
    assertListsNearly(
        loans().change(40, (loans, row) -> loans.grade[row] = "undefined").compared(), 40);
    assertListsNearly(
        loans().change(40, (loans, row) -> loans.grade[row] = "typo " + row).compared(), 40);
  }

  @Test
  void rowsThatAreOddOnlyInCombinationAreListedAtAnyLength() {
    for (int rows : new int[] {2000, 30_000}) {
      DriftReport report =
          new Loans(2, rows)
              .change(
                  rows / 50,
                  (loans, row) -> {
                    double wealth = (row % 2 == 0 ? 1 : -1) * (1 + loans.random.nextDouble());
                    loans.income[row] = 100 * Math.rint(500 * Math.exp(0.6 * wealth));
                    loans.amount[row] = Math.rint(8000 * Math.exp(-0.5 * wealth));
                  })
              .compared();
      assertListsNearly(report, rows / 50);
      assertThat(report.findings().get(0).columns()).containsExactlyInAnyOrder("income", "amount");
    }
  }

  @Test
  void aBadCellMakesItsRowJunkAndStopsNothing() {
    Loans loans = loans();
    loans.income[7] = Double.POSITIVE_INFINITY;
    loans.amount[300] = Double.NaN;
    Column amount = NumberColumn.of("amount", loans.amount).withWords(Map.of(300, "#DIV/0!"));
    Table current = Loans.with(loans.table(), amount);
    DriftReport report = Comparison.standard().compare(new Loans(1, 2000).table(), current);
    assertThat(report.current().rows()).containsExactly(7, 300);
    assertThat(report.findings())
        .extracting(Finding::sentence)
        .contains("1 row has amount = '#DIV/0!', which is not a finite number.");
    assertThat(report.movement().plainDistance()).isFinite();
    assertThat(Comparison.standard().compare(current, current).verdict())
        .isEqualTo(Verdict.UNCHANGED);
  }

  private static Table withWord(Loans loans, int rows) {
    loans.change(rows, (each, row) -> each.amount[row] = Double.NaN);
    Map<Integer, String> words =
        IntStream.range(0, rows).boxed().collect(Collectors.toMap(row -> row, _ -> "<500"));
    return Loans.with(loans.table(), NumberColumn.of("amount", loans.amount).withWords(words));
  }

  @Test
  void aWordThatTheReferenceOftenHasIsNoStray() {
    Table reference = withWord(new Loans(1, 2000), 80);
    assertThat(Comparison.standard().compare(reference, withWord(loans(), 70)).findings())
        .isEmpty();
    assertThat(Comparison.standard().compare(reference, withWord(loans(), 400)).findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.MISSING);
  }

  @Test
  void rowsThatAreJunkThroughoutAreOneSet() {
    double[][] current = normal(2, 2000, 30);
    Arrays.stream(current, 0, 100).forEach(row -> Arrays.setAll(row, axis -> 6 * row[axis]));
    DriftReport report = compare(normal(1, 2000, 30), current);
    assertListsNearly(report, 100);
    assertThat(report.findings()).hasSize(1);
  }

  @Test
  void eachTableHasItsOwnJunkBesideAShift() {
    double[][] reference = normal(1, 1000, 6);
    double[][] current = normal(2, 800, 6);
    Arrays.stream(current).forEach(row -> row[4] += 0.5);
    Arrays.stream(current, 0, 40).forEach(row -> row[1] += 50);
    reference[9][0] = -1e300;
    DriftReport report = compare(reference, current);
    assertThat(report.reference().rows()).containsExactly(9);
    assertThat(report.current().rows()).isEqualTo(upTo(40));
    assertThat(report.movedColumns()).extracting(ColumnChange::column).containsExactly(4);
    assertThat(report.current().reach(3)).isBetween(40.0, 55.0);
  }

  @Test
  void aFewFarRowsAmongManyAreListedButNotThoseThatBothTablesHave() {
    double[][] reference = normal(1, 60_000, 8);
    double[][] current = normal(2, 60_000, 8);
    int[] planted = IntStream.range(0, 6).map(i -> 77 + 9000 * i).toArray();
    Arrays.stream(planted).forEach(row -> current[row][1 + row % 7] = 14);
    Stream.of(reference, current)
        .forEach(rows -> Arrays.stream(rows, 0, 2).forEach(row -> row[0] -= 500));
    DriftReport report = compare(reference, current);
    assertThat(report.current().rows()).isEqualTo(planted);
    assertThat(report.reference().rows()).isEmpty();
  }

  @Test
  void rowsThatAreFarOnlyInSumAreListedAmongMany() {
    double[][] current = normal(2, 40_000, 20);
    Random random = new Random(3);
    Arrays.stream(current, 0, 25)
        .forEach(
            row -> Arrays.setAll(row, axis -> (random.nextBoolean() ? 3 : -3) + row[axis] / 9));
    assertThat(compare(normal(1, 40_000, 20), current).current().rows()).isEqualTo(upTo(25));
  }

  @Test
  void aPlaceholderThatBecameCommonIsJunkButAChangeOfWeightsIsNot() {
    double[][] reference = normal(1, 1000, 3);
    double[][] current = normal(2, 1000, 3);
    Arrays.stream(reference, 0, 10).forEach(row -> row[2] = -9999);
    Arrays.stream(current, 0, 80).forEach(row -> row[2] = -9999);
    assertListsNearly(compare(reference, current), 80);

    double[][] even = normal(3, 1000, 3);
    double[][] uneven = normal(4, 1000, 3);
    Arrays.stream(even, 0, 400).forEach(row -> row[0] += 40);
    Arrays.stream(uneven, 0, 600).forEach(row -> row[0] += 40);
    assertThat(compare(even, uneven).findings())
        .singleElement()
        .matches(each -> each.kind() == Finding.Kind.VALUES);
  }

  @Test
  void theTailOfAChangeIsNotJunk() {
    for (DoubleUnaryOperator change :
        List.<DoubleUnaryOperator>of(
            value -> value + 4,
            value -> value + 1,
            value -> 3 * value,
            value -> value / 2,
            Math::rint)) {
      double[][] moved = normal(3, 2000, 5);
      Arrays.stream(moved).forEach(row -> row[0] = change.applyAsDouble(row[0]));
      DriftReport report = compare(normal(1, 2000, 5), moved);
      assertThat(report.eps()).as("%s", report).isZero();
      assertThat(report.movedColumns()).extracting(ColumnChange::column).containsExactly(0);
    }
  }

  @Test
  void noiseAmongStructuredVectorsIsListed() {
    double[][] patterns = normal(9, 6, 200);
    Table[] tables = new Table[2];
    for (int side = 0; side < 2; side++) {
      double[][] mixes = normal(side, 1000, 6);
      double[][] rows = Clouds.map(normal(5 + side, 1000, 200), value -> value / 4);
      for (int row = 0; row < rows.length; row++) {
        boolean isNoise = side == 1 && row < 20;
        for (int axis = 0; axis < 200; axis++) {
          for (int pattern = 0; pattern < 6; pattern++) {
            rows[row][axis] +=
                isNoise ? rows[row][axis] / 8 : mixes[row][pattern] * patterns[pattern][axis];
          }
        }
      }
      tables[side] = Table.of(VectorColumn.of("image", rows));
    }
    assertListsNearly(Comparison.standard().compare(tables[0], tables[1]), 20);
  }
}
