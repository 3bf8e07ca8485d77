package dev.barrow.table;

import dev.barrow.access.Internals;
import dev.barrow.internal.ByteReader;
import dev.barrow.internal.ByteWriter;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A table as bytes that give the same table back. The layout is in docs/formats.md. */
final class TableBytes {
  private static final int FLOAT64 = 0;
  private static final int FLOAT32 = 1;
  private static final int INT32 = 2;
  private static final int INT64 = 3;
  private static final int TEXT = 4;
  private static final int TRUTH = 5;
  private static final int TIME = 6;
  private static final int VECTOR = 7;

  static {
    Internals.installExceptions();
  }

  private TableBytes() {}

  static byte[] of(Table table) {
    ByteWriter out = new ByteWriter();
    out.list(table.columns(), column -> write(column, out))
        .optional(table.weights().orElse(null), column -> write(column, out))
        .optional(table.groups().orElse(null), column -> write(column, out));
    table.origin().writeTo(out);
    return out.toArray();
  }

  static Table read(ByteBuffer bytes) {
    ByteReader in = new ByteReader(bytes);
    try {
      Table table = Table.of(in.list(() -> readColumn(in)));
      if (in.flag()) {
        table = table.withWeights(readColumn(in));
      }
      if (in.flag()) {
        table = table.withGroups(readColumn(in).asCategories());
      }
      table = table.with(Origin.read(in));
      if (bytes.hasRemaining()) {
        throw new IllegalArgumentException(bytes.remaining() + " bytes follow the table");
      }
      return table;
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("the table's bytes are damaged or cut short", e);
    }
  }

  private static void write(Column column, ByteWriter out) {
    out.text(column.name()).int32(column.size());
    switch (column) {
      case NumberColumn numbers -> writeNumbers(numbers, out);
      case CategoryColumn text -> writeCodes(text, out.int8(TEXT).texts(text.labels()));
      case BooleanColumn truths -> writeCodes(truths.asCategories(), out.int8(TRUTH));
      case TimeColumn times -> {
        out.int8(TIME);
        IntStream.range(0, times.size()).forEach(row -> out.int64(times.epochMicros(row)));
      }
      case VectorColumn vectors ->
          writeNumbers(vectors.coordinates(), out.int8(VECTOR).int32(vectors.dimension()));
    }
  }

  private static Column readColumn(ByteReader in) {
    String name = in.text();
    int size = in.int32();
    int type = in.int8();
    return switch (type) {
      case TEXT -> {
        List<String> labels = in.texts();
        yield CategoryColumn.ofCodes(name, labels, size, readCodes(labels.size(), size, in));
      }
      case TRUTH -> {
        IntUnaryOperator codes = readCodes(2, size, in);
        yield BooleanColumn.of(
            name, size, row -> codes.applyAsInt(row) < 0 ? null : codes.applyAsInt(row) > 0);
      }
      case TIME -> TimeColumn.wrap(name, readLongs(size, in));
      case VECTOR -> {
        int dimension = in.int32();
        int count = Math.clamp((long) size * dimension, -1, Integer.MAX_VALUE);
        NumberColumn coordinates = readNumbers(name, in.int8(), count, in);
        yield coordinates.values() instanceof float[] floats
            ? VectorColumn.wrap(name, floats, dimension)
            : VectorColumn.wrap(name, coordinates.toArray(), dimension);
      }
      default -> readNumbers(name, type, size, in);
    };
  }

  private static void writeNumbers(NumberColumn column, ByteWriter out) {
    Object values = column.values();
    boolean isWide = values instanceof double[] || values instanceof long[];
    long length = (isWide ? 8L : 4L) * column.size();
    ByteBuffer bytes = out.room(1 + length);
    switch (values) {
      case double[] doubles -> bytes.put((byte) FLOAT64).asDoubleBuffer().put(doubles);
      case float[] floats -> bytes.put((byte) FLOAT32).asFloatBuffer().put(floats);
      case int[] ints -> bytes.put((byte) INT32).asIntBuffer().put(ints);
      default -> bytes.put((byte) INT64).asLongBuffer().put((long[]) values);
    }
    bytes.position(bytes.position() + (int) length);
    out.list(
        Arrays.stream(column.invalidRows())
            .filter(row -> Double.isNaN(column.get(row)))
            .boxed()
            .toList(),
        row -> out.int32(row).text(column.text(row)));
  }

  private static NumberColumn readNumbers(String name, int type, int size, ByteReader in) {
    NumberColumn numbers =
        switch (type) {
          case FLOAT64 -> {
            DoubleBuffer stored = in.take(8L * size).asDoubleBuffer();
            yield NumberColumn.wrap(name, DoubleBuffer.allocate(size).put(stored).array());
          }
          case FLOAT32 -> {
            FloatBuffer stored = in.take(4L * size).asFloatBuffer();
            yield NumberColumn.wrap(name, FloatBuffer.allocate(size).put(stored).array());
          }
          case INT32 -> {
            IntBuffer stored = in.take(4L * size).asIntBuffer();
            yield NumberColumn.wrap(name, IntBuffer.allocate(size).put(stored).array());
          }
          case INT64 -> NumberColumn.wrap(name, readLongs(size, in));
          default -> throw new IllegalArgumentException("there is no column of the type " + type);
        };
    Map<Integer, String> words = new HashMap<>();
    in.list(() -> Map.entry(in.int32(), in.text()))
        .forEach(word -> words.put(word.getKey(), word.getValue()));
    return numbers.withWords(words);
  }

  private static long[] readLongs(int size, ByteReader in) {
    LongBuffer stored = in.take(8L * size).asLongBuffer();
    return LongBuffer.allocate(size).put(stored).array();
  }

  private static void writeCodes(CategoryColumn column, ByteWriter out) {
    IntConsumer writer = column.labels().size() <= Byte.MAX_VALUE ? out::int8 : out::int32;
    IntStream.range(0, column.size()).map(column::code).forEach(writer);
  }

  private static IntUnaryOperator readCodes(int labels, int size, ByteReader in) {
    return labels <= Byte.MAX_VALUE ? in.take(size)::get : in.take(4L * size).asIntBuffer()::get;
  }
}
