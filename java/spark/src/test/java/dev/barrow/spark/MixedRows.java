package dev.barrow.spark;

import dev.barrow.table.Table;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The same rows of many types, as Spark has them and as a Java application would. */
final class MixedRows {
  private static final StructType SCHEMA =
      StructType.fromDDL(
          "site string, `load.kg` double, visits int, price decimal(8, 2), plan string, late"
              + " boolean, day date, seen timestamp, shape array<float>, tags array<string>");

  private final List<Row> rows = new ArrayList<>();
  private final List<Map<String, Object>> maps = new ArrayList<>();

  /** With a shift, the south's load moves and one of its cells is infinite. */
  MixedRows(long seed, int count, double shift) {
    Random random = new Random(seed);
    for (int row = 0; row < count; row++) {
      LocalDate day = LocalDate.of(2024, (int) seed, 1 + row % 28);
      Instant seen = Instant.ofEpochSecond(1_700_000_000L + 1_000_000 * seed + 977L * row);
      float[] shape = {random.nextFloat(), random.nextFloat()};
      Object[] cells = {
        row % 2 == 0 ? "north" : "south",
        shift > 0 && row == 7 ? Double.POSITIVE_INFINITY : random.nextGaussian() + row % 2 * shift,
        random.nextInt(9),
        BigDecimal.valueOf(random.nextInt(10_000), 2),
        "plan " + random.nextInt(3),
        random.nextBoolean(),
        day,
        seen,
        shape,
        new String[] {"tag"}
      };
      int gap = 2 + random.nextInt(30);
      Map<String, Object> map = new LinkedHashMap<>();
      for (int place = 0; place < cells.length - 1; place++) {
        map.put(SCHEMA.fieldNames()[place], place == gap ? null : cells[place]);
      }
      maps.add(map);
      cells[6] = Date.valueOf(day);
      cells[7] = Timestamp.from(seen);
      if (gap < cells.length) {
        cells[gap] = null;
      }
      rows.add(RowFactory.create(cells));
    }
  }

  Dataset<Row> frame(SparkSession spark) {
    return spark.createDataFrame(rows, SCHEMA);
  }

  Table table() {
    return Table.ofMaps(maps);
  }

  /** Returns each column's type, name and cells. */
  static List<String> cellsOf(Table table) {
    return table.columns().stream()
        .map(column ->
            column + IntStream.range(0, table.size()).mapToObj(column::text).toList().toString())
        .toList();
  }
}
