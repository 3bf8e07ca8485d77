package dev.barrow.drift;

import static dev.barrow.drift.Verdict.CHANGED;
import static dev.barrow.drift.Verdict.JUNK;
import static dev.barrow.drift.Verdict.UNCHANGED;
import static dev.barrow.drift.Verdict.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.Clouds;
import dev.barrow.Device;
import dev.barrow.Elbow;
import dev.barrow.Outcome;
import dev.barrow.Sample;
import dev.barrow.Trimming;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorTest {
  @TempDir Path folder;

  private static Sample window(long seed) {
    double[][] rows = Clouds.normal(new Random(seed), 100, 2);
    rows[0][0] = 1e6;
    return Sample.of(rows);
  }

  @Test
  void manyThreadsGetTheSameScoresWithEachWindowsElbow() {
    Monitor monitor = Monitor.of(Clouds.sample(0, 200, 2));
    List<WindowScore> inTurn =
        IntStream.range(0, 16).mapToObj(seed -> monitor.score(window(seed))).toList();
    assertThat(IntStream.range(0, 16).parallel().mapToObj(seed -> monitor.score(window(seed))))
        .isEqualTo(inTurn);
    assertThat(inTurn)
        .allSatisfy(score -> {
          assertThat(score.elbow()).isEqualTo(new Elbow(0.01, 0, 0.01));
          assertThat(score.distance()).isLessThan(1);
        });
  }

  @Test
  void aReloadedMonitorScoresExactlyAsBefore() throws IOException {
    Sample reference = Clouds.sample(0, 200, 2).withWeights(new Random(1).doubles(200).toArray());
    for (int projections : new int[] {0, 40}) {
      Monitor monitor =
          Monitor.of(reference, new ScoreSettings(1.5, Trimming.symmetric(0.1), projections, 9));
      monitor.save(folder.resolve("reference"));
      Monitor loaded = Monitor.load(folder.resolve("reference"));
      assertThat(loaded.settings()).isEqualTo(monitor.settings());
      assertThat(loaded.score(window(1))).isEqualTo(monitor.score(window(1)));
    }
    assertThat(folder.toFile().list()).containsExactly("reference");
  }

  private static void assertAgree(DriftReport scored, DriftReport compared) {
    assertThat(scored.verdict()).isEqualTo(compared.verdict());
    assertThat(scored.isDrift()).isEqualTo(compared.isDrift());
    assertThat(scored.size()).isEqualTo(compared.size());
    assertThat(scored.pValue()).isEqualTo(compared.pValue());
    assertThat(scored.findings()).hasToString(compared.findings().toString());
    assertThat(scored.current().rows()).isEqualTo(compared.current().rows());
    assertThat(scored.reference().rows()).isEqualTo(compared.reference().rows());
  }

  /** They take turns in which columns they share, so nothing that a monitor keeps may leak. */
  private static List<Table> variedWindows() {
    Table healthy = new Loans(2, 300).table();
    return List.of(
        healthy,
        new Loans(3, 400).change(12, (loans, row) -> loans.income[row] = -9999).table(),
        healthy.drop("grade"),
        new Loans(4, 200).change((loans, row) -> loans.age[row] += 8).table(),
        healthy.select("insured", "grade", "arrears", "age", "amount", "income"),
        Loans.with(healthy, healthy.column("insured").asCategories()),
        new Loans(5, 300).change(3, (loans, row) -> loans.age[row] = 1 / 0.0).table(),
        healthy.withWeights(NumberColumn.of("w", new Random(1).doubles(300).toArray())),
        healthy.rows(1, 2, 3),
        healthy.rows());
  }

  @Test
  void everyWindowGetsWhatAComparisonGives() {
    Table reference = new Loans(1, 1500).table();
    Comparison options = Comparison.standard().withTolerance(0.2).withCategorical("arrears");
    List<Table> windows = variedWindows();
    List<Outcome<WindowScore>> scores = Monitor.of(reference, options).scoreAll(windows);
    for (int i = 0; i < windows.size(); i++) {
      assertAgree(scores.get(i).get().report(), options.compare(reference, windows.get(i)));
    }
    assertThat(scores.stream().map(score -> score.get().verdict()))
        .containsExactly(
            UNCHANGED, JUNK, CHANGED, CHANGED, UNCHANGED, UNCHANGED, JUNK, UNCHANGED, UNDECIDED,
            UNDECIDED);
    assertThat(scores.get(1).get().junk().rows()).isEqualTo(IntStream.range(0, 12).toArray());
    assertThat(scores.get(3).get().movedColumns())
        .extracting(ColumnChange::name)
        .containsExactly("age");
    assertThat(scores.get(3).get().threshold()).isEqualTo(0.2);
  }

  @Test
  void theDistanceAndTheElbowOfATableAreAComparisons() {
    Table reference = new Loans(1, 200).table();
    Table window = new Loans(2, 150).change(9, (loans, row) -> loans.income[row] = 1e9).table();
    DriftReport compared = Comparison.standard().compare(reference, window);
    WindowScore score = Monitor.of(reference).score(window);
    assertThat(score.distance()).isEqualTo(compared.movement().distance());
    assertThat(score.elbow()).isEqualTo(compared.curve().elbow());
  }

  /** The reference has every row twice, so a pair in a short window is nothing new. */
  @Test
  void aPairOfEqualRowsIsNoJunkWhereSuchPairsAreCommon() {
    Monitor monitor =
        Monitor.of(
            new Loans(1, 2500)
                .table()
                .rows(IntStream.range(0, 5000).map(row -> row / 2).toArray()));
    Table fresh = new Loans(2, 40).table();
    assertThat(
            monitor
                .score(fresh.rows(IntStream.range(0, 41).map(row -> row % 40).toArray()))
                .junk()
                .count())
        .isZero();
    Table imputed = new Loans(2, 50).change(5, (loans, row) -> loans.age[row] = 45.25).table();
    assertThat(monitor.score(imputed).junk().rows()).containsExactly(0, 1, 2, 3, 4);
  }

  @Test
  void oneMoreReferenceRowKeepsTheScale() {
    Sample longer = Clouds.sample(0, 5001, 8);
    Sample window = Clouds.sample(1, 40, 8);
    Sample shorter = longer.select(IntStream.range(0, 5000).toArray());
    Clouds.assertClose(
        Monitor.of(longer).score(window).distance(),
        Monitor.of(shorter).score(window).distance(),
        0.01);
  }

  @Test
  void theDistanceOutlivesItsDevice() {
    Monitor monitor = Monitor.of(Clouds.sample(0, 200, 2));
    WindowScore score;
    try (Device device = Device.openCpu(1)) {
      score = monitor.on(device).score(window(1));
    }
    assertThat(score).isEqualTo(monitor.score(window(1)));
  }

  @Test
  void aSampleMayBeWiderThanATable() {
    Monitor monitor = Monitor.of(Clouds.sample(0, 12, 4097));
    assertThat(monitor.dimension()).isEqualTo(4097);
    assertThat(monitor.score(Clouds.sample(1, 12, 4097)).distance()).isBetween(50.0, 200.0);
  }

  @Test
  void oneBadWindowDoesNotStopTheOthers() {
    Table reference = new Loans(1, 100).table();
    List<Outcome<WindowScore>> scores =
        Monitor.of(reference).scoreAll(List.of(reference.drop("age").withoutNames(), reference));
    assertThat(scores.get(0).failure().orElseThrow()).hasMessageContaining("match by position");
    assertThat(scores.get(1).get().passes()).isTrue();
  }

  @Test
  void refusesABadReferenceAtOnce() {
    Table loans = new Loans(1, 100).table();
    assertThatThrownBy(() -> Monitor.of(loans.rows())).hasMessage("the reference has no rows");
    assertThatThrownBy(() -> Monitor.of(loans, Comparison.standard().excluding("wage")))
        .hasMessageContaining("no column 'wage'");
    assertThatThrownBy(() -> Monitor.of(loans).withReference(loans.drop("age")))
        .hasMessageContaining("the new reference has the columns");
  }
}
