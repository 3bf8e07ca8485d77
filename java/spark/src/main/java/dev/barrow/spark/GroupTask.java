package dev.barrow.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives a row of results for each of some {@link Groups}, on one thread of an executor. */
abstract class GroupTask implements FlatMapGroupsFunction<Row, Row, Row> {
  static final int TASKS_PER_CORE = 2;

  private static final long serialVersionUID = 1L;

  /** Returns the fields of a result that follow its group. */
  abstract StructType fields();

  /** Each row starts with the chosen values, and the rows come in the DataFrame's order. */
  abstract Row resultOf(@Nullable Object group, List<Row> rows);

  @Override
  public final Iterator<Row> call(Row key, Iterator<Row> given) {
    List<Row> rows = new ArrayList<>();
    given.forEachRemaining(rows::add);
    return List.of(resultOf(key.get(0), rows)).iterator();
  }

  final Dataset<Row> over(Dataset<Row> rows) {
    StructType key = new StructType().add("group", rows.schema().apply("group").dataType());
    StructField[] results =
        Stream.of(key.fields(), fields().fields()).flatMap(Stream::of).toArray(StructField[]::new);
    // Left to itself, Spark would merge small partitions, whose work is not small.
    int tasks =
        TASKS_PER_CORE * Math.max(2, rows.sparkSession().sparkContext().defaultParallelism());
    Column group = rows.col("group");
    // A shuffle loses the order of the rows, which a seeded result depends on.
    return rows.repartition(tasks, group)
        .groupBy(group)
        .as(Encoders.row(key), Encoders.row(rows.schema()))
        .flatMapSortedGroups(
            new Column[] {rows.col("place")}, this, Encoders.row(new StructType(results)));
  }
}
