package dev.barrow.spark;

import dev.barrow.BarrowException;
import dev.barrow.Elbow;
import dev.barrow.Sample;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Scores each group's complete rows against a monitor. */
final class GroupScorer extends GroupTask {
  private static final long serialVersionUID = 1L;

  private final Broadcast<Shared<Monitor>> monitor;
  private final StructType columns;

  GroupScorer(Broadcast<Shared<Monitor>> monitor, StructType columns) {
    this.monitor = monitor;
    this.columns = columns;
  }

  /** Returns the executor's own copy. */
  static Monitor prepared(Broadcast<Shared<Monitor>> monitor) {
    return monitor.value().get(bytes -> Monitor.fromBytes(bytes, ExecutorDevice.get()));
  }

  @Override
  StructType fields() {
    return new StructType()
        .add("rows", DataTypes.LongType, false)
        .add("missingRows", DataTypes.LongType, false)
        .add("distance", DataTypes.DoubleType)
        .add("elbow", DataTypes.DoubleType)
        .add("referenceShare", DataTypes.DoubleType)
        .add("groupShare", DataTypes.DoubleType)
        .add("error", DataTypes.StringType)
        .add("passes", DataTypes.BooleanType, false)
        .add("verdict", DataTypes.StringType)
        .add("drift", DataTypes.BooleanType)
        .add("size", DataTypes.DoubleType)
        .add("pValue", DataTypes.DoubleType);
  }

  @Override
  Row resultOf(@Nullable Object group, List<Row> all) {
    Table table = SparkTables.of(columns, all);
    Table complete =
        table.filter(row -> table.columns().stream().noneMatch(column -> column.isMissing(row)));
    long rows = table.size();
    long missing = rows - complete.size();
    try {
      WindowScore score = prepared(monitor).score(sampleOf(complete));
      Elbow elbow = score.elbow();
      return RowFactory.create(
          group,
          rows,
          missing,
          score.distance(),
          elbow.eps(),
          elbow.firstShare(),
          elbow.secondShare(),
          null,
          score.passes(),
          GroupComparer.wordOf(score.verdict()),
          score.isDrift(),
          score.size(),
          score.pValue());
    } catch (IllegalArgumentException | BarrowException e) {
      return RowFactory.create(
          group,
          rows,
          missing,
          null,
          null,
          null,
          null,
          e.getMessage(),
          false,
          null,
          null,
          null,
          null);
    }
  }

  /** The table's own refusals would cite a row, whose number means nothing in a DataFrame. */
  private static Sample sampleOf(Table complete) {
    if (complete.size() == 0) {
      throw new IllegalArgumentException("every row lacks a value");
    }
    for (Column column : complete.columns()) {
      NumberColumn numbers = column.asNumbers();
      int[] invalid = numbers.invalidRows();
      if (invalid.length > 0) {
        throw new IllegalArgumentException(
            "column '" + column.name() + "' holds " + numbers.get(invalid[0]));
      }
    }
    return NumericPart.ofAll(complete).toSample();
  }
}
