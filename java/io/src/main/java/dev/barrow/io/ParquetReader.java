package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.io.ParquetField.Sort;
import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a Parquet table, and the columns of each row group, side by side. */
final class ParquetReader {
  /** A part with what its footer says. A nested column has no field. */
  private record Described(
      ParquetPart part,
      Map<String, Optional<ParquetField>> fields,
      List<String> index,
      long rows) {}

  private interface Use<T> {
    T of(ParquetFileReader reader) throws IOException;
  }

  private final Reading reading;

  private ParquetReader(Reading reading) {
    this.reading = reading;
  }

  static Table read(List<ParquetPart> parts, Reading reading) {
    ParquetReader reader = new ParquetReader(reading);
    Described[] described = new Described[parts.size()];
    reading
        .device()
        .forEach(
            parts.size(),
            i -> described[i] = reader.open(parts.get(i), file -> describe(parts.get(i), file)));
    reading.requireRows(Arrays.stream(described).mapToLong(Described::rows).sum());
    return reader.readTable(Arrays.stream(described).filter(part -> part.rows() > 0).toList());
  }

  private <T> T open(ParquetPart part, Use<T> use) {
    ParquetReadOptions settings =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs())
            .usePageChecksumVerification()
            .build();
    try (ParquetFileReader reader =
        ParquetFileReader.open(new LocalInputFile(part.file()), settings)) {
      return use.of(reader);
    } catch (InputException | CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      Throwable cause = e;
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
      throw reading.refusal(
          (isAlone
                  ? "this Parquet file"
                  : "its Parquet part '" + Names.printable(part.name()) + "'")
              + " cannot be read: "
              + reason.lines().findFirst().orElse("").replaceAll("\\p{Cc}", " "));
    }
  }

  private static Described describe(ParquetPart part, ParquetFileReader reader) throws IOException {
    FileMetaData about = reader.getFileMetaData();
    ParquetFooter footer = ParquetFooter.of(about.getKeyValueMetaData());
    Map<String, Optional<ParquetField>> fields = new LinkedHashMap<>();
    for (Type field : about.getSchema().getFields()) {
      if (fields.put(
              field.getName(), ParquetField.of(field, footer.ticksPerSecond().get(field.getName())))
          != null) {
        throw new IOException("two columns are named '" + Names.printable(field.getName()) + "'");
      }
    }
    return new Described(part, fields, footer.index(), reader.getRecordCount());
  }

  private Table readTable(List<Described> parts) {
    Set<String> names = new LinkedHashSet<>();
    Set<String> index = new HashSet<>();
    parts.forEach(part -> names.addAll(part.fields().keySet()));
    parts.forEach(part -> names.addAll(part.part().partition().keySet()));
    parts.forEach(part -> index.addAll(part.index()));
    Selection selection = new Selection(List.copyOf(names), true, reading);
    List<Selection.Wanted> wanted = selection.wanted();
    List<String> nested = new ArrayList<>();
    Map<String, Optional<ParquetField>> fields = new LinkedHashMap<>();
    for (Selection.Wanted column : wanted) {
      if (parts.stream()
          .anyMatch(part -> Optional.empty().equals(part.fields().get(column.name())))) {
        nested.add(selection.label(column.place()));
      } else {
        fields.put(column.name(), commonField(parts, column.name()));
      }
    }
    if (!nested.isEmpty() && !reading.options().columns.isEmpty()) {
      throw reading.refusal(nested.get(0) + " is nested, and cannot be read");
    }
    Map<String, ParquetCells> cells = readCells(parts, fields);
    @Nullable Column[] columns = new Column[wanted.size()];
    reading
        .device()
        .forEach(wanted.size(), i -> columns[i] = assemble(wanted.get(i), cells, fields, wanted));
    Table table = selection.tableOf(columns);
    table = table.indexedBy(table.names().stream().filter(index::contains).toArray(String[]::new));
    return selection.withRoles(
        nested.isEmpty() ? table : table.withNote("left out nested " + Names.brief(nested)),
        columns);
  }

  /** Lets go of the cells, unless another of the wanted columns is made of them too. */
  private @Nullable Column assemble(
      Selection.Wanted column,
      Map<String, ParquetCells> cells,
      Map<String, Optional<ParquetField>> fields,
      List<Selection.Wanted> all) {
    ParquetCells own = cells.get(column.name());
    if (own == null) {
      return null;
    }
    ParquetCells taken = new ParquetCells();
    boolean isShared = all.stream().filter(each -> each.place() == column.place()).count() > 1;
    if (!isShared) {
      taken.absorb(own);
    }
    ParquetField field = fields.getOrDefault(column.name(), Optional.empty()).orElse(null);
    return (isShared ? own : taken).toColumn(column.name(), field, column.isVerbatim());
  }

  /** Returns a field that stands for a column in all parts, or nothing if only folders name it. */
  private Optional<ParquetField> commonField(List<Described> parts, String name) {
    List<ParquetField> fields =
        parts.stream()
            .flatMap(part -> part.fields().getOrDefault(name, Optional.empty()).stream())
            .toList();
    List<ParquetField> typed = fields.stream().filter(field -> field.sort() != Sort.NULLS).toList();
    if (typed.stream()
        .anyMatch(
            field ->
                field.sort() != typed.get(0).sort() || field.isList() != typed.get(0).isList())) {
      throw reading.refusal(
          "its parts have different types in column '" + Names.printable(name) + "'");
    }
    return (typed.isEmpty() ? fields : typed).stream().findFirst();
  }

  private Map<String, ParquetCells> readCells(
      List<Described> parts, Map<String, Optional<ParquetField>> fields) {
    List<Map<String, ParquetCells>> byPart = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Map<String, ParquetCells> cells = new LinkedHashMap<>();
      fields.keySet().forEach(name -> cells.put(name, new ParquetCells()));
      byPart.add(cells);
    }
    reading.device().forEach(parts.size(), i -> readPart(parts.get(i), fields, byPart.get(i)));
    for (Map<String, ParquetCells> later : byPart.subList(1, parts.size())) {
      byPart.get(0).forEach((name, cells) -> cells.absorb(Objects.requireNonNull(later.get(name))));
    }
    return byPart.get(0);
  }

  private void readPart(
      Described part, Map<String, Optional<ParquetField>> common, Map<String, ParquetCells> cells) {
    List<Map.Entry<ParquetField, ParquetCells>> stored = new ArrayList<>();
    cells.forEach(
        (name, column) -> {
          Optional<ParquetField> field =
              part.fields()
                  .getOrDefault(name, Optional.empty())
                  .filter(each -> each.sort() != Sort.NULLS);
          if (field.isPresent()) {
            stored.add(Map.entry(field.get(), column));
          } else {
            boolean isList =
                common
                    .getOrDefault(name, Optional.empty())
                    .filter(ParquetField::isList)
                    .isPresent();
            column.repeat(
                part.part().partition().getOrDefault(name, "").getBytes(UTF_8),
                (int) part.rows(),
                isList);
          }
        });
    if (!stored.isEmpty()) {
      open(part.part(), reader -> readRowGroups(reader, stored));
    }
  }

  /** Returns the number of rows. */
  private long readRowGroups(
      ParquetFileReader reader, List<Map.Entry<ParquetField, ParquetCells>> columns)
      throws IOException {
    FileMetaData about = reader.getFileMetaData();
    MessageType schema =
        new MessageType(
            "row",
            columns.stream()
                .map(column -> about.getSchema().getType(column.getKey().leaf().getPath()[0]))
                .toList());
    reader.setRequestedSchema(schema);
    long bytes = reader.getRowGroups().stream().mapToLong(group -> group.getCompressedSize()).sum();
    for (PageReadStore pages = reader.readNextRowGroup();
        pages != null;
        pages = reader.readNextRowGroup()) {
      PageReadStore group = pages;
      long rows = group.getRowCount();
      long share =
          (long)
              ((double) bytes * (double) rows / (double) reader.getRecordCount() / columns.size());
      reading
          .device()
          .forEach(
              columns.size(),
              i -> {
                ParquetField field = columns.get(i).getKey();
                try {
                  columns.get(i).getValue().read(field, group.getPageReader(field.leaf()), rows);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
                reading.progress().add(share);
              });
    }
    return reader.getRecordCount();
  }
}
