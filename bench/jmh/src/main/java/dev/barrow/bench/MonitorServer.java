package dev.barrow.bench;

import dev.barrow.Device;
import dev.barrow.ModuleSupport;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.drift.Windowing;
import dev.barrow.io.TableFiles;
import dev.barrow.table.Table;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs monitors for bench/peers/monitor_speed.py and monitor_study.py in one warm JVM. Requests and
 * answers are lines of tab-separated words.
 */
public final class MonitorServer {
  private static final long WARM_UP_NANOS = 10_000_000_000L;
  private static final int TIMED_ROUNDS = 7;

  private MonitorServer() {}

  public static void main(String[] args) {
    CompareServer.serve(MonitorServer::answer);
  }

  private static String answer(String[] request) {
    Table first = TableFiles.read(Path.of(request[1]));
    Table second = TableFiles.read(Path.of(request[2]));
    return switch (request[0]) {
      case "time" -> time(first, second, Integer.parseInt(request[3]));
      case "drawn" ->
          drawn(first, second, Stream.of(request).skip(3).mapToInt(Integer::parseInt).toArray());
      case "periods" ->
          periods(
              first, second, TableFiles.read(Path.of(request[3])), ChronoUnit.valueOf(request[4]));
      default -> throw new IllegalArgumentException("there is no request " + request[0]);
    };
  }

  private static List<Table> windowsOf(Table table, Windowing windowing) {
    return windowing.cut(table).stream().map(window -> table.rows(window.rows())).toList();
  }

  /** Answers with the best round's seconds a window, and then whether each has drift. */
  private static String time(Table reference, Table later, int rows) {
    Monitor monitor = Monitor.of(reference);
    List<Table> windows = windowsOf(later, Windowing.ofRows(rows));
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      windows.forEach(monitor::score);
    }
    long best = Long.MAX_VALUE;
    for (int round = 0; round < TIMED_ROUNDS; round++) {
      long start = System.nanoTime();
      windows.forEach(monitor::score);
      best = Math.min(best, System.nanoTime() - start);
    }
    return best / 1e9 / windows.size() + "\t" + driftsOf(monitor, windows);
  }

  /** Returns a 1 for each window with drift, and a 0 for each other. */
  private static String driftsOf(Monitor monitor, List<Table> windows) {
    return monitor.scoreAll(windows).stream()
        .map(score -> score.get().isDrift() ? "1" : "0")
        .collect(Collectors.joining());
  }

  /**
   * Takes a table and its rows as they are later, and then the rows of a reference and of a window,
   * and the trials. Each trial draws both anew, with replacement if the table is too short. Answers
   * with each window's drift, as 0 or 1, and its size.
   */
  private static String drawn(Table table, Table later, int[] request) {
    String[] answers = new String[request[2]];
    Device.cpu()
        .forEach(
            answers.length,
            trial -> {
              long seed = ModuleSupport.random(31L * table.size() + request[1], trial).nextLong();
              int[] rows = CompareServer.draw(table.size(), request[0] + request[1], seed);
              WindowScore score =
                  Monitor.of(table.rows(Arrays.copyOf(rows, request[0])))
                      .score(later.rows(Arrays.copyOfRange(rows, request[0], rows.length)));
              answers[trial] = (score.isDrift() ? "1\t" : "0\t") + score.size();
            });
    return String.join("\t", answers);
  }

  /**
   * Answers with the drift of each healthy period, for a plain monitor and for a calibrated one,
   * and then with that of each faulty period for the calibrated one. The column "date" has the
   * times.
   */
  private static String periods(Table reference, Table healthy, Table faulty, ChronoUnit unit) {
    Windowing windowing = Windowing.every(unit).timedBy("date");
    Monitor plain = Monitor.of(reference);
    Monitor calibrated = plain.calibrated(windowing);
    return String.join(
        "\t",
        driftsOf(plain, windowsOf(healthy, windowing)),
        driftsOf(calibrated, windowsOf(healthy, windowing)),
        driftsOf(calibrated, windowsOf(faulty, windowing)));
  }
}
