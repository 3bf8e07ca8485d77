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
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * A Parquet file whose footer has been read. Any thread may read one of its columns.
 *
 * @param rowGroups those of each column alone, since Apache's reader would go through all columns
 * @param fields its columns by name, among which a nested one is empty
 * @param index the names of a pandas index
 */
record ParquetFile(
    ParquetPart part,
    FileMetaData about,
    long rows,
    Map<String, List<BlockMetaData>> rowGroups,
    Map<String, Optional<ParquetField>> fields,
    List<String> index) {
  private static final ParquetReadOptions SETTINGS =
      ParquetReadOptions.builder(new PlainParquetConfiguration())
          .withCodecFactory(new ParquetCodecs())
          .usePageChecksumVerification()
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
          part,
          about,
          reader.getRecordCount(),
          byColumn(reader.getRowGroups()),
          fields,
          extras.index());
    } catch (IOException | RuntimeException e) {
      throw refusal(part, e, reading);
    }
  }

  private static Map<String, List<BlockMetaData>> byColumn(List<BlockMetaData> groups) {
    Map<String, List<BlockMetaData>> byColumn = new HashMap<>();
    for (BlockMetaData group : groups) {
      for (ColumnChunkMetaData column : group.getColumns()) {
        BlockMetaData alone = new BlockMetaData();
        alone.setRowCount(group.getRowCount());
        alone.addColumn(column);
        byColumn
            .computeIfAbsent(column.getPath().toArray()[0], name -> new ArrayList<>())
            .add(alone);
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

  /** Reads one column alone, so that only its bytes are in memory. */
  ParquetCells read(ParquetField field, Reading reading) {
    String name = field.leaf().getPath()[0];
    MessageType alone = new MessageType("row", about.getSchema().getType(name));
    ParquetMetadata narrowed =
        new ParquetMetadata(
            new FileMetaData(alone, Map.of(), about.getCreatedBy()),
            rowGroups.getOrDefault(name, List.of()));
    InputFile file = new LocalInputFile(part.file());
    ParquetCells cells = new ParquetCells();
    long found = 0;
    try (ParquetFileReader reader =
        ParquetFileReader.open(file, narrowed, SETTINGS, file.newStream())) {
      for (PageReadStore group = reader.readNextRowGroup();
          group != null;
          group = reader.readNextRowGroup()) {
        cells.read(field, group.getPageReader(field.leaf()), group.getRowCount());
        found += group.getRowCount();
      }
      if (found != rows) {
        throw new IOException("its footer is damaged");
      }
    } catch (IOException | RuntimeException e) {
      throw refusal(part, e, reading);
    }
    reading.progress().add(part.file().toFile().length() / fields.size());
    return cells;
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
