package dev.barrow.spark;

import static dev.barrow.spark.GroupTask.TASKS_PER_CORE;
import static dev.barrow.spark.Groups.columnOf;

import dev.barrow.Device;
import dev.barrow.DividedWork;
import dev.barrow.Sample;
import dev.barrow.drift.Monitor;
import dev.barrow.table.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * Runs monitors and distances on Spark's executors. Each task uses one thread. With the same seed,
 * a result equals that of a single machine.
 */
public final class SparkScores {
  /**
   * Creates the work for {@link #spread}. It runs on the driver and in each task, so it must be
   * serialisable.
   *
   * @param <R> the type of the result
   */
  @FunctionalInterface
  public interface Job<R> extends Serializable {
    /**
     * {@return the work for two samples} It must run on the given device, and be the same in every
     * JVM.
     */
    DividedWork<R> divide(Sample first, Sample second, Device device);
  }

  private SparkScores() {}

  /**
   * Scores each group of a DataFrame with a monitor, whose columns are matched by name. Each
   * executor prepares the monitor once. The call itself counts the groups' rows. A group with more
   * values than {@code spark.barrow.mostValues}, which is 10 million by default, is scored on a
   * random sample of that size.
   *
   * @return a row for each group, with the columns of {@link SparkComparison#compareGroups} and
   *     then {@code sampledRows}. That is the number of rows that were scored, to which {@code
   *     junkRows} and the findings refer.
   * @throws IllegalArgumentException if the monitor compares the grouping column
   */
  public static Dataset<Row> scoreGroups(Dataset<Row> table, String groupColumn, Monitor monitor) {
    if (Names.find(monitor.columns(), groupColumn).isPresent()) {
      throw new IllegalArgumentException(
          "the monitor compares the column of groups, '"
              + Names.printable(groupColumn)
              + "'; drop that from its reference");
    }
    Groups groups = Groups.of(table, groupColumn);
    Broadcast<Shared<Monitor>> shared = Shared.broadcast(table.sparkSession(), monitor.toBytes());
    return groups.sampledFor(
        new GroupComparer(
            groups.columns(), group -> GroupScorer.prepared(shared).score(group).report()));
  }

  /**
   * Like {@link #scoreGroups(Dataset, String, Monitor)}, for a monitor of unnamed numbers, and with
   * the distance. A row with a null or NaN is left out, and counted.
   *
   * @param columns the names of numeric columns, in the order of the reference's
   * @return a row for each group, with {@code group}, {@code rows}, {@code missingRows}, {@code
   *     distance}, {@code elbow}, {@code referenceShare}, {@code groupShare}, {@code error}, {@code
   *     passes}, {@code verdict}, {@code drift}, {@code size}, {@code pValue} and {@code
   *     sampledRows}. A group that cannot be scored has only counts and an error, and does not
   *     pass.
   * @throws IllegalArgumentException unless each of the reference's columns has a numeric one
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
    List<Column> values = new ArrayList<>();
    StructType schema = new StructType();
    for (String name : columns) {
      DataType type = table.select(columnOf(table, name)).schema().fields()[0].dataType();
      if (!(type instanceof NumericType)) {
        throw new IllegalArgumentException(
            "column '" + name + "' holds " + type.simpleString() + ", not numbers");
      }
      values.add(columnOf(table, name).cast(DataTypes.DoubleType));
      schema = schema.add(name, DataTypes.DoubleType);
    }
    // A chain of conditions would overflow the planner's stack in a wide table.
    Column isIncomplete =
        functions.exists(
            functions.array(values.toArray(Column[]::new)),
            value -> value.isNull().or(value.isNaN()));
    return new Groups(table, groupColumn, schema, values, isIncomplete)
        .sampledFor(
            new GroupScorer(Shared.broadcast(table.sparkSession(), monitor.toBytes()), schema));
  }

  /**
   * Runs one large computation on the executors. It broadcasts two samples, and divides the job's
   * projections or replicates among the tasks.
   *
   * <pre>{@code
   * SparkScores.spread(spark, x, y, (a, b, device) -> SlicedWasserstein.ofOrder(2).on(device).divide(a, b));
   * }</pre>
   *
   * @param <R> the type of the result
   * @return the same result as on a single machine
   */
  public static <R> R spread(SparkSession spark, Sample first, Sample second, Job<R> job) {
    DividedWork<R> whole = job.divide(first, second, Device.cpu());
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    ExecutorDevice.budgetOf(context.getConf());
    long parts = whole.parts();
    int tasks = (int) Math.min(parts, (long) TASKS_PER_CORE * context.defaultParallelism());
    Broadcast<byte[][]> samples =
        context.broadcast(new byte[][] {first.toBytes(), second.toBytes()});
    try {
      return whole.combine(
          context
              .parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
              .map(task -> {
                byte[][] both = samples.value();
                return job.divide(
                        Sample.fromBytes(both[0]), Sample.fromBytes(both[1]), ExecutorDevice.get())
                    .compute((int) (task * parts / tasks), (int) ((task + 1) * parts / tasks));
              })
              .collect());
    } finally {
      samples.destroy();
    }
  }
}
