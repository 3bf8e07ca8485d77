package dev.barrow.spark;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.xxhash64;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * The groups of a DataFrame, among which those are known that are too large for one task. Each row
 * has the chosen values, then {@code group}, and its {@code place} in the DataFrame's order.
 */
final class Groups {
  private final Dataset<Row> rows;
  private final StructType columns;
  private final long valuesPerRow;
  private final long mostRows;

  /**
   * With {@code key}, {@code allRows}, {@code allMissing}, and the partitions that it would get.
   */
  private final List<Row> large = new ArrayList<>();

  private int partitions;

  /**
   * Counts each group's rows.
   *
   * @param values the chosen columns, which {@code columns} describes
   * @param isIncomplete whether a row of the table counts as missing
   */
  Groups(
      Dataset<Row> table,
      String groupColumn,
      StructType columns,
      List<Column> values,
      Column isIncomplete) {
    Column group = columnOf(table, groupColumn).as("group");
    List<Column> chosen = new ArrayList<>();
    values.forEach(value -> chosen.add(value.as("value" + chosen.size())));
    this.columns = columns;
    valuesPerRow = SparkTables.valuesPerRow(table.select(chosen.toArray(Column[]::new)));
    mostRows = Math.max(1, SparkTables.mostValues(table.sparkSession()) / valuesPerRow);
    chosen.addAll(List.of(group, monotonically_increasing_id().as("place")));
    rows = table.select(chosen.toArray(Column[]::new));
    for (Row own :
        table
            .select(group, isIncomplete.as("isIncomplete"))
            .groupBy("group")
            .agg(count(lit(1)).as("rows"), count_if(col("isIncomplete")))
            .where(col("rows").gt(mostRows))
            .collectAsList()) {
      int parts = Math.toIntExact(Math.ceilDiv(own.getLong(1), mostRows));
      large.add(RowFactory.create(own.get(0), own.get(1), own.get(2), partitions, parts));
      partitions += parts;
    }
  }

  /** Takes all columns but that of the groups. */
  static Groups of(Dataset<Row> table, String groupColumn) {
    StructType columns = table.drop(groupColumn).schema();
    List<Column> values =
        Arrays.stream(columns.fieldNames()).map(name -> columnOf(table, name)).toList();
    return new Groups(table, groupColumn, columns, values, lit(false));
  }

  StructType columns() {
    return columns;
  }

  /** A name is never read as an expression, whatever dots or quotes it holds. */
  static Column columnOf(Dataset<Row> table, String name) {
    return table.col("`" + name.replace("`", "``") + "`");
  }

  private Dataset<Row> joinedToLarge(Dataset<Row> frame, String how) {
    StructType schema =
        new StructType()
            .add("key", rows.schema().apply("group").dataType())
            .add("allRows", DataTypes.LongType)
            .add("allMissing", DataTypes.LongType)
            .add("firstPartition", DataTypes.IntegerType)
            .add("partitions", DataTypes.IntegerType);
    return frame.join(
        broadcast(rows.sparkSession().createDataFrame(large, schema)),
        col("group").eqNullSafe(col("key")),
        how);
  }

  /** Returns the rows of the groups that are not too large. */
  Dataset<Row> small() {
    return joinedToLarge(rows, "left_anti");
  }

  /**
   * Runs a task on every group, or on a random part of a large one. The results' {@code rows} and
   * any {@code missingRows} are still of the whole group, and a last column has the {@code
   * sampledRows} that the task saw.
   */
  Dataset<Row> sampledFor(GroupTask task) {
    Column isKept =
        col("allRows").isNull().or(pmod(xxhash64(col("place")), col("allRows")).lt(mostRows));
    Dataset<Row> results =
        task.over(joinedToLarge(rows, "left_outer").where(isKept).select(all(rows)));
    List<Column> shown = new ArrayList<>();
    for (String name : results.columns()) {
      shown.add(
          switch (name) {
            case "rows" -> coalesce(col("allRows"), col(name)).as(name);
            case "missingRows" -> coalesce(col("allMissing"), col(name)).as(name);
            default -> col(name);
          });
    }
    shown.add(col("rows").as("sampledRows"));
    return joinedToLarge(results, "left_outer").select(shown.toArray(Column[]::new));
  }

  private static Column[] all(Dataset<Row> frame) {
    return Arrays.stream(frame.columns()).map(name -> col(name)).toArray(Column[]::new);
  }

  /** One shuffle gives each large group partitions of its own, so its jobs read no other's rows. */
  List<Row> mapLarge(BiFunction<@Nullable Object, FrameParts, Row> resultOf) {
    if (large.isEmpty()) {
      return List.of();
    }
    Column partition = col("firstPartition").plus(pmod(xxhash64(col("place")), col("partitions")));
    RDD<Row> shuffled =
        joinedToLarge(rows, "inner")
            .repartitionById(partitions, partition.cast(DataTypes.IntegerType))
            .sortWithinPartitions("place")
            .rdd();
    List<Row> results = new ArrayList<>();
    for (Row group : large) {
      JavaRDD<Row> own =
          PartitionPruningRDD.create(shuffled, new Among(group.getInt(3), group.getInt(4)))
              .toJavaRDD();
      results.add(
          resultOf.apply(
              group.get(0), new FrameParts(rows.sparkSession(), own, columns, valuesPerRow)));
    }
    return List.copyOf(results);
  }

  private record Among(int first, int count) implements Function1<Object, Object>, Serializable {
    @Override
    public Object apply(Object partition) {
      return (int) partition >= first && (int) partition < first + count;
    }
  }
}
