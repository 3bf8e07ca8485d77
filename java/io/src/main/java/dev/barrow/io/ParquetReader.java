package dev.barrow.io;

import dev.barrow.io.ParquetField.Sort;
import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet table of one or more parts, a column on each thread. */
final class ParquetReader {
  private final Reading reading;

  /** Those that have rows. */
  private final List<ParquetFile> files;

  private ParquetReader(Reading reading, List<ParquetFile> files) {
    this.reading = reading;
    this.files = files;
  }

  static Table read(List<ParquetPart> parts, Reading reading) {
    ParquetFile[] files = new ParquetFile[parts.size()];
    reading.device().forEach(files.length, i -> files[i] = ParquetFile.open(parts.get(i), reading));
    reading.requireRows(Arrays.stream(files).mapToLong(ParquetFile::rows).sum());
    return new ParquetReader(reading, Arrays.stream(files).filter(file -> file.rows() > 0).toList())
        .readTable();
  }

  private Table readTable() {
    Set<String> names = new LinkedHashSet<>();
    Set<String> index = new HashSet<>();
    files.forEach(file -> names.addAll(file.fields().keySet()));
    files.forEach(file -> names.addAll(file.part().partition().keySet()));
    files.forEach(file -> index.addAll(file.index()));
    Selection selection = new Selection(List.copyOf(names), true, reading);
    List<Selection.Wanted> wanted = selection.wanted();
    List<String> nested =
        wanted.stream()
            .filter(this::isNested)
            .map(column -> selection.label(column.place()))
            .toList();
    if (!nested.isEmpty() && !reading.options().columns.isEmpty()) {
      throw reading.refusal(nested.get(0) + " is nested, and cannot be read");
    }
    @Nullable Column[] columns = new Column[wanted.size()];
    reading
        .device()
        .forEach(
            columns.length,
            i -> columns[i] = isNested(wanted.get(i)) ? null : readColumn(wanted.get(i)));
    Table table = selection.tableOf(columns);
    table = table.indexedBy(table.names().stream().filter(index::contains).toArray(String[]::new));
    return selection.withRoles(
        nested.isEmpty() ? table : table.withNote("left out nested " + Names.brief(nested)),
        columns);
  }

  private boolean isNested(Selection.Wanted column) {
    return files.stream().anyMatch(file -> file.isNested(column.name()));
  }

  private Column readColumn(Selection.Wanted column) {
    String name = column.name();
    ParquetField common = commonField(name).orElse(null);
    boolean isList = common != null && common.isList();
    try {
      if (common != null && isList && common.sort() == Sort.NUMBERS && !column.isVerbatim()) {
        Optional<VectorColumn> vectors = readVectors(name);
        if (vectors.isPresent()) {
          return vectors.get();
        }
      }
      ParquetCells[] cells = new ParquetCells[files.size()];
      reading.device().forEach(cells.length, i -> cells[i] = cellsOf(files.get(i), name, isList));
      return ParquetCells.joined(cells).toColumn(name, common, column.isVerbatim());
    } catch (InputException e) {
      throw e;
    } catch (IllegalArgumentException e) {
      throw reading.refusal("column '" + Names.printable(name) + "' " + e.getMessage());
    }
  }

  private Optional<VectorColumn> readVectors(String name) {
    int[] firstRows = new int[files.size() + 1];
    for (int i = 0; i < files.size(); i++) {
      firstRows[i + 1] = firstRows[i] + (int) files.get(i).rows();
    }
    ParquetVectors vectors =
        new ParquetVectors(
            firstRows[files.size()],
            files.stream().mapToLong(file -> file.entries(name)).sum(),
            files.stream()
                .flatMap(file -> typedField(file, name).stream())
                .allMatch(ParquetField::isFloat));
    reading
        .device()
        .forEach(
            files.size(),
            i ->
                typedField(files.get(i), name)
                    .ifPresent(
                        field -> files.get(i).read(field, vectors.from(firstRows[i]), reading)));
    return vectors.toColumn(name);
  }

  private static Optional<ParquetField> typedField(ParquetFile file, String name) {
    return file.field(name).filter(field -> field.sort() != Sort.NULLS);
  }

  private ParquetCells cellsOf(ParquetFile file, String name, boolean isList) {
    Optional<ParquetField> field = typedField(file, name);
    if (field.isEmpty()) {
      return ParquetCells.repeating(
          file.part().partition().getOrDefault(name, ""), (int) file.rows(), isList);
    }
    ParquetCells cells = new ParquetCells();
    file.read(field.get(), cells, reading);
    return cells;
  }

  /** Returns a field that stands for a column in all parts, or nothing if only folders name it. */
  private Optional<ParquetField> commonField(String name) {
    List<ParquetField> fields = files.stream().flatMap(file -> file.field(name).stream()).toList();
    List<ParquetField> typed = fields.stream().filter(field -> field.sort() != Sort.NULLS).toList();
    if (typed.stream()
        .anyMatch(field ->
            field.sort() != typed.get(0).sort() || field.isList() != typed.get(0).isList())) {
      throw reading.refusal(
          "its parts have different types in column '" + Names.printable(name) + "'");
    }
    return (typed.isEmpty() ? fields : typed).stream().findFirst();
  }
}
