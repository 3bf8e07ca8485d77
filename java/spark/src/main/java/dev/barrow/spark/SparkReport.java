package dev.barrow.spark;

import dev.barrow.drift.Comparison;
import dev.barrow.drift.DividedComparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The comparison of two DataFrames, with the junk of each as a DataFrame. */
public final class SparkReport {
  private final DriftReport report;
  private final Supplier<Dataset<Row>> referenceJunk;
  private final Supplier<Dataset<Row>> currentJunk;

  private SparkReport(
      DriftReport report,
      Supplier<Dataset<Row>> referenceJunk,
      Supplier<Dataset<Row>> currentJunk) {
    this.report = report;
    this.referenceJunk = referenceJunk;
    this.currentJunk = currentJunk;
  }

  static SparkReport onDriver(Comparison comparison, Dataset<Row> reference, Dataset<Row> current) {
    List<Row> first = reference.collectAsList();
    List<Row> second = current.collectAsList();
    DriftReport report =
        comparison.compare(
            SparkTables.of(reference.schema(), first), SparkTables.of(current.schema(), second));
    List<Row> ofFirst = junkAmong(first, report, Finding::referenceRows);
    List<Row> ofSecond = junkAmong(second, report, Finding::currentRows);
    return new SparkReport(
        report,
        () -> reference.sparkSession().createDataFrame(ofFirst, junkSchemaOf(reference)),
        () -> current.sparkSession().createDataFrame(ofSecond, junkSchemaOf(current)));
  }

  static SparkReport onExecutors(
      Comparison comparison, Dataset<Row> reference, Dataset<Row> current) {
    FrameParts first = FrameParts.of(reference);
    FrameParts second = FrameParts.of(current);
    DividedComparison divided = DividedComparison.of(comparison, first, second);
    return new SparkReport(
        divided.report(),
        () ->
            reference
                .sparkSession()
                .createDataFrame(first.junk(divided.referenceReasons()), junkSchemaOf(reference)),
        () ->
            current
                .sparkSession()
                .createDataFrame(second.junk(divided.currentReasons()), junkSchemaOf(current)));
  }

  private static List<Row> junkAmong(
      List<Row> rows, DriftReport report, Function<Finding, int[]> rowsOf) {
    List<List<String>> reasons = new ArrayList<>(Collections.nCopies(rows.size(), List.of()));
    for (Finding finding : report.findings()) {
      for (int row : rowsOf.apply(finding)) {
        reasons.set(
            row, Stream.concat(reasons.get(row).stream(), Stream.of(finding.sentence())).toList());
      }
    }
    return withReasons(rows, reasons);
  }

  /** Returns the rows that have reasons, with those as a last cell. */
  static List<Row> withReasons(List<Row> rows, List<List<String>> reasons) {
    return IntStream.range(0, rows.size())
        .filter(row -> !reasons.get(row).isEmpty())
        .mapToObj(row -> {
          Object[] cells = new Object[rows.get(row).size() + 1];
          for (int place = 0; place < cells.length - 1; place++) {
            cells[place] = rows.get(row).get(place);
          }
          cells[cells.length - 1] = reasons.get(row).toArray(String[]::new);
          return RowFactory.create(cells);
        })
        .toList();
  }

  private static StructType junkSchemaOf(Dataset<Row> frame) {
    String name = "reasons";
    while (Arrays.stream(frame.columns()).anyMatch(name::equalsIgnoreCase)) {
      name = "_" + name;
    }
    return frame.schema().add(name, DataTypes.createArrayType(DataTypes.StringType, false), false);
  }

  /**
   * {@return the verdict and the findings} For DataFrames that stayed on the executors it is a
   * {@link DividedComparison#report}, whose tables are samples.
   */
  public DriftReport report() {
    return report;
  }

  /** {@return every junk row of the reference, with the columns of {@link #currentJunk}} */
  public Dataset<Row> referenceJunk() {
    return referenceJunk.get();
  }

  /**
   * {@return every junk row of the current DataFrame, with all its columns and then {@code
   * reasons}} Those are the sentences of the findings that list the row. If that name is taken, it
   * gets underscores in front.
   */
  public Dataset<Row> currentJunk() {
    return currentJunk.get();
  }
}
