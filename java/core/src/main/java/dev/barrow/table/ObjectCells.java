package dev.barrow.table;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The Java values of one column, whose types decide what kind of column they make. */
final class ObjectCells {
  private final String name;

  /** Each is null, a Long, Float, Double, Boolean, Instant, float[], double[] or String. */
  private final List<@Nullable Object> cells = new ArrayList<>();

  private final Map<String, String> labels = new HashMap<>();

  ObjectCells(String name) {
    this.name = name;
  }

  void add(@Nullable Object given) {
    Object cell = copyOf(given);
    cells.add(cell instanceof String text ? labels.computeIfAbsent(text, same -> same) : cell);
  }

  /** Returns a value as one of the types of a cell, in an object that its giver cannot change. */
  static @Nullable Object copyOf(@Nullable Object given) {
    Object value = present(given);
    return value == null ? null : plain(value);
  }

  private static @Nullable Object present(@Nullable Object value) {
    return switch (value) {
      case OptionalDouble number -> number.isPresent() ? number.getAsDouble() : null;
      case OptionalLong number -> number.isPresent() ? number.getAsLong() : null;
      case OptionalInt number -> number.isPresent() ? number.getAsInt() : null;
      case Optional<?> optional -> optional.orElse(null);
      case null, default -> value;
    };
  }

  private static @Nullable Object plain(Object value) {
    return switch (value) {
      case Number number -> Double.isNaN(number.doubleValue()) ? null : plainNumber(number);
      case Duration span -> (double) span.toSeconds() + span.toNanosPart() / 1e9;
      case Boolean _ -> value;
      case float[] floats -> floats.clone();
      case double[] doubles -> doubles.length == 0 ? null : doubles.clone();
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case List<?> list -> plainArray(list.toArray());
      case Object _ when value.getClass().isArray() -> plainArray(value);
      default -> {
        Instant time = instantOf(value);
        yield time != null ? time : value.toString().isEmpty() ? null : value.toString();
      }
    };
  }

  private static Object plainNumber(Number number) {
    if (number instanceof Float || number instanceof Double) {
      return number;
    }
    boolean isWhole =
        switch (number) {
          case BigDecimal decimal ->
              decimal.compareTo(BigDecimal.valueOf(decimal.longValue())) == 0;
          case BigInteger whole -> whole.bitLength() < Long.SIZE;
          default -> (double) number.longValue() == number.doubleValue();
        };
    if (isWhole && number.longValue() != NumberColumn.MISSING_WHOLE) {
      return number.longValue();
    }
    return number.doubleValue();
  }

  private static @Nullable Object plainArray(Object array) {
    Object[] items = new Object[Array.getLength(array)];
    Arrays.setAll(items, i -> Array.get(array, i));
    if (!Arrays.stream(items).allMatch(item -> item == null || item instanceof Number)) {
      return Arrays.deepToString(items);
    }
    return items.length == 0
        ? null
        : Arrays.stream(items)
            .mapToDouble(item -> item instanceof Number number ? number.doubleValue() : Double.NaN)
            .toArray();
  }

  /** JDBC's dates and timestamps stand for a local time, whatever the JVM's zone. */
  private static @Nullable Instant instantOf(Object value) {
    return switch (value) {
      case java.sql.Date day -> instantOf(day.toLocalDate());
      case Timestamp time -> instantOf(time.toLocalDateTime());
      case Time _ -> null;
      case Date time -> time.toInstant();
      case LocalDate day -> instantOf(day.atStartOfDay());
      case LocalDateTime time -> time.toInstant(ZoneOffset.UTC);
      case OffsetDateTime time -> time.toInstant();
      case ZonedDateTime time -> time.toInstant();
      case Instant time -> time;
      default -> null;
    };
  }

  private long count(Class<?> type) {
    return cells.stream().filter(type::isInstance).count();
  }

  Column toColumn() {
    long present = count(Object.class);
    if (2 * count(Number.class) >= present) {
      return toNumbers();
    }
    if (count(Boolean.class) == present) {
      return BooleanColumn.of(name, cells.size(), row -> (Boolean) cells.get(row));
    }
    if (count(Instant.class) == present) {
      return TimeColumn.of(name, cells.toArray(new Instant[0]));
    }
    if (count(float[].class) + count(double[].class) == present) {
      return toVectors(count(double[].class) == 0);
    }
    return CategoryColumn.of(name, cells.size(), row -> cells.get(row) == null ? null : text(row));
  }

  private String text(int row) {
    return textOf(cells.get(row));
  }

  static String textOf(@Nullable Object cell) {
    return cell instanceof float[] || cell instanceof double[]
        ? Arrays.toString(vectorOf(cell))
        : Objects.toString(cell);
  }

  /** A few other values among numbers are invalid cells, as in a file. */
  private NumberColumn toNumbers() {
    double[] values = new double[cells.size()];
    Map<Integer, String> words = new HashMap<>();
    for (int row = 0; row < values.length; row++) {
      values[row] = cells.get(row) instanceof Number number ? number.doubleValue() : Double.NaN;
      if (cells.get(row) != null && Double.isNaN(values[row])) {
        words.put(row, text(row));
      }
    }
    long numbers = count(Number.class);
    if (numbers > 0 && count(Long.class) == numbers) {
      long[] wholes =
          cells.stream()
              .mapToLong(cell -> cell instanceof Long whole ? whole : NumberColumn.MISSING_WHOLE)
              .toArray();
      return NumberColumn.wrap(name, wholes).withWords(words);
    }
    if (numbers > 0 && count(Float.class) == numbers) {
      float[] floats = new float[values.length];
      for (int row = 0; row < values.length; row++) {
        floats[row] = (float) values[row];
      }
      return NumberColumn.wrap(name, floats).withWords(words);
    }
    return NumberColumn.wrap(name, values).withWords(words);
  }

  private static double[] vectorOf(Object cell) {
    double[] vector = new double[Array.getLength(cell)];
    Arrays.setAll(vector, axis -> Array.getDouble(cell, axis));
    return vector;
  }

  private VectorColumn toVectors(boolean isFloat) {
    double[][] vectors = new double[cells.size()][];
    for (int row = 0; row < vectors.length; row++) {
      Object cell = cells.get(row);
      if (cell != null) {
        vectors[row] = cell instanceof double[] vector ? vector : vectorOf(cell);
      }
    }
    VectorColumn column = VectorColumn.of(name, vectors);
    if (!isFloat) {
      return column;
    }
    int dimension = column.dimension();
    float[] floats = new float[vectors.length * dimension];
    for (int at = 0; at < floats.length; at++) {
      floats[at] = (float) column.get(at / dimension, at % dimension);
    }
    return VectorColumn.wrap(name, floats, dimension);
  }
}
