package dev.barrow.spark;

import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Runs a {@link Comparison} on DataFrames, with the result that it has on the same rows as {@link
 * Table}s. {@link SparkTables} says how Spark's types are read.
 */
public final class SparkComparison {
  /** Sets a comparison's options. It runs on the driver and in each task, so it is serialisable. */
  @FunctionalInterface
  public interface Options extends Serializable {
    /** Returns the same comparison wherever it is called. */
    Comparison applyTo(Comparison standard);
  }

  private SparkComparison() {}

  /** Like {@link #compare(Dataset, Dataset, Options)}, with the default options. */
  public static DriftReport compare(Dataset<Row> reference, Dataset<Row> current) {
    return compare(reference, current, standard -> standard);
  }

  /**
   * Compares two DataFrames on the driver.
   *
   * @throws IllegalArgumentException if either has over 10 million values, or an option is wrong
   */
  public static DriftReport compare(Dataset<Row> reference, Dataset<Row> current, Options options) {
    return options
        .applyTo(Comparison.standard())
        .compare(SparkTables.collect(reference), SparkTables.collect(current));
  }

  /** Like {@link #compareGroups(Table, Dataset, String, Options)}, with the default options. */
  public static Dataset<Row> compareGroups(
      Table reference, Dataset<Row> current, String groupColumn) {
    return compareGroups(reference, current, groupColumn, standard -> standard);
  }

  /**
   * Compares each group of a DataFrame with the whole reference, which is broadcast. The level
   * holds for each group by itself, and the column of groups is compared in neither table.
   *
   * <p>The result has a row for each group, with {@code group}, {@code rows}, {@code passes},
   * {@code verdict}, {@code drift}, {@code size}, {@code pValue}, {@code movedColumns}, {@code
   * findings} (their sentences), {@code remarks}, {@code junkRows} (the group's count) and {@code
   * error}. A group that cannot be compared, such as one of over 10 million values, has only its
   * rows and an error, and does not pass.
   *
   * @throws IllegalArgumentException if an option is wrong, or the columns cannot be matched
   */
  public static Dataset<Row> compareGroups(
      Table reference, Dataset<Row> current, String groupColumn, Options options) {
    StructType columns = current.drop(groupColumn).schema();
    boolean hasGroups =
        reference.hasNames() && Names.find(reference.names(), groupColumn).isPresent();
    Table compared = hasGroups ? reference.drop(groupColumn) : reference;
    // A misspelt option fails here, and not once in each group.
    options
        .applyTo(Comparison.standard())
        .compare(compared.rows(), SparkTables.of(columns, List.of()));
    List<Column> values =
        Arrays.stream(columns.fields())
            .map(field -> GroupTask.columnOf(current, field.name()))
            .toList();
    return new GroupComparer(
            GroupTask.contextOf(current.sparkSession()).broadcast(compared), columns, options)
        .over(current, groupColumn, values);
  }
}
