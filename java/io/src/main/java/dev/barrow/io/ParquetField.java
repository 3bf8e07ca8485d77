package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveStringifier;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column of a Parquet file that holds single values or lists of them.
 *
 * @param listLevel the definition level from which a list has an element, or 0 for single values
 */
record ParquetField(ColumnDescriptor leaf, int listLevel, Sort sort, Decoder decoder) {
  enum Sort {
    NUMBERS,
    TIMES,
    BOOLEANS,
    TEXT,

    /** Arrow's type for a column of nothing but nulls. */
    NULLS
  }

  /** Adds a reader's next value. */
  interface Decoder extends BiConsumer<ValuesReader, ChunkBuilder> {}

  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  /** Returns nothing for a struct, a map, or a list of anything but single values. */
  static Optional<ParquetField> of(Type field, @Nullable Long ticksPerSecond) {
    MessageType alone = new MessageType("row", field);
    List<ColumnDescriptor> leaves = alone.getColumns();
    if (leaves.size() != 1) {
      return Optional.empty();
    }
    ColumnDescriptor leaf = leaves.get(0);
    boolean isList = leaf.getMaxRepetitionLevel() == 1;
    boolean isMarked = field.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation;
    if (!field.isPrimitive() && !(isList && isMarked && leaf.getPath().length <= 3)) {
      return Optional.empty();
    }
    int listLevel = !isList ? 0 : field.isRepetition(Type.Repetition.OPTIONAL) ? 2 : 1;
    PrimitiveType type = leaf.getPrimitiveType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (ticksPerSecond != null
        && type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT64) {
      // fastparquet stores every duration as a time of day, in that type's own unit.
      double ticks =
          meaning instanceof TimeLogicalTypeAnnotation time
              ? ticksOf(time.getUnit())
              : (double) ticksPerSecond;
      return Optional.of(
          new ParquetField(
              leaf,
              listLevel,
              Sort.NUMBERS,
              (from, to) -> to.addDouble((double) from.readLong() / ticks)));
    }
    Decoder times = timesOf(type);
    Decoder numbers = times == null ? numbersOf(type) : null;
    if (times != null) {
      return Optional.of(new ParquetField(leaf, listLevel, Sort.TIMES, times));
    }
    if (numbers != null) {
      boolean isNull = meaning instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
      return Optional.of(
          new ParquetField(leaf, listLevel, isNull ? Sort.NULLS : Sort.NUMBERS, numbers));
    }
    return Optional.of(
        type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BOOLEAN
            ? new ParquetField(
                leaf,
                listLevel,
                Sort.BOOLEANS,
                (from, to) -> addText(to, from.readBoolean() ? TRUE : FALSE))
            : new ParquetField(leaf, listLevel, Sort.TEXT, textOf(type)));
  }

  boolean isList() {
    return listLevel > 0;
  }

  boolean isFloat() {
    PrimitiveType type = leaf.getPrimitiveType();
    return type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FLOAT
        || type.getLogicalTypeAnnotation() instanceof Float16LogicalTypeAnnotation;
  }

