package dev.barrow.spark;

import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's rows into a {@link Table}. Numbers and decimals are numbers, dates and timestamps
 * are times, and arrays of numbers are vectors. Null, NaN and the empty string are missing. Other
 * arrays, maps, structs and user-defined types are left out with a {@linkplain Table#notes note}.
 */
public final class SparkTables {
  static final String MOST_VALUES = "spark.barrow.mostValues";

  /** As Spark's rows, so many values take about half a gigabyte of one JVM's heap. */
  private static final long USUAL_MOST_VALUES = 10_000_000;

  /** So many rows tell how long the arrays are. */
  private static final int FIRST_ROWS = 100;

  private SparkTables() {}

  /**
   * Collects a DataFrame on the driver, in the order of its rows.
   *
   * @return the rows as a table
   * @throws IllegalArgumentException if a column's arrays differ in length, or there are more
   *     values than {@code spark.barrow.mostValues}. That is 10 million by default, counts each
   *     number of an array, and is checked before anything is collected.
   */
  public static Table collect(Dataset<Row> frame) {
    if (!fitsOneJvm(frame)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "the DataFrame has over %,d values; take a sample of its rows, or fewer columns",
              mostValues(frame.sparkSession())));
    }
    return of(frame.schema(), frame.collectAsList());
  }

  /** Returns how many values the driver or a task may hold of one table. */
  static long mostValues(SparkSession spark) {
    String given = spark.conf().get(MOST_VALUES, Long.toString(USUAL_MOST_VALUES));
    if (!given.matches("[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(
          MOST_VALUES + " must be a whole number from 1 to 999999999, but is " + given);
    }
    return Long.parseLong(given);
  }

  static boolean fitsOneJvm(Dataset<Row> frame) {
    int mostRows = (int) (mostValues(frame.sparkSession()) / valuesPerRow(frame));
    return frame.limit(mostRows + 1).count() <= mostRows;
  }

  /** Each array's length comes from the first rows in which it has any numbers. */
  static long valuesPerRow(Dataset<Row> frame) {
    StructField[] fields = frame.schema().fields();
    // By their places, since names may repeat.
    Dataset<Row> renamed =
        frame.toDF(
            IntStream.range(0, fields.length).mapToObj(i -> "value" + i).toArray(String[]::new));
    long values = 0;
    for (int place = 0; place < fields.length; place++) {
      values +=
          fields[place].dataType() instanceof ArrayType ? lengthOf(renamed, "value" + place) : 1;
    }
    return Math.max(1, values);
  }

  private static int lengthOf(Dataset<Row> frame, String arrays) {
    return frame
        .select(functions.size(frame.col(arrays)).as("length"))
        .where("length > 0")
        .takeAsList(FIRST_ROWS)
        .stream()
        .mapToInt(row -> row.getInt(0))
        .max()
        .orElse(1);
  }

  /** A row may have more cells, after those of the schema. */
  static Table of(StructType schema, List<Row> rows) {
    List<Column> columns = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    for (int place = 0; place < schema.size(); place++) {
      StructField field = schema.fields()[place];
      if (isNested(field.dataType())) {
        leftOut.add(field.name());
      } else {
        columns.add(columnOf(field, place, rows));
      }
    }
    Table table = Table.of(columns);
    return leftOut.isEmpty()
        ? table
        : table.withNote("left out nested columns: " + Names.brief(leftOut));
  }

  private static boolean isNested(DataType type) {
    return type instanceof ArrayType array
        ? !(array.elementType() instanceof NumericType)
        : type instanceof StructType || type instanceof MapType || type instanceof UserDefinedType;
  }

  /** Columns are made one by one, since a DataFrame's names may repeat. */
  private static Column columnOf(StructField field, int place, List<Row> rows) {
    return rows.isEmpty()
        ? NumberColumn.of(field.name())
        : Table.ofMaps(
                rows.stream()
                    .map(row ->
                        Collections.<String, @Nullable Object>singletonMap(
                            field.name(), valueOf(row, place, field.dataType())))
                    .toList())
            .column(0);
  }

  private static @Nullable Object valueOf(Row row, int place, DataType type) {
    if (row.isNullAt(place)) {
      return null;
    }
    if (type instanceof ArrayType array) {
      List<@Nullable Number> numbers = row.getList(place);
      return array.elementType() instanceof FloatType && !numbers.isEmpty()
          ? floatsOf(numbers)
          : numbers;
    }
    // Unlike JDBC's, Spark's timestamps stand for an instant.
    return row.get(place) instanceof Timestamp time ? time.toInstant() : row.get(place);
  }

  private static float[] floatsOf(List<@Nullable Number> numbers) {
    float[] floats = new float[numbers.size()];
    int axis = 0;
    for (Number number : numbers) {
      floats[axis++] = number == null ? Float.NaN : number.floatValue();
    }
    return floats;
  }
}
