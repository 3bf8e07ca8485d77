package dev.barrow.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * What pandas and Arrow add to a Parquet footer, since Parquet's own types cannot say it.
 *
 * @param index the columns that are a pandas index
 * @param ticksPerSecond the unit of each column of durations
 */
record ParquetFooter(List<String> index, Map<String, Long> ticksPerSecond) {
  private static final Map<String, Long> NUMPY_UNITS =
      Map.of(
          "timedelta64[s]",
          1L,
          "timedelta64[ms]",
          1_000L,
          "timedelta64[us]",
          1_000_000L,
          "timedelta64[ns]",
          1_000_000_000L);

  static ParquetFooter of(Map<String, String> metadata) throws IOException {
    ParquetFooter footer = new ParquetFooter(new ArrayList<>(), new HashMap<>());
    String pandas = metadata.get("pandas");
    if (pandas != null) {
      try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), pandas)) {
        footer.readPandas(json);
      }
    }
    String arrow = metadata.get("ARROW:schema");
    if (arrow != null) {
      footer.ticksPerSecond.putAll(ArrowSchema.durationsOf(arrow));
    }
    return footer;
  }

  private void readPandas(JsonParser json) {
    String field = "";
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (token != JsonToken.VALUE_STRING) {
        continue;
      }
      String path = json.streamReadContext().pathAsPointer().toString().replaceAll("/\\d+", "");
      switch (path) {
        case "/index_columns" -> index.add(json.getString());
        case "/columns/name", "/columns/field_name" -> field = json.getString();
        case "/columns/numpy_type" -> {
          Long ticks = NUMPY_UNITS.get(json.getString());
          if (ticks != null) {
            ticksPerSecond.put(field, ticks);
          }
        }
        default -> {}
      }
    }
  }
}
