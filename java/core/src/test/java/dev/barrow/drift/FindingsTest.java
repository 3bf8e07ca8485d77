package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static final Table REFERENCE = new Loans(1, 2000).table();

  private static Loans loans() {
    return new Loans(2, 2000);
  }

  private static Finding only(DriftReport report, Finding.Kind kind, String... columns) {
    assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.CHANGED);
    assertThat(report.findings()).hasSize(1);
    Finding finding = report.findings().get(0);
    assertThat(finding.kind()).isEqualTo(kind);
    assertThat(finding.columns()).containsExactlyInAnyOrder(columns);
    return finding;
  }

  private static double cohensH(double before, double after) {
    return 2 * Math.abs(Math.asin(Math.sqrt(after)) - Math.asin(Math.sqrt(before)));
  }

  @Test
  void twoDrawsAreUnchanged() {
    DriftReport report = loans().compared();
    assertThat(report.verdict()).isEqualTo(Verdict.UNCHANGED);
    assertThat(report.findings()).isEmpty();
    assertThat(report.passes()).isTrue();
    assertThat(report.size()).isZero();
  }

  @Test
  void aShiftHasItsSizeInStandardDeviationsAtAnyLength() {
    for (int rows : new int[] {1000, 30_000}) {
      DriftReport report =
          new Loans(2, rows).change((loans, row) -> loans.age[row] += 5).compared();
      Finding finding = only(report, Finding.Kind.VALUES, "age");
      assertThat(finding.size().orElseThrow()).isCloseTo(0.5, within(0.02 + 3 / Math.sqrt(rows)));
      assertThat(finding.sentence()).startsWith("age rose");
      assertThat(report.movedColumns()).extracting(ColumnChange::name).containsExactly("age");
    }
  }

  @Test
  void aShiftIsNotBlamedOnTheColumnThatItPredicts() {
    only(
        loans().change((loans, row) -> loans.amount[row] *= 1.2).compared(),
        Finding.Kind.VALUES,
        "amount");
  }

  @Test
  void aWiderSpreadIsCalledThat() {
    DriftReport report =
        loans().change((loans, row) -> loans.age[row] = 2 * loans.age[row] - 45).compared();
    assertThat(only(report, Finding.Kind.VALUES, "age").what()).isEqualTo("wider spread");
  }

  @Test
  void sharesAreSizedByCohensH() {
    Finding missing =
        only(
            loans().change(1900, (loans, row) -> loans.income[row] = Double.NaN).compared(),
            Finding.Kind.MISSING,
            "income");
    assertThat(missing.size().orElseThrow()).isCloseTo(cohensH(0, 0.95), within(0.01));
    assertThat(missing.sentence())
        .isEqualTo("The share of missing values in income went from 0% to 95%.");
    Finding flipped =
        only(
            loans().change((loans, row) -> loans.insured[row] ^= true).compared(),
            Finding.Kind.CATEGORIES,
            "insured");
    assertThat(flipped.size().orElseThrow()).isCloseTo(cohensH(0.25, 0.75), within(0.08));
    assertThat(flipped.category(0)).contains("true");
  }

  @Test
  void aCategoryThatVanishesIsAChangeAndNotJunk() {
    DriftReport report =
        loans()
            .change((loans, row) -> loans.grade[row] = loans.grade[row].replace('D', 'A'))
            .compared();
    assertThat(only(report, Finding.Kind.CATEGORIES, "grade").category(0)).contains("D");
  }

  @Test
  void aBrokenLinkHasItsChangeOfRankCorrelation() {
    double[] others = new Loans(3, 2000).amount;
    DriftReport report = loans().change((loans, row) -> loans.amount[row] = others[row]).compared();
    double spearman = 6 / Math.PI * Math.asin(0.5 / Math.hypot(0.5, 0.15) / 2);
    assertThat(only(report, Finding.Kind.LINK, "amount", "income").size().orElseThrow())
        .isCloseTo(spearman, within(0.06));
    assertThat(report.movedColumns()).isEmpty();
  }

  @Test
  void aLinkWithACategoryIsFound() {
    DriftReport report =
        loans()
            .change((loans, row) ->
                loans.insured[row] = loans.age[row] > 40 && loans.random.nextInt(5) < 2)
            .compared();
    assertThat(report.findings().get(0).kind()).isEqualTo(Finding.Kind.LINK);
    assertThat(report.findings().get(0).columns()).containsExactlyInAnyOrder("age", "insured");
  }

  @Test
  void severalIncidentsEachGetTheirFinding() {
    DriftReport report =
        loans()
            .change((loans, row) -> loans.age[row] += 10)
            .change(600, (loans, row) -> loans.grade[row] = null)
            .change(60, (loans, row) -> loans.income[row] = -9999)
            .compared();
    assertThat(report.findings())
        .extracting(finding -> finding.kind() + " " + finding.columns())
        .containsExactly("MISSING [grade]", "VALUES [age]", "JUNK [income]");
  }

  @Test
  void aChangedSchemaIsAChangeButANewColumnIsARemark() {
    Comparison comparison = Comparison.standard();
    Table current = loans().table();
    only(comparison.compare(REFERENCE, current.drop("age")), Finding.Kind.GONE, "age");
    only(
        comparison.compare(REFERENCE, Loans.with(current, current.column("grade").named("age"))),
        Finding.Kind.KIND,
        "age");
    DriftReport wider = comparison.compare(REFERENCE.drop("age"), current);
    assertThat(wider.verdict()).isEqualTo(Verdict.UNCHANGED);
    assertThat(wider.remarks()).anyMatch(remark -> remark.contains("age"));
    assertThat(comparison.excluding("age").compare(REFERENCE, current.drop("age")).findings())
        .isEmpty();
    assertThat(comparison.withColumns("income").compare(REFERENCE, current.drop("age")).columns())
        .hasSize(1);
  }

  @Test
  void aTableLoadedTwiceHasDuplicatesAndNothingElse() {
    Table twice = loans().table().rows(IntStream.range(0, 4000).map(row -> row / 2).toArray());
    Finding finding =
        only(Comparison.standard().compare(REFERENCE, twice), Finding.Kind.DUPLICATES);
    assertThat(finding.size().orElseThrow()).isCloseTo(cohensH(0, 0.5), within(0.01));
  }

  @Test
  void rowsWithoutAnyValueCountAsMissing() {
    Random random = new Random(1);
    double[] whole = random.doubles(1000).toArray();
    double[] half = random.doubles(1000).toArray();
    Arrays.fill(half, 500, 1000, Double.NaN);
    DriftReport report =
        Comparison.standard()
            .compare(Table.of(NumberColumn.of("x", whole)), Table.of(NumberColumn.of("x", half)));
    assertThat(report.movedColumns()).hasSize(1);
    assertThat(report.findings().getFirst().kind()).isEqualTo(Finding.Kind.MISSING);
  }

  @Test
  void aLongerTableOfFewValuesHasNoMoreDuplicates() {
    DriftReport report =
        Comparison.standard()
            .withColumns("age", "grade", "insured")
            .compare(new Loans(1, 300).table(), new Loans(2, 9000).table());
    assertThat(report.findings()).isEmpty();
  }

  @Test
  void aNegligibleShiftIsSmallUnlessTheToleranceIsZero() {
    Table reference = new Loans(1, 60_000).table().select("age");
    Table current =
        new Loans(2, 60_000)
            .change((loans, row) -> loans.age[row] += row % 2)
            .table()
            .select("age");
    DriftReport report = Comparison.standard().compare(reference, current);
    assertThat(report.isSignificant()).isTrue();
    assertThat(report.verdict()).isEqualTo(Verdict.UNCHANGED);
    assertThat(report.findings()).singleElement().matches(Finding::isSmall);
    assertThat(Comparison.standard().withTolerance(0).compare(reference, current).isDrift())
        .isTrue();
  }

  @Test
  void roundingToFloatsIsNoChange() {
    for (double offset : new double[] {0, 1e4}) {
      double[][] values = new double[2][];
      Arrays.setAll(
          values,
          side -> new Random(side).ints(3000, 0, 4).mapToDouble(k -> offset + k / 3.0).toArray());
      float[] floats = new float[3000];
      IntStream.range(0, 3000).forEach(row -> floats[row] = (float) values[1][row]);
      NumberColumn binary = NumberColumn.of("x", floats);
      for (Column current : List.of(binary, binary.asCategories())) {
        assertThat(
                Comparison.standard()
                    .compare(Table.of(NumberColumn.of("x", values[0])), Table.of(current))
                    .findings())
            .isEmpty();
      }
    }
  }

  @Test
  void tooFewRowsAreUndecided() {
    DriftReport report = new Loans(2, 8).compared();
    assertThat(report.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(report.isDrift() || report.passes()).isFalse();
    assertThat(new Loans(1, 8).compared().verdict()).isEqualTo(Verdict.UNCHANGED);
    assertThat(Comparison.standard().compare(REFERENCE, REFERENCE.rows()).verdict())
        .isEqualTo(Verdict.UNDECIDED);
    assertThat(
            new Loans(2, 15).change((loans, row) -> loans.income[row] *= 1000).compared().verdict())
        .isEqualTo(Verdict.CHANGED);
  }

  @Test
  void identifiersCountOnlyByTheirGapsUnlessTheyAreChosen() {
    Table reference =
        Loans.with(REFERENCE, NumberColumn.of("order_id", IntStream.range(0, 2000).toArray()));
    Table current =
        Loans.with(
            loans().table(), NumberColumn.of("order_id", IntStream.range(9000, 11_000).toArray()));
    Comparison comparison = Comparison.standard();
    assertThat(comparison.compare(reference, current).findings()).isEmpty();
    only(
        comparison.withNumeric("order_id").compare(reference, current),
        Finding.Kind.VALUES,
        "order_id");
    only(
        comparison.withColumns("order_id").compare(reference, current),
        Finding.Kind.VALUES,
        "order_id");
    assertThat(
            comparison
                .withCategorical("arrears")
                .compare(reference, current)
                .columns()
                .get(3)
                .kind())
        .isEqualTo(Kind.CATEGORY);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> comparison.excluding("agee").compare(reference, current))
        .withMessageContaining("'agee'");
  }

  @Test
  void aChangeInOneSegmentIsFoundThere() {
    Table current =
        loans()
            .change((loans, row) -> loans.age[row] += loans.grade[row].equals("D") ? 8 : 0)
            .table();
    SegmentedReport report = Comparison.standard().compareBy(REFERENCE, current, "grade");
    assertThat(report.verdict()).isEqualTo(Verdict.CHANGED);
    assertThat(report.segments().stream().filter(segment -> segment.report().isDrift()))
        .singleElement()
        .satisfies(segment -> {
          assertThat(segment.name()).isEqualTo("D");
          assertThat(current.column("grade").text(segment.currentRow(5))).isEqualTo("D");
          only(segment.report(), Finding.Kind.VALUES, "age");
        });
  }

  @Test
  void weightsDecideTheDistributionThatIsCompared() {
    Loans loans = new Loans(2, 4000);
    double[] weights =
        IntStream.range(0, 4000).mapToDouble(row -> loans.insured[row] ? 3 : 1).toArray();
    Table current = Loans.with(loans.table(), NumberColumn.of("w", weights)).weightedBy("w");
    Finding finding =
        only(Comparison.standard().compare(REFERENCE, current), Finding.Kind.CATEGORIES, "insured");
    assertThat(finding.size().orElseThrow()).isCloseTo(cohensH(0.25, 0.5), within(0.08));
  }

  private static Table vectors(long seed, DoubleUnaryOperator change) {
    return Table.of(
        VectorColumn.of("vec", Clouds.map(Clouds.normal(new Random(seed), 600, 100), change)));
  }

  @Test
  void vectorsShowAShiftThatNoCoordinateDoes() {
    Comparison comparison = Comparison.standard();
    Table reference = vectors(1, value -> value);
    assertThat(comparison.compare(reference, vectors(2, value -> value)).findings()).isEmpty();
    Finding finding =
        only(
            comparison.compare(reference, vectors(2, value -> value + 0.07)),
            Finding.Kind.VALUES,
            "vec");
    assertThat(finding.size().orElseThrow()).isCloseTo(0.7, within(0.2));
    only(
        comparison.compare(reference, vectors(2, value -> 1.05 * value)),
        Finding.Kind.VALUES,
        "vec");
  }
}
