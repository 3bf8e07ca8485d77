package dev.barrow.spark;

import dev.barrow.BarrowException;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Compares each group with a reference table. */
final class GroupComparer extends GroupTask {
  private static final long serialVersionUID = 1L;

  private final Broadcast<Table> reference;
  private final StructType columns;
  private final SparkComparison.Options options;

  GroupComparer(Broadcast<Table> reference, StructType columns, SparkComparison.Options options) {
    this.reference = reference;
    this.columns = columns;
    this.options = options;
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
  Row resultOf(@Nullable Object group, Iterator<Row> given) {
    List<Row> kept = new ArrayList<>();
    long rows = 0;
    long values = 0;
    for (; given.hasNext(); rows++) {
      Row row = given.next();
      values += SparkTables.valuesIn(row) - (row.size() - columns.size());
      if (values <= SparkTables.MOST_VALUES) {
        kept.add(row);
      }
    }
    if (kept.size() < rows) {
      return failure(group, rows, SparkTables.tooLarge("the group"));
    }
    try {
      Table current = SparkTables.of(columns, kept);
      DriftReport report =
          options.applyTo(Comparison.standard()).on(device()).compare(reference.value(), current);
      List<String> remarks = new ArrayList<>(report.remarks());
      remarks.addAll(current.notes());
      return RowFactory.create(
          group,
          rows,
          report.passes(),
          report.verdict().name().toLowerCase(Locale.ROOT),
          report.isDrift(),
          report.size(),
          report.pValue(),
          report.movedColumns().stream().map(ColumnChange::name).toArray(String[]::new),
          report.findings().stream().map(Finding::sentence).toArray(String[]::new),
          remarks.toArray(String[]::new),
          (long) report.current().count(),
          null);
    } catch (IllegalArgumentException | BarrowException e) {
      return failure(group, rows, e);
    }
  }

  private static Row failure(@Nullable Object group, long rows, RuntimeException cause) {
    return RowFactory.create(
        group, rows, false, null, null, null, null, null, null, null, null, cause.getMessage());
  }
}
