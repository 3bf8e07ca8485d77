package dev.barrow.spark;

import dev.barrow.drift.DividedTable;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** Rows on the executors, of which a task holds one block at a time. */
final class FrameParts implements DividedTable {
  /** About 50 MB as Spark's rows. */
  private static final long BLOCK_VALUES = 1_000_000;

  private final SparkSession spark;
  private final JavaRDD<Row> rows;
  private final long valuesPerRow;
  private final Layout layout;

  /**
   * How a task reads its partition.
   *
   * @param firstRows the number of each partition's first row, and then that of all rows
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Layout(StructType schema, long[] firstRows, int blockRows)
      implements Serializable {
    Stream<Block> blocksOf(int partition, Iterator<Row> rows) {
      return Stream.iterate(
          next(firstRows[partition], rows),
          block -> !block.rows().isEmpty(),
          block -> next(block.firstRow() + block.rows().size(), rows));
    }

    private Block next(long firstRow, Iterator<Row> rows) {
      List<Row> taken = new ArrayList<>();
      while (taken.size() < blockRows && rows.hasNext()) {
        taken.add(rows.next());
      }
      return new Block(schema, taken, firstRow);
    }
  }

  private record Block(StructType schema, List<Row> rows, long firstRow) {
    <R> R apply(Broadcast<Shared<Task<R>>> task) {
      return task.value()
          .get(JavaBytes::read)
          .apply(new Part(SparkTables.of(schema, rows), firstRow, ExecutorDevice.get()));
    }
  }

  static FrameParts of(Dataset<Row> frame) {
    return new FrameParts(
        frame.sparkSession(), frame.javaRDD(), frame.schema(), SparkTables.valuesPerRow(frame));
  }

  /** Counts the rows. A row may have more cells, after those of the schema. */
  FrameParts(SparkSession spark, JavaRDD<Row> rows, StructType schema, long valuesPerRow) {
    this.spark = spark;
    this.rows = rows;
    this.valuesPerRow = valuesPerRow;
    List<Long> sizes = rows.mapPartitions(own -> List.of(countOf(own)).iterator()).collect();
    long[] firstRows = new long[sizes.size() + 1];
    for (int partition = 0; partition < sizes.size(); partition++) {
      firstRows[partition + 1] = firstRows[partition] + sizes.get(partition);
    }
    long values = Math.min(BLOCK_VALUES, SparkTables.mostValues(spark));
    layout = new Layout(schema, firstRows, (int) Math.max(1, values / valuesPerRow));
  }

  private static long countOf(Iterator<Row> rows) {
    long count = 0;
    for (; rows.hasNext(); rows.next()) {
      count++;
    }
    return count;
  }

  @Override
  public long size() {
    return layout.firstRows()[layout.firstRows().length - 1];
  }

  @Override
  public long valuesPerRow() {
    return valuesPerRow;
  }

  @Override
  public Table rows(long[] numbers) {
    long[] firstRows = layout.firstRows();
    return SparkTables.of(
        layout.schema(),
        rows.mapPartitionsWithIndex(
                (partition, own) -> chosen(own, firstRows[partition], numbers), true)
            .collect());
  }

  private static Iterator<Row> chosen(Iterator<Row> rows, long firstRow, long[] numbers) {
    List<Row> chosen = new ArrayList<>();
    int place = Arrays.binarySearch(numbers, firstRow);
    int next = place >= 0 ? place : -place - 1;
    for (long number = firstRow; next < numbers.length && rows.hasNext(); number++) {
      Row row = rows.next();
      if (number == numbers[next]) {
        chosen.add(row);
        next++;
      }
    }
    return chosen.iterator();
  }

  @Override
  public <R extends Serializable> Optional<R> reduce(Task<R> task, Merger<R> merger) {
    if (size() == 0) {
      return Optional.empty();
    }
    Layout own = layout;
    Broadcast<Shared<Task<R>>> shared = share(task);
    JavaRDD<byte[]> results =
        rows.mapPartitionsWithIndex(
            (partition, given) ->
                own
                    .blocksOf(partition, given)
                    .map(block -> block.apply(shared))
                    .reduce(merger)
                    .map(JavaBytes::of)
                    .stream()
                    .iterator(),
            true);
    byte[] merged =
        run(
            shared,
            () ->
                results.treeReduce((first, second) ->
                    JavaBytes.of(merger.apply(JavaBytes.read(first), JavaBytes.read(second)))));
    return Optional.of(JavaBytes.read(merged));
  }

  @Override
  public long repeatsAmong(Task<long[]> keys) {
    Layout own = layout;
    Broadcast<Shared<Task<long[]>>> shared = share(keys);
    JavaRDD<Long> all =
        rows.mapPartitionsWithIndex(
                (partition, given) ->
                    own.blocksOf(partition, given).map(block -> block.apply(shared)).iterator(),
                true)
            .flatMap(block -> Arrays.stream(block).iterator());
    Dataset<Row> repeats =
        spark
            .createDataset(all.rdd(), Encoders.LONG())
            .groupBy("value")
            .count()
            .select(
                functions.coalesce(
                    functions.sum(functions.col("count").minus(1)), functions.lit(0L)));
    return run(shared, () -> repeats.head().getLong(0));
  }

  /** Returns the rows that have reasons, with those. Nothing is read until the result is. */
  JavaRDD<Row> junk(Task<List<List<String>>> reasons) {
    Layout own = layout;
    Broadcast<Shared<Task<List<List<String>>>>> shared = share(reasons);
    return rows.mapPartitionsWithIndex(
            (partition, given) ->
                own.blocksOf(partition, given)
                    .map(block -> SparkReport.withReasons(block.rows(), block.apply(shared)))
                    .iterator(),
            true)
        .flatMap(List::iterator);
  }

  private <R> Broadcast<Shared<Task<R>>> share(Task<R> task) {
    return Shared.broadcast(spark, JavaBytes.of(task));
  }

  /** Runs a job that needs a broadcast, and gives bad input the error that one machine does. */
  private static <R> R run(Broadcast<?> shared, Supplier<R> job) {
    try {
      return job.get();
    } catch (Exception e) {
      if (e.getCause() instanceof IllegalArgumentException cause) {
        throw new IllegalArgumentException(cause.getMessage(), e);
      }
      throw e;
    } finally {
      shared.unpersist(false);
    }
  }
}
