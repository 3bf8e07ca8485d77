package dev.barrow.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MonitorMetersTest {
  private final Random random = new Random(1);
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final Monitor monitor = Monitor.of(table(_ -> 0));
  private final MonitorMeters meters = MonitorMeters.register(registry, "loans", monitor);

  private Table table(IntToDoubleFunction addedToRate) {
    return Table.of(
        NumberColumn.of(
            "rate",
            IntStream.range(0, 400)
                .mapToDouble(row -> random.nextGaussian() + addedToRate.applyAsDouble(row))
                .toArray()),
        NumberColumn.of("term", random.doubles(400).toArray()),
        NumberColumn.of("age", random.doubles(400).toArray()));
  }

  private double gauge(String name, String... tags) {
    return registry
        .get("barrow.monitor." + name)
        .tag("monitor", "loans")
        .tags(tags)
        .gauge()
        .value();
  }

  @Test
  void theGaugesFollowTheLatestWindow() {
    assertThat(gauge("drift")).isNaN();
    WindowScore shifted = monitor.score(table(row -> row < 20 ? -9999 : 1));
    meters.publish(shifted);
    assertThat(
            List.of(
                gauge("drift"),
                gauge("verdict", "verdict", "changed"),
                gauge("column.drift", "column", "rate")))
        .containsOnly(1.0);
    assertThat(List.of(gauge("verdict", "verdict", "junk"), gauge("column.drift", "column", "age")))
        .containsOnly(0.0);
    assertThat(gauge("size"))
        .isEqualTo(shifted.size())
        .isEqualTo(gauge("column.size", "column", "rate"))
        .isCloseTo(1, within(0.2));
    assertThat(List.of(gauge("junk.share"), gauge("threshold"), gauge("rows")))
        .containsExactly(0.05, 0.1, 400.0);

    meters.publish(monitor.score(table(_ -> 0)));
    assertThat(
            List.of(
                gauge("drift"),
                gauge("size"),
                gauge("junk.share"),
                gauge("column.drift", "column", "rate")))
        .containsOnly(0.0);
    assertThat(registry.get("barrow.monitor.windows").counters())
        .hasSize(2)
        .allMatch(counter -> counter.count() == 1);
  }

  @Test
  void gapsCountInAColumnsSizeAndOneThatIsGoneHasNone() {
    meters.publish(monitor.score(table(row -> row % 2 == 0 ? Double.NaN : 0).drop("age")));
    assertThat(gauge("column.size", "column", "rate")).isCloseTo(Math.PI / 2, within(0.01));
    assertThat(gauge("column.size", "column", "age")).isNaN();
    assertThat(gauge("column.drift", "column", "age")).isEqualTo(1);
  }

  @Test
  void eachMonitorNeedsItsOwnName() {
    MonitorMeters.register(registry, "cards", monitor).publish(monitor.score(table(_ -> 3)));
    assertThat(gauge("drift")).isNaN();
    assertThatThrownBy(() -> MonitorMeters.register(registry, "loans", monitor))
        .hasMessageContaining("'loans'");
  }
}
