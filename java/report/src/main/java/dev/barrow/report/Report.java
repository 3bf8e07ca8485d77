package dev.barrow.report;

import dev.barrow.EntropicDivergence;
import dev.barrow.EntropicTransport;
import dev.barrow.MaxSlice;
import dev.barrow.Score;
import dev.barrow.SlicedEstimate;
import dev.barrow.Transport;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/**
 * Named results in the order in which they were added, to be printed as text or as one line of
 * JSON. A report is not thread-safe.
 */
public final class Report {
  private static final int MOST_ROWS_SHOWN = 20;

  private final Map<String, Object> entries = new LinkedHashMap<>();

  /** The keys of two lists that a person reads side by side, or none. */
  private List<String> table = List.of();

  private final List<String> counts = new ArrayList<>();

  /** Creates an empty report. */
  public Report() {}

  /**
   * Adds two arrays of the same length, which the text shows side by side as a table.
   *
   * @return this report
   */
  public Report addTable(String leftKey, double[] left, String rightKey, double[] right) {
    table = List.of(leftKey, rightKey);
    return add(leftKey, left).add(rightKey, right);
  }

  /**
   * Adds an entry, or replaces its value.
   *
   * @param value a number, a boolean, a string, a report, an array of {@code int} or {@code
   *     double}, or a list or an array of such values
   * @return this report
   */
  public Report add(String key, Object value) {
    entries.put(key, withLists(value));
    counts.forEach(count -> entries.put(count, Objects.requireNonNull(entries.remove(count))));
    return this;
  }

  /**
   * Adds a count that stays after all other entries. The text omits it if it is 0.
   *
   * @return this report
   */
  public Report addCount(String key, int count) {
    counts.add(key);
    return add(key, count);
  }

  /**
   * Adds a score's {@code distance}, {@code cost} and {@code rescaledDistance}, and the entries
   * that are specific to its method.
   *
   * @param columns the names of the samples' columns, which label a max-sliced direction
   * @return this report
   */
  public Report addScore(Score score, List<String> columns) {
    add("distance", score.distance());
    add("cost", score.cost());
    add("rescaledDistance", score.rescaledDistance());
    if (score instanceof Transport transport) {
      add("dualityGap", transport.dualityGap());
    } else if (score instanceof EntropicTransport entropic) {
      add("objective", entropic.objective());
      add("exactCostAtLeast", entropic.lowerBound());
      add("exactCostAtMost", entropic.upperBound());
      add("regularisation", entropic.regularisation());
      add("marginalError", entropic.marginalError());
      add("iterations", entropic.iterations());
    } else if (score instanceof EntropicDivergence divergence) {
      add("regularisation", divergence.regularisation());
    } else if (score instanceof SlicedEstimate sliced) {
      add("standardError", sliced.standardError());
      add("projections", sliced.projections());
    } else if (score instanceof MaxSlice slice) {
      add("bound", "lower");
      add("columns", columns);
      add("frame", slice.frame());
    }
    return this;
  }

  /**
   * Prints a line for each entry, or if {@code json} is true, prints {@link #json} and a line
   * break.
   */
  public void print(PrintWriter out, boolean json) {
    if (json) {
      writeJson(out);
      out.println();
      return;
    }
    if (!table.isEmpty()
        && entries.get(table.get(0)) instanceof List<?> left
        && entries.get(table.get(1)) instanceof List<?> right) {
      printLine(out, table.get(0), table.get(1));
      for (int i = 0; i < left.size(); i++) {
        printLine(out, readable(left.get(i), 6), readable(right.get(i), 6));
      }
      out.println();
    }
    entries.forEach((key, value) -> {
      if (!table.contains(key) && !(counts.contains(key) && value.equals(0))) {
        printLine(
            out, key.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT), readable(value, 10));
      }
    });
  }

  private static void printLine(PrintWriter out, String left, String right) {
    out.printf("%-20s %s%n", left, right);
  }

  private static Object withLists(Object value) {
    if (value instanceof int[] numbers) {
      return Arrays.stream(numbers).boxed().toList();
    }
    if (value instanceof double[] numbers) {
      return Arrays.stream(numbers).boxed().toList();
    }
    Object items = value instanceof Object[] array ? List.of(array) : value;
    return items instanceof List<?> list ? list.stream().map(Report::withLists).toList() : items;
  }

  private static String readable(Object value, int digits) {
    if (value instanceof List<?> list) {
      if (list.size() > MOST_ROWS_SHOWN && list.get(0) instanceof Integer) {
        return list.subList(0, MOST_ROWS_SHOWN)
            + " and "
            + (list.size() - MOST_ROWS_SHOWN)
            + " more; --json lists all";
      }
      return list.stream().map(item -> readable(item, 4)).toList().toString();
    }
    return value instanceof Double number
        ? Words.rounded(number, digits)
        : Words.plain(value.toString());
  }

  /**
   * {@return the entries as one line of JSON, in which a number that is not finite is null}
   *
   * @throws IllegalStateException if a value has a type that {@link #add} does not allow
   */
  public String json() {
    StringWriter text = new StringWriter();
    writeJson(text);
    return text.toString();
  }

  private void writeJson(Writer out) {
    JsonFactory factory =
        JsonFactory.builder()
            .disable(
                StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();
    try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
      write(json, this);
    }
  }

  private static void write(JsonGenerator json, Object value) {
    switch (value) {
      case Report report -> {
        json.writeStartObject();
        for (Map.Entry<String, Object> entry : report.entries.entrySet()) {
          json.writeName(entry.getKey());
          write(json, entry.getValue());
        }
        json.writeEndObject();
      }
      case Iterable<?> items -> {
        json.writeStartArray();
        for (Object item : items) {
          write(json, item);
        }
        json.writeEndArray();
      }
      case null -> json.writeNull();
      case Number number when !Double.isFinite(number.doubleValue()) -> json.writeNull();
      case Number number -> json.writeNumber(number.toString());
      case Boolean truth -> json.writeBoolean(truth);
      case String text -> json.writeString(text);
      default -> throw new IllegalStateException("JSON cannot hold a " + value.getClass());
    }
  }
}