  private static long ticksOf(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000L;
      case MICROS -> 1_000_000L;
      case NANOS -> 1_000_000_000L;
    };
  }

  private static @Nullable Decoder timesOf(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return (from, to) -> to.add(Tag.TIME, from.readInteger() * MICROS_PER_DAY);
    }
    if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
      return (from, to) -> {
        ByteBuffer bytes = from.readBytes().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long micros = bytes.getLong() / 1000;
        to.add(Tag.TIME, ((long) bytes.getInt() - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + micros);
      };
    }
    TimeUnit unit =
        meaning instanceof TimestampLogicalTypeAnnotation stamp
            ? stamp.getUnit()
            : meaning instanceof TimeLogicalTypeAnnotation time ? time.getUnit() : null;
    if (unit == null) {
      return null;
    }
    boolean isShort = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT32;
    return (from, to) -> {
      long ticks = isShort ? from.readInteger() : from.readLong();
      to.add(
          Tag.TIME,
          unit == TimeUnit.NANOS
              ? Math.floorDiv(ticks, 1000)
              : unit == TimeUnit.MILLIS ? 1000 * ticks : ticks);
    };
  }

  private static @Nullable Decoder numbersOf(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      int scale = decimal.getScale();
      return switch (type.getPrimitiveTypeName()) {
        case INT32 -> (from, to) -> addDecimal(to, BigInteger.valueOf(from.readInteger()), scale);
        case INT64 -> (from, to) -> addDecimal(to, BigInteger.valueOf(from.readLong()), scale);
        default -> (from, to) -> addDecimal(to, new BigInteger(from.readBytes().getBytes()), scale);
      };
    }
    if (meaning instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation) {
      return (from, to) -> to.addDouble(secondsOf(from.readBytes().toByteBuffer()));
    }
    if (meaning instanceof Float16LogicalTypeAnnotation) {
      return (from, to) ->
          addFloat(to, Float.float16ToFloat(from.readBytes().get2BytesLittleEndian()));
    }
    boolean isUnsigned = meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
    return switch (type.getPrimitiveTypeName()) {
      case DOUBLE -> (from, to) -> to.addDouble(from.readDouble());
      case FLOAT -> (from, to) -> addFloat(to, from.readFloat());
      case INT32 ->
          (from, to) ->
              to.add(
                  Tag.WHOLE,
                  isUnsigned ? Integer.toUnsignedLong(from.readInteger()) : from.readInteger());
      case INT64 -> (from, to) -> addLong(to, from.readLong(), isUnsigned);
      default -> null;
    };
  }

  /** An interval is months, days and milliseconds. A month counts as 30 days, as in SQL. */
  private static double secondsOf(ByteBuffer interval) {
    interval.order(ByteOrder.LITTLE_ENDIAN);
    double days = 30.0 * interval.getInt() + interval.getInt();
    return 86_400 * days + (double) Integer.toUnsignedLong(interval.getInt()) / 1000;
  }

  /** A number that a column of longs cannot hold keeps its digits as a label. */
  private static void addLong(ChunkBuilder to, long value, boolean isUnsigned) {
    if (isUnsigned ? value < 0 : value == Long.MIN_VALUE) {
      addText(
          to, (isUnsigned ? Long.toUnsignedString(value) : Long.toString(value)).getBytes(UTF_8));
    } else {
      to.add(Tag.WHOLE, value);
    }
  }

  private static void addDecimal(ChunkBuilder to, BigInteger digits, int scale) {
    if (digits.bitLength() < (scale == 0 ? Long.SIZE : 53) && scale <= Tag.MOST_DECIMALS) {
      to.add((byte) scale, digits.longValue());
    } else if (scale == 0) {
      addText(to, digits.toString().getBytes(UTF_8));
    } else {
      to.addDouble(new BigDecimal(digits, scale).doubleValue());
    }
  }

  private static void addFloat(ChunkBuilder to, float value) {
    if (Float.isNaN(value)) {
      to.addMissing();
    } else {
      to.add(Tag.FLOAT, Float.floatToRawIntBits(value));
    }
  }

  private static Decoder textOf(PrimitiveType type) {
    if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY) {
      return (from, to) -> {
        ByteBuffer bytes = from.readBytes().toByteBuffer();
        if (bytes.hasArray()) {
          int begin = bytes.arrayOffset() + bytes.position();
          to.addLabel(bytes.array(), begin, begin + bytes.remaining());
        } else {
          addText(to, from.readBytes().getBytes());
        }
      };
    }
    PrimitiveStringifier words = type.stringifier();
    return (from, to) -> addText(to, words.stringify(from.readBytes()).getBytes(UTF_8));
  }

  private static void addText(ChunkBuilder to, byte[] text) {
    to.addLabel(text, 0, text.length);
  }
}
