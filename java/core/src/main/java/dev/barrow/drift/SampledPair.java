package dev.barrow.drift;

import dev.barrow.Device;
import dev.barrow.access.Internals;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.internal.Run;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sample of each of two divided tables, and the options. It is all that a machine needs to read
 * its parts as the others do.
 */
final class SampledPair implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The links take 10,000 rows, and the rest places the edges of the bins and of the junk. */
  private static final int MOST_ROWS = 50_000;

  private static final int FEWEST_ROWS = 1000;
  private static final int MOST_VALUES = 1 << 21;

  private final Table reference;
  private final Table current;
  private final double level;
  private final double tolerance;
  private final double maxUnmatched;
  private final int replicates;
  private final Statistic method;
  private final ColumnChoice choice;
  private final long seed;
  private transient @Nullable AlignedSamples aligned;

  SampledPair(List<DividedTable> tables, ComparisonOptions options) {
    reference = sampleOf(tables.get(0), options.run().fork(-5).random(0));
    current = sampleOf(tables.get(1), options.run().fork(-5).random(1));
    level = options.level();
    tolerance = options.tolerance();
    maxUnmatched = options.maxUnmatched();
    replicates = options.replicates();
    method = options.method();
    choice = options.choice();
    seed = options.run().seed();
  }

  private static Table sampleOf(DividedTable table, RandomGenerator random) {
    long size = table.size();
    int rows = Math.clamp(MOST_VALUES / Math.max(1, table.valuesPerRow()), FEWEST_ROWS, MOST_ROWS);
    // Floyd's method, as in Split.drawn, for more rows than a set of bits can hold.
    TreeSet<Long> drawn = new TreeSet<>();
    for (long last = Math.max(0, size - rows); last < size; last++) {
      if (!drawn.add(random.nextLong(last + 1))) {
        drawn.add(last);
      }
    }
    long[] numbers = drawn.stream().mapToLong(number -> number).toArray();
    Table sample = table.rows(numbers);
    if (sample.size() != numbers.length) {
      throw new IllegalArgumentException("a table gave different rows when it was read again");
    }
    return sample.size() == size || sample.width() == 1 ? sample : withCounters(sample, numbers);
  }

  /** A column that counts the rows has gaps in a sample, and would pass for a measurement. */
  private static Table withCounters(Table sample, long[] numbers) {
    String[] counters =
        sample.columns().stream()
            .filter(column ->
                column instanceof NumberColumn values
                    && IntStream.range(0, numbers.length)
                        .allMatch(
                            row -> values.get(row) - values.get(0) == numbers[row] - numbers[0]))
            .map(Column::name)
            .filter(name -> Collections.frequency(sample.names(), name) == 1)
            .toArray(String[]::new);
    return counters.length == 0 ? sample : sample.indexedBy(counters);
  }

  /** Aligns the samples once in each JVM, on the first device that asks. */
  synchronized AlignedSamples on(Device device) {
    if (aligned == null) {
      Run run = Internals.runOn(device).withSeed(seed);
      aligned =
          new AlignedSamples(
              reference,
              current,
              new ComparisonOptions(
                  level, tolerance, maxUnmatched, replicates, method, choice, 1, run));
    }
    return aligned;
  }
}
