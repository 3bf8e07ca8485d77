package dev.barrow.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.Device;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.io.TableFiles;
import dev.barrow.table.Table;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs comparisons for bench/peers/compare_study.py in one warm JVM. Requests and answers are lines
 * of tab-separated words.
 */
public final class CompareServer {
  private static final long WARM_UP_NANOS = 3_000_000_000L;
  private static final int TIMED_CALLS = 21;

  private CompareServer() {}

  public static void main(String[] args) {
    serve(CompareServer::answer);
  }

  /** Answers each line of the standard input. */
  static void serve(Function<String[], String> answer) {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> System.out.println(answer.apply(line.split("\t", -1))));
  }

  private static String answer(String[] request) {
    Table first = TableFiles.read(Path.of(request[1]));
    return switch (request[0]) {
      case "compare" -> compare(first, TableFiles.read(Path.of(request[2])));
      case "time" -> time(first, TableFiles.read(Path.of(request[2])));
      case "halves" ->
          halves(first, Stream.of(request).skip(2).mapToInt(Integer::parseInt).toArray());
      default -> throw new IllegalArgumentException("there is no request " + request[0]);
    };
  }

  /** Answers with drift, significance, both tables' junk rows, and the moved columns. */
  private static String compare(Table reference, Table current) {
    DriftReport report = Comparison.standard().compare(reference, current);
    return String.join(
        "\t",
        String.valueOf(report.isDrift()),
        String.valueOf(report.isSignificant()),
        Arrays.toString(report.reference().rows()),
        Arrays.toString(report.current().rows()),
        report.movedColumns().stream().map(ColumnChange::name).collect(Collectors.joining("\t")));
  }

  /** Answers with the median seconds from two tables to the verdict. */
  private static String time(Table reference, Table current) {
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      Comparison.standard().compare(reference, current);
    }
    long[] nanos = new long[TIMED_CALLS];
    for (int call = 0; call < nanos.length; call++) {
      long start = System.nanoTime();
      Comparison.standard().compare(reference, current);
      nanos[call] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return String.valueOf(nanos[nanos.length / 2] / 1e9);
  }

  /**
   * Takes both sizes and the trials. Answers with how many had drift, were significant, and listed
   * a row.
   */
  private static String halves(Table table, int[] request) {
    AtomicIntegerArray counts = new AtomicIntegerArray(3);
    Device.cpu()
        .forEach(
            request[2],
            trial -> {
              long seed =
                  (31L * table.size() + request[0]) * 1_000_003 + request[1] + ((long) trial << 40);
              int[] rows =
                  draw(
                      table.size(), request[0] + request[1], new SplittableRandom(seed).nextLong());
              DriftReport report =
                  Comparison.standard()
                      .compare(
                          table.rows(Arrays.copyOf(rows, request[0])),
                          table.rows(Arrays.copyOfRange(rows, request[0], rows.length)));
              counts.addAndGet(0, report.isDrift() ? 1 : 0);
              counts.addAndGet(1, report.isSignificant() ? 1 : 0);
              counts.addAndGet(2, report.eps() > 0 ? 1 : 0);
            });
    return counts.get(0) + "\t" + counts.get(1) + "\t" + counts.get(2);
  }

  /** A table that is too short is drawn from with replacement. */
  static int[] draw(int size, int count, long seed) {
    Random random = new Random(seed);
    if (count > size) {
      return random.ints(count, 0, size).toArray();
    }
    List<Integer> rows =
        IntStream.range(0, size).boxed().collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(rows, random);
    return rows.stream().limit(count).mapToInt(row -> row).toArray();
  }
}
