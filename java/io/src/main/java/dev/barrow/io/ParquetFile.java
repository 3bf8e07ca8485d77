package dev.barrow.io;

import dev.barrow.table.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.Type;

/**
 * A Parquet file whose footer has been read. Any thread may read one of its columns.
 *
 * @param rowGroups those that have rows, for each column
 * @param fields its columns by name, among which a nested one is empty
 * @param index the names of a pandas index
 */
record ParquetFile(
    ParquetPart part,
    long rows,
    Map<String, List<Group>> rowGroups,
    Map<String, Optional<ParquetField>> fields,
    List<String> index) {
  /** One column of a row group. */
  record Group(long rows, ColumnChunkMetaData column) {}

  /** Takes in a column's row groups in turn. */
  interface GroupReader {
    /** Returns the number of rows that it found. */
    long read(ParquetPages pages) throws IOException;
  }

  private static final ParquetReadOptions SETTINGS =
      ParquetReadOptions.builder(new PlainParquetConfiguration())
          .withCodecFactory(new ParquetCodecs())
          .build();

  static ParquetFile open(ParquetPart part, Reading reading) {
    try (ParquetFileReader reader =
        ParquetFileReader.open(new LocalInputFile(part.file()), SETTINGS)) {
      FileMetaData about = reader.getFileMetaData();
      ParquetFooter extras = ParquetFooter.of(about.getKeyValueMetaData());
      Map<String, Optional<ParquetField>> fields = new LinkedHashMap<>();
      for (Type field : about.getSchema().getFields()) {
        String name = field.getName();
        if (fields.put(name, ParquetField.of(field, extras.ticksPerSecond().get(name))) != null) {
          throw new IOException("two columns are named '" + Names.printable(name) + "'");
        }
      }
      return new ParquetFile(
          part, reader.getRecordCount(), byColumn(reader.getRowGroups()), fields, extras.index());
    } catch (IOException | RuntimeException e) {
      throw refusal(part, e, reading);
    }
  }

  private static Map<String, List<Group>> byColumn(List<BlockMetaData> groups) {
    Map<String, List<Group>> byColumn = new HashMap<>();
    for (BlockMetaData group : groups) {
      for (ColumnChunkMetaData column : group.getColumns()) {
        if (group.getRowCount() > 0) {
          byColumn
              .computeIfAbsent(column.getPath().toArray()[0], _ -> new ArrayList<>())
              .add(new Group(group.getRowCount(), column));
        }
      }
    }
    return byColumn;
  }

  boolean isNested(String name) {
    return fields.containsKey(name) && field(name).isEmpty();
  }

  Optional<ParquetField> field(String name) {
    return fields.getOrDefault(name, Optional.empty());
  }

  /** Returns the number of a column's values and nulls, in which a row has at least one. */
  long entries(String name) {
    List<Group> groups = rowGroups.getOrDefault(name, List.of());
    return Math.max(rows, groups.stream().mapToLong(each -> each.column().getValueCount()).sum());
  }

  void read(ParquetField field, GroupReader reader, Reading reading) {
    try {
      long total = 0;
      for (Group group : rowGroups.getOrDefault(field.leaf().getPath()[0], List.of())) {
        try (ParquetChunk pages = new ParquetChunk(part.file(), group.column())) {
          long found = reader.read(new ParquetPages(pages, field));
          if (found != group.rows()) {
            throw new IOException(
                "a column has " + found + " rows, where the footer says " + group.rows());
          }
          total += found;
        }
      }
      if (total != rows) {
        throw new IOException("its footer is damaged");
      }
    } catch (IOException | RuntimeException e) {
      throw refusal(part, e, reading);
    }
    reading.progress().add(part.file().toFile().length() / fields.size());
  }

  private static InputException refusal(ParquetPart part, Exception failure, Reading reading) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    boolean isExplained =
        cause.getMessage() != null
            && !(cause instanceof IndexOutOfBoundsException
                || cause instanceof NullPointerException);
    String reason = isExplained ? String.valueOf(cause.getMessage()) : "it is damaged";
    boolean isAlone = part.name().isEmpty();
    if (reason.contains("is not a Parquet file")) {
      reason = isAlone ? "it is cut short" : "it is cut short, or in another format";
    }
    return reading.refusal(
        (isAlone ? "this Parquet file" : "its Parquet part '" + Names.printable(part.name()) + "'")
            + " cannot be read: "
            + reason.lines().findFirst().orElse("").replaceAll("\\p{Cc}", " "));
  }
}
