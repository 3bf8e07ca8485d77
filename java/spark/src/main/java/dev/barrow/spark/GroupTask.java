package dev.barrow.spark;

import dev.barrow.Device;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Gives a row of results for each group of a DataFrame, on one thread of an executor. */
abstract class GroupTask implements FlatMapGroupsFunction<Row, Row, Row> {
  static final int TASKS_PER_CORE = 2;

  private static final long serialVersionUID = 1L;

  private transient @Nullable Device device;

  /** Returns the fields of a result that follow its group. */
  abstract StructType fields();

  /** Each row starts with the chosen values, and the rows come in the DataFrame's order. */
  abstract Row resultOf(@Nullable Object group, Iterator<Row> rows);

  @Override
  public final Iterator<Row> call(Row key, Iterator<Row> rows) {
    return List.of(resultOf(key.get(0), rows)).iterator();
  }

  /** Returns a device that closes with the task. */
  final Device device() {
    if (device == null) {
      Device opened = Device.openCpu(1);
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> opened.close());
      device = opened;
    }
    return device;
  }

  final Dataset<Row> over(Dataset<Row> table, String groupColumn, List<Column> values) {
    List<Column> chosen = new ArrayList<>();
    values.forEach(value -> chosen.add(value.as("value" + chosen.size())));
    chosen.add(columnOf(table, groupColumn).as("group"));
    chosen.add(functions.monotonically_increasing_id().as("place"));
    Dataset<Row> rows = table.select(chosen.toArray(Column[]::new));
    StructType key = new StructType().add("group", rows.schema().apply("group").dataType());
    StructField[] results =
        Stream.of(key.fields(), fields().fields()).flatMap(Stream::of).toArray(StructField[]::new);
    // Left to itself, Spark would merge small partitions, whose work is not small.
    int tasks = TASKS_PER_CORE * Math.max(2, contextOf(table.sparkSession()).defaultParallelism());
    Column group = rows.col("group");
    // A shuffle loses the order of the rows, which a seeded result depends on.
    return rows.repartition(tasks, group)
        .groupBy(group)
        .as(Encoders.row(key), Encoders.row(rows.schema()))
        .flatMapSortedGroups(
            new Column[] {rows.col("place")}, this, Encoders.row(new StructType(results)));
  }

  /** A name is never read as an expression, whatever dots or quotes it holds. */
  static Column columnOf(Dataset<Row> table, String name) {
    return table.col("`" + name.replace("`", "``") + "`");
  }

  static JavaSparkContext contextOf(SparkSession spark) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }
}
