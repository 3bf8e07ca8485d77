package dev.barrow.spark;

import dev.barrow.drift.Comparison;
import dev.barrow.drift.DividedComparison;
import dev.barrow.drift.DividedTable;
import dev.barrow.drift.DriftReport;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Runs a {@link Comparison} on DataFrames of any size. If neither has more values than {@code
 * spark.barrow.mostValues}, which is 10 million by default, both are collected and compared as
 * {@link Table}s. Larger ones stay on the executors for a {@link DividedComparison}. {@link
 * SparkTables} says how Spark's types are read.
 */
public final class SparkComparison {
  /** Sets a comparison's options. It runs on the driver and in each task, so it is serialisable. */
  @FunctionalInterface
  public interface Options extends Serializable {
    /**
     * {@return the standard comparison with the caller's options} It must be the same in every JVM.
     */
    Comparison applyTo(Comparison standard);
  }

  /** The driver copies so many of a reference's rows at a time. */
  private static final int PART_ROWS = 100_000;

  private SparkComparison() {}

  /**
   * {@return the result of {@link #compare(Dataset, Dataset, Options)} with the default options}
   */
  public static DriftReport compare(Dataset<Row> reference, Dataset<Row> current) {
    return withJunk(reference, current).report();
  }

  /**
   * {@return the verdict and the findings for two DataFrames} Use {@link #withJunk(Dataset,
   * Dataset, Options)} to get the junk rows too.
   *
   * @throws IllegalArgumentException if an option or a Spark setting is invalid, the columns cannot
   *     be matched, or a column's arrays differ in length
   */
  public static DriftReport compare(Dataset<Row> reference, Dataset<Row> current, Options options) {
    return withJunk(reference, current, options).report();
  }

  /**
   * {@return the result of {@link #withJunk(Dataset, Dataset, Options)} with the default options}
   */
  public static SparkReport withJunk(Dataset<Row> reference, Dataset<Row> current) {
    return withJunk(reference, current, standard -> standard);
  }

  /**
   * Compares two DataFrames. Large ones are read several times, and must give the same rows each
   * time.
   *
   * @return the answer, and each one's junk rows
   * @throws IllegalArgumentException if an option or a setting is wrong, the columns cannot be
   *     matched, or a column's arrays differ in length
   */
  public static SparkReport withJunk(
      Dataset<Row> reference, Dataset<Row> current, Options options) {
    Comparison comparison = options.applyTo(Comparison.standard());
    return SparkTables.fitsOneJvm(reference) && SparkTables.fitsOneJvm(current)
        ? SparkReport.onDriver(comparison, reference, current)
        : SparkReport.onExecutors(comparison, reference, current);
  }

  /** {@return the result of {@link #compareGroups(Table, Dataset, String, Options)} by default} */
  public static Dataset<Row> compareGroups(
      Table reference, Dataset<Row> current, String groupColumn) {
    return compareGroups(reference, current, groupColumn, standard -> standard);
  }

  /**
   * Compares each group of a DataFrame with the whole reference, which is broadcast. The level
   * holds for each group by itself, and the column of groups is compared in neither table.
   *
   * <p>The call counts the groups' rows, and compares those that are too large for one task.
   *
   * @return a row for each group, with {@code group}, {@code rows}, {@code passes}, {@code
   *     verdict}, {@code drift}, {@code size}, {@code pValue}, {@code movedColumns}, {@code
   *     findings} (their sentences), {@code remarks}, {@code junkRows} (the group's count) and
   *     {@code error}. A group that cannot be compared has only its rows and an error, and does not
   *     pass.
   * @throws IllegalArgumentException if an option is wrong, or the columns cannot be matched
   */
  public static Dataset<Row> compareGroups(
      Table reference, Dataset<Row> current, String groupColumn, Options options) {
    StructType columns = current.drop(groupColumn).schema();
    boolean hasGroups =
        reference.hasNames() && Names.find(reference.names(), groupColumn).isPresent();
    Table compared = hasGroups ? reference.drop(groupColumn) : reference;
    // A misspelt option fails here, and not once in each group.
    Comparison comparison = options.applyTo(Comparison.standard());
    comparison.compare(compared.rows(), SparkTables.of(columns, List.of()));
    Groups groups = Groups.of(current, groupColumn);
    Broadcast<Shared<Table>> shared =
        Shared.broadcast(current.sparkSession(), JavaBytes.of(compared));
    Dataset<Row> ofSmall =
        new GroupComparer(
                columns,
                group ->
                    options
                        .applyTo(Comparison.standard())
                        .on(ExecutorDevice.get())
                        .compare(shared.value().get(JavaBytes::read), group))
            .over(groups.small());
    List<Row> ofLarge =
        groups.mapLarge((group, parts) ->
            GroupComparer.resultOf(
                group,
                parts.size(),
                () ->
                    DividedComparison.of(comparison, DividedTable.of(compared, PART_ROWS), parts)
                        .report()));
    return ofSmall.union(current.sparkSession().createDataFrame(ofLarge, ofSmall.schema()));
  }
}
