package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.ColumnScale;
import dev.barrow.Device;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.internal.Seeds;
import dev.barrow.table.BooleanColumn;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static double[][] normal(long seed, int rows, int dimension) {
    return Clouds.normal(Seeds.random(seed, 0), rows, dimension);
  }

  private static DriftReport compare(double[][] reference, double[][] current) {
    return Comparison.standard().compare(Sample.of(reference), Sample.of(current));
  }

  private static long countOf(int trials, IntPredicate happens) {
    return IntStream.range(0, trials).filter(happens).count();
  }

  /** At a true rate of 5%, more than 30 of 400 has a chance of 1%. */
  @Test
  void falseAlarmsStayAtTheLevelWithUnequalSizesAndWeights() {
    int[][] sizes = {{150, 150}, {600, 25}, {12, 12}, {40, 400}};
    IntFunction<DriftReport> trial =
        seed -> {
          Table[] tables = new Table[2];
          for (int side = 0; side < 2; side++) {
            Loans loans = new Loans(100 + 2L * seed + side, sizes[seed % 4][side]);
            double[] weights =
                DoubleStream.generate(loans.random::nextGaussian)
                    .limit(loans.age.length)
                    .map(Math::exp)
                    .toArray();
            tables[side] =
                seed % 8 < 4
                    ? loans.table()
                    : Loans.with(loans.table(), NumberColumn.of("w", weights)).weightedBy("w");
          }
          return Comparison.standard().compare(tables[0], tables[1]);
        };
    List<DriftReport> reports = IntStream.range(0, 400).mapToObj(trial).toList();
    assertThat(reports.stream().filter(DriftReport::isSignificant).count()).isBetween(3L, 30L);
    assertThat(reports.stream().filter(report -> report.eps() > 0).count()).isLessThanOrEqualTo(10);
  }

  /** Permuting such weights as if both tables had them alarms in a sixth of the trials. */
  @Test
  void unevenWeightsInOneTableAloneRaiseNoFalseAlarms() {
    IntPredicate alarms =
        seed -> {
          int rows = seed % 2 == 0 ? 100 : 300;
          double[] weights =
              Arrays.stream(normal(5000 + seed, 1, rows)[0])
                  .map(each -> Math.exp(2 * each))
                  .toArray();
          Sample current = Sample.of(normal(9000 + seed, rows, 2)).withWeights(weights);
          return Comparison.standard()
              .compare(Sample.of(normal(seed, 400 - rows, 2)), current)
              .isSignificant();
        };
    assertThat(countOf(400, alarms)).isLessThanOrEqualTo(30);
  }

  @Test
  void theLevelHoldsOverAllSegments() {
    assertThat(
            countOf(
                100,
                seed ->
                    Comparison.standard()
                        .compareBy(
                            new Loans(100 + 2L * seed, 300).table(),
                            new Loans(101 + 2L * seed, 300).table(),
                            "grade")
                        .isDrift()))
        .isLessThanOrEqualTo(10);
  }

  @Test
  void theDistanceIsTheRescaledRobustOneWhateverTheUnits() {
    double[][] reference = normal(1, 1000, 6);
    double[][] current = normal(2, 800, 6);
    Arrays.stream(current).forEach(row -> row[4] += 0.5);
    Arrays.stream(current, 0, 40).forEach(row -> row[1] += 50);
    DriftReport report = compare(reference, current);
    ColumnScale scale = ColumnScale.of(Sample.of(reference));
    // The comparison keeps a float's digits of each value.
    Clouds.assertClose(
        report.movement().distance(),
        RobustWasserstein.ofOrder(1)
            .trimming(0, 0.05)
            .solve(scale.apply(Sample.of(reference)), scale.apply(Sample.of(current)))
            .rescaledDistance(),
        1e-6);
    assertThat(report.columns().get(4).distance()).isCloseTo(0.5, within(0.12));

    Stream.of(reference, current)
        .flatMap(Arrays::stream)
        .forEach(row -> row[4] = 1e3 + 1e-4 * row[4]);
    DriftReport rescaled = compare(reference, current);
    Clouds.assertClose(rescaled.movement().distance(), report.movement().distance(), 1e-6);
    Clouds.assertClose(rescaled.size(), report.size(), 1e-5);
    assertThat(rescaled.columns().get(4).currentMedian()).isCloseTo(1000.00005, within(2e-5));
  }

  @Test
  void twoCategoriesOrAValueAndItsAbsenceAreOneApart() {
    Table reference =
        Table.of(
            NumberColumn.of("x", -50, 0, 1, 2, 3), CategoryColumn.of("c", "a", "a", "a", "a", "a"));
    Table relabelled = Loans.with(reference, CategoryColumn.of("c", "b", "a", null, "a", "a"));
    Table emptied = Loans.with(reference, NumberColumn.of("x", Double.NaN, 0, 1, 2, 3));
    Comparison comparison = Comparison.standard();
    assertThat(comparison.compare(reference, relabelled).movement().distance())
        .isCloseTo(0.4, within(1e-9));
    assertThat(comparison.compare(reference, emptied).movement().distance())
        .isCloseTo(0.2, within(1e-9));
    assertThat(comparison.compare(emptied, emptied).movement().distance()).isZero();
  }

  @Test
  void constantColumnsAreFineAndTheirChangeIsFound() {
    double[][] constant = new double[50][2];
    DriftReport same = compare(constant, constant);
    assertThat(same.movement().distance()).isZero();
    assertThat(same.test().pValue()).isEqualTo(1);
    double[][] reference = Clouds.map(constant, _ -> 1e6);
    double[][] current = Clouds.map(constant, _ -> 1e6);
    Arrays.stream(current).forEach(row -> row[1]++);
    DriftReport moved = compare(reference, current);
    assertThat(moved.movedColumns()).extracting(ColumnChange::column).containsExactly(1);
    assertThat(moved.isDrift()).isTrue();
  }

  @Test
  void aColumnOfHalfZerosKeepsASensibleScale() {
    double[] values = new Random(1).doubles(1001).toArray();
    Arrays.fill(values, 0, 500, 0);
    assertThat(ColumnScale.of(Sample.of(values)).unit(0)).isCloseTo(0.5, within(0.06));
  }

  @Test
  void theReportIsTheSameOnAnyThreadsAndOutlivesItsDevice() {
    Table reference = new Loans(1, 15_000).table();
    Table current = new Loans(2, 12_000).change((loans, row) -> loans.amount[row] *= 1.1).table();
    DriftReport alone;
    try (Device device = Device.openCpu(1)) {
      alone = Comparison.standard().on(device).compare(reference, current);
    }
    DriftReport shared = Comparison.standard().compare(reference, current);
    assertThat(alone.toString()).isEqualTo(shared.toString());
    assertThat(alone.size()).isEqualTo(shared.size());
    assertThat(alone.movement())
        .isEqualTo(shared.movement())
        .matches(movement -> !movement.isExact());
  }

  @Test
  void anInterruptStopsIt() {
    Table table = new Loans(1, 100).table();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Comparison.standard().compare(table, table))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  private static Table awkward(Random random, int[] types) {
    int size = random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(120);
    double[] odd = {
      0, -0.0, 1, -1, 1e308, -1e308, Double.MIN_VALUE, Double.NaN, Double.POSITIVE_INFINITY
    };
    List<Column> columns = new ArrayList<>();
    for (int type : types) {
      String name = "c" + columns.size();
      double oddShare = new double[] {0, 0.05, 0.6, 1}[random.nextInt(4)];
      int oddKinds = 1 + random.nextInt(odd.length);
      int first = random.nextInt(odd.length);
      double scale = Math.pow(10, 40 * random.nextInt(3) * random.nextGaussian());
      DoubleSupplier cell =
          () ->
              random.nextDouble() < oddShare
                  ? odd[(first + random.nextInt(oddKinds)) % odd.length]
                  : scale * random.nextGaussian();
      NumberColumn numbers =
          NumberColumn.of(name, DoubleStream.generate(cell).limit(size).toArray());
      columns.add(
          switch (random.nextInt(12) == 0 ? random.nextInt(4) : type) {
            case 0 -> numbers.asCategories();
            case 1 ->
                BooleanColumn.of(
                    name,
                    size,
                    row -> numbers.isMissing(row) ? null : (Boolean) (numbers.get(row) > 0));
            case 2 ->
                VectorColumn.wrap(name, DoubleStream.generate(cell).limit(3L * size).toArray(), 3);
            default -> numbers;
          });
    }
    return Table.of(columns);
  }

  @Property(tries = 400, seed = "1")
  void awkwardTablesGetACoherentReport(@ForAll long seed) {
    Random random = Seeds.random(seed, 0);
    int[] types = random.ints(1 + random.nextInt(5), 0, 7).toArray();
    Table reference = awkward(random, types);
    Comparison comparison = Comparison.standard().withReplicates(19);
    DriftReport report = comparison.compare(reference, awkward(random, types));
    assertThat(report.pValue()).isBetween(0.0, 1.0);
    assertThat(report.eps()).isBetween(0.0, 1.0);
    assertThat(report.size()).isFinite();
    assertThat(report.findings()).noneMatch(finding -> finding.sentence().contains("NaN"));
    assertThat(
            report.findings().stream()
                .flatMapToInt(each -> Arrays.stream(each.currentRows()))
                .distinct()
                .sorted()
                .toArray())
        .isEqualTo(report.current().rows());
    if (report.hasWholeRows()) {
      assertThat(report.movement().plainDistance()).isFinite();
      assertThat(report.curve().cost()).isNotEmpty();
    }
    assertThat(comparison.compare(reference, reference).findings()).isEmpty();
  }

  @Property(tries = 100, seed = "1")
  void awkwardSamplesGetAReport(@ForAll long seed) {
    Random random = new Random(seed);
    int dimension = 1 + random.nextInt(4);
    Sample reference = Clouds.awkward(random, 1 + random.nextInt(60), dimension);
    Comparison comparison = Comparison.standard();
    DriftReport report =
        comparison.compare(reference, Clouds.awkward(random, 1 + random.nextInt(60), dimension));
    assertThat(report.pValue()).isBetween(0.0, 1.0);
    assertThat(report.movement().distance()).isFinite();
    assertThat(comparison.compare(reference, reference).movement().distance())
        .isCloseTo(0, within(1e-9));
  }
}
