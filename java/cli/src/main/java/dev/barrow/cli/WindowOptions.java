package dev.barrow.cli;

import dev.barrow.ModuleSupport;
import dev.barrow.drift.Windowing;
import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.table.Table;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that cut a file into windows. */
final class WindowOptions {
  private enum Period {
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS);

    private final ChronoUnit unit;

    Period(ChronoUnit unit) {
      this.unit = unit;
    }
  }

  @Option(
      names = "--time",
      paramLabel = "COLUMN",
      description =
          "The column with each row's time. If the reference spans five or more windows, the"
              + " thresholds are calibrated on them.")
  private @Nullable String time;

  @Option(
      names = "--every",
      paramLabel = "PERIOD",
      description = "With --time, make a window of each hour, day, week or month, in UTC.")
  private @Nullable Period period;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description = "Make a window of each group of rows that share a value in this column.")
  private @Nullable String by;

  @Option(
      names = "--window",
      paramLabel = "ROWS",
      description = "Make windows of this many rows, in the order of the file or of --time.")
  private @Nullable Integer rows;

  void check() {
    if (Stream.of(period, by, rows).filter(Objects::nonNull).count() > 1) {
      throw new IllegalArgumentException("give only one of --every, --by and --window");
    }
    if (time == null ? period != null : period == null && rows == null) {
      throw new IllegalArgumentException(
          "--every needs --time, and --time needs --every or --window");
    }
    if (rows != null) {
      ModuleSupport.requireCount(rows, Integer.MAX_VALUE, "--window");
    }
  }

  boolean cutsFiles() {
    return period != null || by != null || rows != null;
  }

  Optional<String> time() {
    return Optional.ofNullable(time);
  }

  Optional<String> by() {
    return Optional.ofNullable(by);
  }

  /** The time is read even if it is not to be compared. */
  TableReader applyTo(TableReader reader, List<String> chosen, List<String> excluded) {
    Predicate<String> isOther = name -> !name.equalsIgnoreCase(time);
    Stream<String> unchosen =
        time().stream().filter(_ -> !chosen.isEmpty() && chosen.stream().allMatch(isOther));
    return (by == null ? reader : reader.withGroups(by))
        .withColumns(Stream.concat(chosen.stream(), unchosen).toArray(String[]::new))
        .withoutColumns(excluded.stream().filter(isOther).toArray(String[]::new));
  }

  /** Throws unless a table's file has the column that makes the windows. */
  void requireIn(Table file) {
    KindOptions.requireIn(file, time().stream().toList(), "--time");
    KindOptions.requireIn(file, by().stream().toList(), "--by");
  }

  /** Returns how to cut a table by its time, unless it lacks that column. */
  Optional<Windowing> periodsOf(Table table) {
    return Arrays.stream(KindOptions.inTable(table, time().stream().toList()))
        .findFirst()
        .map(name -> windowing().timedBy(name));
  }

  private Windowing windowing() {
    return period == null
        ? Windowing.ofRows(Objects.requireNonNull(rows))
        : Windowing.every(period.unit);
  }

  /** Returns the rows of each window of a file by the window's name, in order. */
  Map<String, int[]> cut(Table file) {
    requireIn(file);
    if (by != null) {
      return (file.groups().isPresent() ? file.groups().get() : file.column(by)).rowsByText();
    }
    Map<String, int[]> windows = new LinkedHashMap<>();
    Windowing windowing =
        time == null
            ? windowing()
            : periodsOf(file)
                .orElseThrow(() ->
                    new InputException(
                        file.source().orElse("the reference"),
                        "another option leaves out the column for --time"));
    windowing.cut(file).forEach(window -> windows.put(window.name(), window.rows()));
    return windows;
  }
}
