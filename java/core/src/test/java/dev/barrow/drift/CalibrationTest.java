package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.barrow.Device;
import dev.barrow.internal.Seeds;
import dev.barrow.table.Table;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  private static final Windowing DAYS = Windowing.every(ChronoUnit.DAYS).timedBy("day");
  private static final int ROWS = 150;

  /**
   * A day's rows. Only {@code load} has an effect of the day, and {@code cost} follows {@code
   * size}.
   */
  record Row(LocalDate day, double load, double size, double cost, String site) {}

  private static List<Row> day(int number, double effect) {
    Random random = Seeds.random(number, 0);
    return IntStream.range(0, ROWS)
        .mapToObj(_ -> random.nextGaussian())
        .map(size ->
            new Row(
                LocalDate.ofEpochDay(number),
                effect + random.nextGaussian(),
                size,
                Math.exp(0.4 * size + 0.2 * random.nextGaussian()),
                random.nextBoolean() ? "north" : "south"))
        .toList();
  }

  /** The effects have the standard deviation 0.4. */
  private static List<List<Row>> days(int count, double autocorrelation, long seed) {
    Random random = Seeds.random(seed, 1);
    List<List<Row>> days = new ArrayList<>();
    for (double effect = random.nextGaussian(); days.size() < count; ) {
      days.add(day((int) (1000 * seed) + days.size(), 0.4 * effect));
      effect =
          autocorrelation * effect
              + Math.sqrt(1 - autocorrelation * autocorrelation) * random.nextGaussian();
    }
    return days;
  }

  private static Table tableOf(List<List<Row>> days) {
    return Table.ofRecords(days.stream().flatMap(List::stream).toList());
  }

  private static final Monitor PLAIN = Monitor.of(tableOf(days(24, 0, 0)));
  private static final Monitor CALIBRATED = PLAIN.calibrated(DAYS);

  private static long alarms(Monitor monitor, List<List<Row>> days) {
    return monitor.scoreAll(days.stream().map(Table::ofRecords).toList()).stream()
        .filter(score -> score.get().isDrift())
        .count();
  }

  private static Table changed(UnaryOperator<Row> change) {
    return Table.ofRecords(day(5001, 0.7).stream().map(change).toList());
  }

  private static double thresholdOf(Monitor monitor, int column) {
    return monitor.score(changed(row -> row)).report().columns().get(column).threshold();
  }

  @Test
  void healthyDaysAlarmWithinTheLevelOnlyOnceCalibrated() {
    List<List<Row>> later = days(100, 0, 1);
    assertThat(alarms(PLAIN, later.subList(0, 40))).isGreaterThan(15);
    assertThat(alarms(CALIBRATED, later)).isLessThanOrEqualTo(5);
    assertThat(List.of(PLAIN.periods(), CALIBRATED.periods())).containsExactly(0, 24);
  }

  @Test
  void theDaysAfterAnAutocorrelatedReferenceAlarmWithinTheLevel() {
    long alarms = 0;
    for (int seed = 2; seed < 8; seed++) {
      List<List<Row>> days = days(30, 0.8, seed);
      alarms +=
          alarms(Monitor.of(tableOf(days.subList(0, 20))).calibrated(DAYS), days.subList(20, 30));
    }
    assertThat(alarms).isLessThanOrEqualTo(3);
  }

  @Test
  void aColumnThatVariesDoesNotHideAChangeInAnother() {
    WindowScore usual = CALIBRATED.score(changed(row -> row));
    assertThat(usual.findings()).isEmpty();
    assertThat(usual.pValue()).isGreaterThan(0.05);

    WindowScore score =
        CALIBRATED.score(
            changed(row ->
                new Row(
                    row.day, row.load, row.size, row.cost, row.size > -1 ? "north" : row.site)));
    assertThat(score.movedColumns()).extracting(ColumnChange::name).containsExactly("site");
    assertThat(score.size()).isGreaterThan(score.threshold());
    assertThat(score.pValue()).isLessThan(0.05);
    assertThat(thresholdOf(CALIBRATED, 1)).isGreaterThan(2 * score.threshold());
  }

  @Test
  void aBrokenLinkAndJunkStillAlarm() {
    Random random = new Random(1);
    WindowScore unlinked =
        CALIBRATED.score(
            changed(row -> new Row(row.day, row.load, random.nextGaussian(), row.cost, row.site)));
    assertThat(unlinked.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.LINK);
    WindowScore junk =
        CALIBRATED.score(
            changed(row ->
                new Row(row.day, row.size > 1.7 ? -9999 : row.load, row.size, row.cost, row.site)));
    assertThat(List.of(junk.verdict(), junk.isDrift())).containsExactly(Verdict.JUNK, true);
  }

  @Test
  void oneBrokenDayOfTheReferenceDoesNotSetTheThreshold() {
    List<List<Row>> days = days(24, 0, 0);
    days.set(7, day(7, 6));
    assertThat(thresholdOf(Monitor.of(tableOf(days)).calibrated(DAYS), 1))
        .isLessThan(1.5 * thresholdOf(CALIBRATED, 1));
  }

  @Test
  void aShorterWindowHasHigherThresholdsAndAnEmptyOneIsUndecided() {
    Table day = changed(row -> row);
    DriftReport shorter = CALIBRATED.score(day.filter(row -> row < 15)).report();
    assertThat(shorter.columns().get(1).threshold())
        .isCloseTo(3.1 * thresholdOf(CALIBRATED, 1), withinPercentage(5));
    assertThat(shorter.remarks()).anyMatch(remark -> remark.contains("about 3 times"));
    assertThat(CALIBRATED.score(day.rows()).verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void theCalibrationIsSavedAndOutlivesOtherChanges() {
    double threshold = thresholdOf(CALIBRATED, 1);
    assertThat(thresholdOf(Monitor.fromBytes(CALIBRATED.toBytes(), Device.cpu()), 1))
        .isEqualTo(threshold);
    assertThat(thresholdOf(CALIBRATED.excluding("day"), 0)).isEqualTo(threshold);
    assertThat(thresholdOf(CALIBRATED.withReference(tableOf(days(24, 0, 9))), 1))
        .isEqualTo(threshold);
  }

  @Test
  void refusesTooFewPeriods() {
    assertThatThrownBy(() -> PLAIN.calibrated(Windowing.every(ChronoUnit.MONTHS).timedBy("day")))
        .hasMessage("calibration needs at least 5 periods, and the reference has 1");
  }
}
