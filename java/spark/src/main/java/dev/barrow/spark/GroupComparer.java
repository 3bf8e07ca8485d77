package dev.barrow.spark;

import dev.barrow.BarrowException;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.drift.Verdict;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives each group the verdict of a comparison or a monitor. */
final class GroupComparer extends GroupTask {
  private static final long serialVersionUID = 1L;

  /** Compares one group, on an executor. */
  interface Judge extends Function<Table, DriftReport>, Serializable {}

  private final StructType columns;
  private final Judge judge;

  GroupComparer(StructType columns, Judge judge) {
    this.columns = columns;
    this.judge = judge;
  }

  @Override
  StructType fields() {
    DataType texts = DataTypes.createArrayType(DataTypes.StringType, false);
    return new StructType()
        .add("rows", DataTypes.LongType, false)
        .add("passes", DataTypes.BooleanType, false)
        .add("verdict", DataTypes.StringType)
        .add("drift", DataTypes.BooleanType)
        .add("size", DataTypes.DoubleType)
        .add("pValue", DataTypes.DoubleType)
        .add("movedColumns", texts)
        .add("findings", texts)
        .add("remarks", texts)
        .add("junkRows", DataTypes.LongType)
        .add("error", DataTypes.StringType);
  }

  @Override
  Row resultOf(@Nullable Object group, List<Row> rows) {
    return resultOf(group, rows.size(), () -> judge.apply(SparkTables.of(columns, rows)));
  }

  /** Bad input fails only its own group. */
  static Row resultOf(@Nullable Object group, long rows, Supplier<DriftReport> source) {
    try {
      DriftReport report = source.get();
      List<String> remarks = new ArrayList<>(report.remarks());
      remarks.addAll(report.currentTable().notes());
      return RowFactory.create(
          group,
          rows,
          report.passes(),
          wordOf(report.verdict()),
          report.isDrift(),
          report.size(),
          report.pValue(),
          report.movedColumns().stream().map(ColumnChange::name).toArray(String[]::new),
          report.findings().stream().map(Finding::sentence).toArray(String[]::new),
          remarks.toArray(String[]::new),
          (long) report.current().count(),
          null);
    } catch (IllegalArgumentException | BarrowException e) {
      return RowFactory.create(
          group, rows, false, null, null, null, null, null, null, null, null, e.getMessage());
    }
  }

  static String wordOf(Verdict verdict) {
    return verdict.name().toLowerCase(Locale.ROOT);
  }
}
