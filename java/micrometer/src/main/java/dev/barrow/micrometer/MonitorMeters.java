package dev.barrow.micrometer;

import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Finding;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.ScoredWindow;
import dev.barrow.drift.Verdict;
import dev.barrow.drift.WindowScore;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the latest window of a monitor as gauges, and counts its windows. The meters are listed
 * in docs/monitoring.md. A gauge is NaN until there is a window. It keeps none of a window's rows,
 * and is safe to share between threads.
 *
 * <pre>{@code
 * MonitorMeters meters = MonitorMeters.register(registry, "loans", monitor);
 * WindowStream stream = monitor.stream(Windowing.ofRows(1000), meters);
 * }</pre>
 */
public final class MonitorMeters implements Consumer<ScoredWindow> {
  private static final String PREFIX = "barrow.monitor.";

  /** The values of one window, which are published together. */
  private record Latest(
      Verdict verdict,
      boolean isDrift,
      double size,
      double threshold,
      double junkShare,
      long rows,
      Map<String, Double> columnSizes,
      Map<String, Double> columnThresholds,
      Set<String> driftedColumns) {}

  private final MeterRegistry registry;
  private final Tags tags;
  private final Counter calmWindows;
  private final Counter driftedWindows;
  private volatile @Nullable Latest latest;

  private MonitorMeters(MeterRegistry registry, String name, Monitor monitor) {
    this.registry = registry;
    tags = Tags.of("monitor", name);
    calmWindows = counter(false);
    driftedWindows = counter(true);
    for (Verdict verdict : Verdict.values()) {
      Tag tag = Tag.of("verdict", verdict.name().toLowerCase(Locale.ROOT));
      gauge(
          "verdict",
          "1 for the latest window's verdict, and else 0",
          each -> each.verdict() == verdict ? 1 : 0,
          tag);
    }
    gauge("drift", "1 if the latest window has drift, and else 0", each -> each.isDrift() ? 1 : 0);
    gauge("size", "The size of the latest window's largest finding, or 0", Latest::size);
    gauge("threshold", "The size from which that is drift", Latest::threshold);
    gauge("junk.share", "The share of the latest window that is junk", Latest::junkShare);
    gauge("rows", "The rows of the latest window", each -> (double) each.rows());
    monitor.columns().stream().distinct().forEach(this::addColumn);
  }

  /**
   * Registers the meters of a monitor and of each of its columns.
   *
   * @param name the value of the tag {@code monitor}
   * @return the listener that sets them
   * @throws IllegalArgumentException if the registry already has a monitor of that name, whose
   *     gauges would go on showing the other's windows
   */
  public static MonitorMeters register(MeterRegistry registry, String name, Monitor monitor) {
    if (registry.find(PREFIX + "drift").tag("monitor", name).gauge() != null) {
      throw new IllegalArgumentException("the registry already has a monitor named '" + name + "'");
    }
    return new MonitorMeters(registry, name, monitor);
  }

  private void addColumn(String column) {
    Tag tag = Tag.of("column", column);
    gauge(
        "column.size",
        "How far a column's values or missing share moved",
        each -> each.columnSizes().getOrDefault(column, Double.NaN),
        tag);
    gauge(
        "column.threshold",
        "The size from which a significant change of its values is drift",
        each -> each.columnThresholds().getOrDefault(column, Double.NaN),
        tag);
    gauge(
        "column.drift",
        "1 if a finding that is drift names the column, and else 0",
        each -> each.driftedColumns().contains(column) ? 1 : 0,
        tag);
  }

  private Counter counter(boolean isDrift) {
    return Counter.builder(PREFIX + "windows")
        .description("The windows that were scored")
        .tags(tags.and("drift", String.valueOf(isDrift)))
        .register(registry);
  }

  private void gauge(
      String name, String description, ToDoubleFunction<Latest> valueOf, Tag... more) {
    Gauge.builder(
            PREFIX + name,
            () -> {
              Latest window = latest;
              return window == null ? Double.NaN : valueOf.applyAsDouble(window);
            })
        .description(description)
        .tags(tags.and(more))
        .register(registry);
  }

  /** Publishes a window of a stream. */
  @Override
  public void accept(ScoredWindow window) {
    publish(window.score(), window.rows());
  }

  /** Publishes a window that was scored as a table. */
  public void publish(WindowScore score) {
    publish(score, score.report().currentTable().size());
  }

  private void publish(WindowScore score, long rows) {
    Map<String, Double> sizes = new HashMap<>();
    Map<String, Double> thresholds = new HashMap<>();
    for (ColumnChange column : score.report().columns()) {
      sizes.merge(column.name(), column.size(), Math::max);
      thresholds.merge(column.name(), column.threshold(), Math::min);
    }
    Set<String> drifted = new HashSet<>();
    for (Finding finding : score.findings()) {
      if (finding.columns().size() == 1) {
        finding
            .size()
            .ifPresent(size -> sizes.merge(finding.columns().getFirst(), size, Math::max));
      }
      if (finding.kind() == Finding.Kind.JUNK ? isTooMuch(finding, score) : !finding.isSmall()) {
        drifted.addAll(finding.columns());
      }
    }
    latest =
        new Latest(
            score.verdict(),
            score.isDrift(),
            score.size(),
            score.threshold(),
            score.junk().share(),
            rows,
            sizes,
            thresholds,
            drifted);
    (score.isDrift() ? driftedWindows : calmWindows).increment();
  }

  private static boolean isTooMuch(Finding junk, WindowScore score) {
    return (junk.currentRows().length > 0 ? score.junk() : score.report().reference()).areTooMany();
  }
}
