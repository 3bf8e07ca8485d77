package dev.barrow.cli.input;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveStringifier;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Reads the flat columns of a Parquet file, one row group at a time. */
final class ParquetReader {
  private ParquetReader() {}

  static Table read(String file, Path path, ReadOptions options, LongConsumer onRead) {
    ParquetReadOptions settings =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs())
            .usePageChecksumVerification()
            .build();
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(path), settings)) {
      return read(file, reader, options, onRead);
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      String reason = String.valueOf(cause.getMessage());
      throw new InputException(
          file,
          "this Parquet file cannot be read: "
              + (reason.contains("magic number")
                  ? "it is cut short"
                  : reason.lines().findFirst().orElse("").replaceAll("\\p{Cc}", " ")));
    }
  }

  private static Table read(
      String file, ParquetFileReader reader, ReadOptions options, LongConsumer onRead)
      throws IOException {
    List<Type> fields = reader.getFileMetaData().getSchema().getFields();
    Columns columns =
        Columns.choose(
            file,
            fields.stream().map(Type::getName).toList(),
            true,
            fields.stream().map(ParquetReader::kindOf).toList(),
            options);
    int[] sources = Rows.sourcesOf(columns);
    for (int source : sources) {
      if (kindOf(fields.get(source)) != Cells.Kind.NUMBER) {
        throw new InputException(file, columns.label(source) + " does not hold numbers");
      }
    }
    if (columns.groups() >= 0 && !isFlat(fields.get(columns.groups()))) {
      throw new InputException(
          file, columns.label(columns.groups()) + " is nested, and cannot name groups");
    }
    if ((double) reader.getRecordCount() * columns.coordinates().size() * Double.BYTES
        >= Integer.MAX_VALUE) {
      throw new InputException(
          file, "its " + reader.getRecordCount() + " rows are over the 2 GiB limit");
    }
    List<Integer> wanted =
        IntStream.concat(Arrays.stream(sources), IntStream.of(columns.groups()))
            .filter(source -> source >= 0)
            .boxed()
            .toList();
    MessageType schema =
        new MessageType("rows", wanted.stream().distinct().map(fields::get).toList());
    reader.setRequestedSchema(schema);
    Rows rows = new Rows(columns, false);
    double[] values = new double[sources.length];
    for (PageReadStore pages = reader.readNextRowGroup();
        pages != null;
        pages = reader.readNextRowGroup()) {
      ColumnReadStoreImpl store =
          new ColumnReadStoreImpl(
              pages,
              new GroupRecordConverter(schema).getRootConverter(),
              schema,
              reader.getFileMetaData().getCreatedBy());
      Map<Integer, Cursor> cursors = new HashMap<>();
      Cursor[] inOrder =
          wanted.stream()
              .map(
                  source ->
                      cursors.computeIfAbsent(
                          source,
                          same ->
                              new Cursor(
                                  store.getColumnReader(
                                      schema.getColumnDescription(
                                          new String[] {fields.get(source).getName()})))))
              .toArray(Cursor[]::new);
      Cursor[] distinct = cursors.values().toArray(Cursor[]::new);
      for (long row = 0; row < pages.getRowCount(); row++) {
        Arrays.setAll(values, i -> inOrder[i].number());
        rows.addChecked(values, file, options);
        if (columns.groups() >= 0) {
          rows.addGroup(inOrder[sources.length].text());
        }
        for (Cursor cursor : distinct) {
          cursor.reader.consume();
        }
      }
      long bytes = reader.getRowGroups().stream().mapToLong(BlockMetaData::getCompressedSize).sum();
      onRead.accept(
          (long)
              ((double) bytes * (double) pages.getRowCount() / (double) reader.getRecordCount()));
    }
    return Table.of(file, columns, rows, List.of(), options);
  }

  private static boolean isFlat(Type field) {
    return field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED);
  }

  private static Cells.Kind kindOf(Type field) {
    if (!isFlat(field)) {
      return Cells.Kind.OTHER;
    }
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation
        || meaning instanceof Float16LogicalTypeAnnotation) {
      return Cells.Kind.NUMBER;
    }
    if (meaning instanceof DateLogicalTypeAnnotation
        || meaning instanceof TimeLogicalTypeAnnotation
        || meaning instanceof TimestampLogicalTypeAnnotation) {
      return Cells.Kind.DATE;
    }
    return switch (field.asPrimitiveType().getPrimitiveTypeName()) {
      case INT32, INT64, FLOAT, DOUBLE -> Cells.Kind.NUMBER;
      case INT96 -> Cells.Kind.DATE;
      case BINARY -> Cells.Kind.TEXT;
      default -> Cells.Kind.OTHER;
    };
  }

  /** One column's value in the current row. */
  private static final class Cursor {
    private final ColumnReader reader;
    private final PrimitiveType type;
    private final int levelWhenPresent;
    private final int decimals;
    private final boolean isDecimal;
    private final boolean isUnsigned;

    Cursor(ColumnReader reader) {
      this.reader = reader;
      type = reader.getDescriptor().getPrimitiveType();
      levelWhenPresent = reader.getDescriptor().getMaxDefinitionLevel();
      LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
      isDecimal = meaning instanceof DecimalLogicalTypeAnnotation;
      decimals = meaning instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getScale() : 0;
      isUnsigned = meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
    }

    double number() {
      if (reader.getCurrentDefinitionLevel() < levelWhenPresent) {
        return Double.NaN;
      }
      return switch (type.getPrimitiveTypeName()) {
        case DOUBLE -> reader.getDouble();
        case FLOAT -> reader.getFloat();
        case INT32 ->
            scaled(isUnsigned ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger());
        case INT64 -> scaled(reader.getLong()) + (isUnsigned && reader.getLong() < 0 ? 0x1p64 : 0);
        default ->
            isDecimal
                ? new BigDecimal(new BigInteger(reader.getBinary().getBytes()), decimals)
                    .doubleValue()
                : NpyReader.half(reader.getBinary().get2BytesLittleEndian() & 0xffff);
      };
    }

    private double scaled(long digits) {
      return decimals == 0 ? (double) digits : BigDecimal.valueOf(digits, decimals).doubleValue();
    }

    String text() {
      if (reader.getCurrentDefinitionLevel() < levelWhenPresent) {
        return "";
      }
      PrimitiveStringifier words = type.stringifier();
      return switch (type.getPrimitiveTypeName()) {
        case BOOLEAN -> words.stringify(reader.getBoolean());
        case INT32 -> words.stringify(reader.getInteger());
        case INT64 -> words.stringify(reader.getLong());
        case FLOAT -> words.stringify(reader.getFloat());
        case DOUBLE -> words.stringify(reader.getDouble());
        default -> words.stringify(reader.getBinary());
      };
    }
  }
}
