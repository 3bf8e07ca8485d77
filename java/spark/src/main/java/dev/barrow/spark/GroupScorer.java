package dev.barrow.spark;

import dev.barrow.BarrowException;
import dev.barrow.Device;
import dev.barrow.Elbow;
import dev.barrow.Sample;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Scores groups, in one task. A row holds its group, its place in the table, and the columns. */
final class GroupScorer implements FlatMapGroupsFunction<Row, Row, Row> {
  private static final long serialVersionUID = 1L;

  private final Broadcast<byte[]> reference;
  private final String[] columns;
  private transient @Nullable Monitor prepared;

  GroupScorer(Broadcast<byte[]> reference, String[] columns) {
    this.reference = reference;
    this.columns = columns;
  }

  @Override
  public Iterator<Row> call(Row key, Iterator<Row> group) {
    List<Row> rows = new ArrayList<>();
    group.forEachRemaining(rows::add);
    return List.of(score(monitor(), key, rows)).iterator();
  }

  private Monitor monitor() {
    if (prepared == null) {
      Device device = Device.openCpu(1);
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> device.close());
      prepared = Monitor.fromBytes(reference.value(), device);
    }
    return prepared;
  }

  private Row score(Monitor monitor, Row key, List<Row> rows) {
    List<Row> complete =
        rows.stream()
            .filter(
                row ->
                    IntStream.range(2, row.size())
                        .noneMatch(i -> row.isNullAt(i) || Double.isNaN(row.getDouble(i))))
            .toList();
    long missing = (long) rows.size() - complete.size();
    try {
      WindowScore score = monitor.score(sampleOf(complete));
      Elbow elbow = score.elbow();
      return RowFactory.create(
          key.get(0),
          (long) rows.size(),
          missing,
          score.distance(),
          elbow.eps(),
          elbow.firstShare(),
          elbow.secondShare(),
          null);
    } catch (IllegalArgumentException | BarrowException e) {
      return RowFactory.create(
          key.get(0), (long) rows.size(), missing, null, null, null, null, e.getMessage());
    }
  }

  private Sample sampleOf(List<Row> rows) {
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("every row lacks a value");
    }
    double[][] values = new double[rows.size()][columns.length];
    for (int row = 0; row < values.length; row++) {
      for (int column = 0; column < columns.length; column++) {
        values[row][column] = rows.get(row).getDouble(2 + column);
        if (Double.isInfinite(values[row][column])) {
          throw new IllegalArgumentException(
              "column '" + columns[column] + "' holds " + values[row][column]);
        }
      }
    }
    return Sample.of(values);
  }
}
