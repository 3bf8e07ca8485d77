package dev.barrow.spark;

import dev.barrow.Device;
import dev.barrow.DividedWork;
import dev.barrow.Sample;
import dev.barrow.drift.Monitor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * Runs Barrow on Spark's executors. Each task uses one thread, and a seeded result is that of one
 * machine.
 */
public final class SparkScores {
  /**
   * Says what to compute. It runs on the driver and in each task, so it must be serialisable, and
   * must put its method on the given device.
   *
   * @param <R> the result
   */
  @FunctionalInterface
  public interface Job<R> extends Serializable {
    /** Returns the same work wherever it is called. */
    DividedWork<R> divide(Sample first, Sample second, Device device);
  }

  private static final int TASKS_PER_CORE = 2;

  private SparkScores() {}

  /**
   * Scores each group of a table against a monitor's reference, which is broadcast. The result has
   * a row for each group, with {@code group}, {@code rows}, {@code missingRows}, {@code distance},
   * {@code elbow}, {@code referenceShare}, {@code groupShare} and {@code error}. A group that
   * cannot be scored has only counts and an error. A row with a null or NaN is left out, and
   * counted.
   *
   * @param columns the names of numeric columns, in the order of the reference's
   */
  public static Dataset<Row> scoreGroups(
      Dataset<Row> table, String groupColumn, List<String> columns, Monitor monitor) {
    if (columns.size() != monitor.dimension()) {
      throw new IllegalArgumentException(
          "the reference has "
              + monitor.dimension()
              + " columns, but "
              + columns.size()
              + " are named");
    }
    List<Column> chosen =
        new ArrayList<>(
            List.of(
                columnOf(table, groupColumn).as("group"),
                functions.monotonically_increasing_id().as("place")));
    for (String name : columns) {
      DataType type = table.select(columnOf(table, name)).schema().fields()[0].dataType();
      if (!(type instanceof NumericType)) {
        throw new IllegalArgumentException(
            "column '" + name + "' holds " + type.simpleString() + ", not numbers");
      }
      chosen.add(columnOf(table, name).cast(DataTypes.DoubleType).as("value" + chosen.size()));
    }
    Dataset<Row> rows = table.select(chosen.toArray(Column[]::new));
    StructType schema =
        new StructType()
            .add("group", rows.schema().fields()[0].dataType())
            .add("rows", DataTypes.LongType, false)
            .add("missingRows", DataTypes.LongType, false)
            .add("distance", DataTypes.DoubleType)
            .add("elbow", DataTypes.DoubleType)
            .add("referenceShare", DataTypes.DoubleType)
            .add("groupShare", DataTypes.DoubleType)
            .add("error", DataTypes.StringType);
    JavaSparkContext context = contextOf(table.sparkSession());
    GroupScorer scorer =
        new GroupScorer(context.broadcast(monitor.toBytes()), columns.toArray(String[]::new));
    // Left to itself, Spark would merge small partitions, whose work is not small.
    int tasks = TASKS_PER_CORE * Math.max(2, context.defaultParallelism());
    Column group = rows.col("group");
    // A shuffle loses the order of the rows, which a seeded result depends on.
    return rows.repartition(tasks, group)
        .groupBy(group)
        .as(Encoders.row(new StructType().add(schema.fields()[0])), Encoders.row(rows.schema()))
        .flatMapSortedGroups(new Column[] {rows.col("place")}, scorer, Encoders.row(schema));
  }

  /** A name is never read as an expression, whatever dots or quotes it holds. */
  private static Column columnOf(Dataset<Row> table, String name) {
    return table.col("`" + name.replace("`", "``") + "`");
  }

  /**
   * Broadcasts two samples, and spreads the slices or the replicates of a job over the executors.
   *
   * <pre>{@code
   * SparkScores.spread(spark, x, y, (a, b, device) -> SlicedWasserstein.ofOrder(2).on(device).divide(a, b));
   * }</pre>
   */
  public static <R> R spread(SparkSession spark, Sample first, Sample second, Job<R> job) {
    DividedWork<R> whole = job.divide(first, second, Device.cpu());
    JavaSparkContext context = contextOf(spark);
    long parts = whole.parts();
    int tasks = (int) Math.min(parts, (long) TASKS_PER_CORE * context.defaultParallelism());
    Broadcast<byte[][]> samples =
        context.broadcast(new byte[][] {first.toBytes(), second.toBytes()});
    try {
      return whole.combine(
          context
              .parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
              .map(
                  task -> {
                    try (Device device = Device.openCpu(1)) {
                      byte[][] both = samples.value();
                      return job.divide(
                              Sample.fromBytes(both[0]), Sample.fromBytes(both[1]), device)
                          .compute(
                              (int) (task * parts / tasks), (int) ((task + 1) * parts / tasks));
                    }
                  })
              .collect());
    } finally {
      samples.destroy();
    }
  }

  private static JavaSparkContext contextOf(SparkSession spark) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }
}
