package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.internal.Seeds;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class WindowStreamTest {
  private static final Instant START = Instant.parse("2024-03-04T10:00:00Z");

  record Reading(long serial, double value, @Nullable String site, Instant time) {}

  private static Reading reading(long serial, long second) {
    Random random = Seeds.random(serial, 0);
    return new Reading(
        serial,
        random.nextGaussian(),
        random.nextBoolean() ? "north" : "south",
        START.plusSeconds(second));
  }

  private final Monitor monitor =
      Monitor.of(
          Table.ofRecords(
              LongStream.range(-300, 0).mapToObj(serial -> reading(serial, serial)).toList()));

  private final List<ScoredWindow> windows = new CopyOnWriteArrayList<>();
  private final AtomicReference<Instant> now = new AtomicReference<>(START);

  private static double[] serialsOf(ScoredWindow window) {
    return window.score().report().currentTable().column("serial").asNumbers().toArray();
  }

  private List<String> summaries() {
    return windows.stream().map(window -> window.name() + ": " + window.rows()).toList();
  }

  @Test
  void everyRowOfManyThreadsIsInOneWindow() {
    // So low a limit makes the threads wait for the scores.
    try (WindowStream stream =
            monitor.stream(Windowing.ofRows(100).keepingAtMost(100), windows::add);
        ExecutorService threads = Executors.newFixedThreadPool(8)) {
      LongStream.range(0, 2050)
          .forEach(serial -> threads.execute(() -> stream.add(reading(serial, 0))));
    }
    assertThat(summaries())
        .hasSize(21)
        .startsWith("rows 1-100: 100")
        .endsWith("rows 2001-2050: 50");
    assertThat(
            windows.stream()
                .map(WindowStreamTest::serialsOf)
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .toArray())
        .isEqualTo(LongStream.range(0, 2050).asDoubleStream().toArray());
  }

  @Test
  void aStreamGivesTheWindowsAndScoresOfTheCutTable() {
    List<Reading> rows =
        LongStream.range(0, 230)
            .mapToObj(serial -> reading(serial, serial + (serial > 150 ? 400 : 0)))
            .toList();
    Table table = Table.ofRecords(rows);
    Windowing minutes = Windowing.every(Duration.ofMinutes(1)).timedBy("time");
    for (Windowing windowing :
        List.of(
            Windowing.ofRows(90).slidingBy(30),
            Windowing.ofRows(500).slidingBy(100),
            minutes,
            minutes.slidingBy(Duration.ofSeconds(20)))) {
      windows.clear();
      try (WindowStream stream = monitor.stream(windowing, windows::add)) {
        rows.forEach(stream::add);
      }
      List<Windowing.Window> cut = windowing.cut(table);
      assertThat(summaries())
          .isEqualTo(cut.stream().map(each -> each.name() + ": " + each.rows().length).toList());
      assertThat(windows.stream().map(window -> window.score().pValue()))
          .isEqualTo(
              cut.stream().map(each -> monitor.score(table.rows(each.rows())).pValue()).toList());
    }
  }

  @Test
  void theClockEndsAWindowWithoutARowAndReportsSilence() throws InterruptedException {
    BlockingQueue<ScoredWindow> ended = new LinkedBlockingQueue<>();
    try (WindowStream stream =
        monitor.stream(Windowing.every(ChronoUnit.HOURS).withClock(now::get), ended::add)) {
      LongStream.range(0, 40).forEach(serial -> stream.add(reading(serial, 0)));
      now.set(START.plus(Duration.ofDays(400)));
      windows.addAll(List.of(ended.take(), ended.take()));
    }
    assertThat(ended).isEmpty();
    assertThat(summaries()).containsExactly("2024-03-04T10:00Z: 40", "2025-04-08T09:00Z: 0");
    assertThat(windows.getLast().score().verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void aBusyWindowKeepsAUniformSample() {
    Windowing windowing =
        Windowing.every(Duration.ofSeconds(2))
            .slidingBy(Duration.ofSeconds(1))
            .timedBy("time")
            .keepingAtMost(2000);
    try (WindowStream stream = monitor.stream(windowing, windows::add)) {
      LongStream.range(0, 50_000)
          .forEach(serial -> stream.add(reading(serial, serial < 10_000 ? 0 : 1)));
    }
    assertThat(summaries()).containsExactly("2024-03-04T10:00Z: 50000");
    double[] serials = serialsOf(windows.getFirst());
    assertThat(serials).hasSize(1250);
    // The standard error is about 400.
    assertThat(StatUtils.mean(serials)).isCloseTo(25_000, within(1200.0));
  }

  @Test
  void mapsMatchByNameAndABadRowIsRefusedAlone() {
    try (WindowStream stream =
        monitor.stream(
            Windowing.every(ChronoUnit.DAYS).timedBy("time").withClock(now::get), windows::add)) {
      for (int row = 0; row < 60; row++) {
        stream.add(
            Map.of(
                "Value",
                row == 7 ? "oops" : reading(row, 0).value(),
                "time",
                "2024-03-04 10:00",
                "extra",
                row,
                "serial",
                row));
      }
      assertThatThrownBy(() -> stream.add(Map.of("value", 1)))
          .hasMessageContaining("'time': '' is not a time");
      assertThatThrownBy(() -> stream.add(reading(0, 1_000_000)))
          .hasMessageContaining("ahead of the clock");
      assertThatThrownBy(() -> stream.add(Map.of("other", 1)))
          .hasMessageContaining("none of the columns");
      stream.add(reading(60, -100_000));
    }
    assertThat(summaries()).containsExactly("2024-03-04: 61");
    assertThat(windows.getFirst().score().junk().rows()).containsExactly(7);
    assertThat(windows.getFirst().score().movedColumns())
        .extracting(ColumnChange::name)
        .containsExactly("site");
  }

  @Test
  void aVectorIsCopiedAndItsLengthAndWeightAreChecked() {
    Table reference =
        Table.of(
                VectorColumn.of("v", Clouds.normal(new Random(1), 30, 2)),
                NumberColumn.of("w", new Random(2).doubles(30).toArray()))
            .weightedBy("w");
    try (WindowStream stream = Monitor.of(reference).stream(Windowing.ofRows(2), windows::add)) {
      float[] reused = {1, 2};
      stream.add(Map.of("v", reused));
      reused[0] = 3;
      assertThatThrownBy(() -> stream.add(Map.of("v", new double[3])))
          .hasMessageContaining("vectors of 2 numbers");
      assertThatThrownBy(() -> stream.add(Map.of("v", reused, "w", -1)))
          .hasMessageContaining("the weight '-1'");
      stream.add(Map.of("v", reused, "w", 5));
    }
    Table rows = windows.getFirst().score().report().currentTable();
    assertThat(List.of(rows.column("v").text(0), rows.column("v").text(1)))
        .containsExactly("[1, 2]", "[3, 2]");
    assertThat(rows.weights().orElseThrow().toArray()).containsExactly(1, 5);
  }

  @Test
  void aListenerThatFailsDoesNotStopTheStream() {
    List<Throwable> failures = new CopyOnWriteArrayList<>();
    WindowStream stream =
        monitor.stream(
            Windowing.ofRows(1),
            window -> {
              Thread.currentThread()
                  .setUncaughtExceptionHandler((_, failure) -> failures.add(failure));
              Thread.currentThread().interrupt();
              throw new IllegalStateException(window.name());
            });
    stream.add(reading(0, 0));
    stream.add(reading(1, 0));
    stream.close();
    assertThat(failures).extracting(Throwable::getMessage).containsExactly("rows 1-1", "rows 2-2");
    assertThatThrownBy(() -> stream.add(reading(2, 0))).hasMessage("the stream is closed");
  }
}
