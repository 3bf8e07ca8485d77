package dev.barrow.drift;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.barrow.Device;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.internal.ByteReader;
import dev.barrow.internal.ByteWriter;
import dev.barrow.internal.Checksum;
import dev.barrow.internal.Run;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a monitor keeps, and its stored formats, which docs/formats.md describes.
 *
 * @param scaled what the distance is measured from, unless the reference was given as a table
 */
record MonitorState(
    FittedReference reference,
    ComparisonOptions options,
    Calibration calibration,
    @Nullable ScaledReference scaled) {
  private static final byte[] MAGIC = "BARROWRF".getBytes(US_ASCII);
  private static final int VERSION = 2;

  MonitorState {
    if (reference.table().size() == 0) {
      throw new IllegalArgumentException("the reference has no rows");
    }
    options = options.with(reference.choice());
  }

  static MonitorState of(Table table, ComparisonOptions options) {
    ColumnChoice choice = options.choice();
    choice.requireExcludedIn(table, table);
    return new MonitorState(
        FittedReference.forManyTables(table, choice, choice.kindsIn(table)),
        options.with(options.run().quiet()),
        Calibration.NONE,
        null);
  }

  static MonitorState of(Sample rows, ScaledReference scaled) {
    Table table = tableOf(rows);
    ComparisonOptions options = Comparison.standard().withSeed(scaled.settings().seed()).options();
    MonitorState plain = of(table, options.with(options.choice().takingAllOf(table)));
    return new MonitorState(plain.reference, plain.options, plain.calibration, scaled);
  }

  /** A sample that has too many columns to compare one by one is one column of vectors. */
  static Table tableOf(Sample rows) {
    if (rows.dimension() <= FittedReference.MOST_COLUMNS) {
      return Table.of(rows);
    }
    Table table = Table.of(VectorColumn.wrap("1", rows.toArray(), rows.dimension())).withoutNames();
    return rows.isWeighted()
        ? table.withWeights(NumberColumn.wrap("weight", rows.masses()))
        : table;
  }

  MonitorState on(Device device) {
    Run run = options.run().on(Internals.opened(device).requireCpu("a monitor"));
    return new MonitorState(reference, options.with(run), calibration, scaled);
  }

  byte[] toBytes() {
    ByteWriter out = new ByteWriter().raw(MAGIC).int32(VERSION);
    ColumnChoice choice = options.choice();
    out.float64(options.level())
        .float64(options.tolerance())
        .float64(options.maxUnmatched())
        .int32(options.replicates())
        .text(options.method().name())
        .texts(choice.chosen())
        .texts(choice.excluded())
        .texts(choice.categorical())
        .texts(choice.numeric())
        .int64(options.run().seed())
        .list(reference.columns(), column -> out.int32(column.place()).text(column.kind().name()));
    calibration.writeTo(out);
    byte[] table = neededCells().toBytes();
    return out.int32(table.length)
        .raw(table)
        .optional(scaled, each -> each.writeTo(out))
        .checksum()
        .toArray();
  }

  /**
   * A column that takes no part keeps only its name, and an identifier only its own rows' labels.
   */
  private Table neededCells() {
    Table table = reference.table();
    Map<Integer, Kind> kinds = reference.kinds();
    return table.withColumns(
        IntStream.range(0, table.width())
            .mapToObj(place -> neededOf(table.column(place), kinds.get(place)))
            .toList());
  }

  private static Column neededOf(Column column, @Nullable Kind kind) {
    if (kind != null && (kind.isComparable() || !(column instanceof CategoryColumn))) {
      return column;
    }
    String[] cells = new String[column.size()];
    Arrays.setAll(cells, row -> kind == null || column.isMissing(row) ? null : column.text(row));
    return CategoryColumn.of(column.name(), cells);
  }

  static boolean isStoredIn(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    }
  }

  /** Some other large file is refused before it is read. */
  static byte[] readFile(Path file) throws IOException {
    requireMagic(isStoredIn(file));
    if (Files.size(file) > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException("a saved reference has at most 2 GiB");
    }
    return Files.readAllBytes(file);
  }

  private static void requireMagic(boolean isThere) {
    if (!isThere) {
      throw new IllegalArgumentException("this is not a reference that Barrow saved");
    }
  }

  static MonitorState parse(byte[] all) {
    requireMagic(Arrays.equals(Arrays.copyOf(all, MAGIC.length), MAGIC));
    String damaged = "the saved reference is damaged or cut short";
    try {
      ByteBuffer bytes = ByteBuffer.wrap(all).position(MAGIC.length);
      int version = bytes.getInt();
      if (version < 1 || version > VERSION) {
        throw new IllegalArgumentException(
            "the reference has format " + version + ", and this Barrow reads up to " + VERSION);
      }
      if (!Checksum.endsRightly(all)) {
        throw new IllegalArgumentException(damaged);
      }
      ByteReader in = new ByteReader(bytes.limit(all.length - Integer.BYTES));
      if (version == 1) {
        ScaledReference scaled = ScaledReference.read(in);
        return of(scaled.restoredRows(), scaled);
      }
      return read(in);
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException(damaged, e);
    }
  }

  private static MonitorState read(ByteReader in) {
    ComparisonOptions options =
        new ComparisonOptions(
            in.float64(),
            in.float64(),
            in.float64(),
            in.int32(),
            Statistic.valueOf(in.text()),
            new ColumnChoice(in.texts(), in.texts(), in.texts(), in.texts()),
            1,
            Internals.runOn(Device.cpu()).withSeed(in.int64()));
    SortedMap<Integer, Kind> kinds = new TreeMap<>();
    in.list(() -> Map.entry(in.int32(), Kind.valueOf(in.text())))
        .forEach(column -> kinds.put(column.getKey(), column.getValue()));
    Calibration calibration = Calibration.read(in);
    Table table = Table.fromBytes(in.take(in.int32()));
    return new MonitorState(
        FittedReference.forManyTables(table, options.choice(), kinds),
        options,
        calibration,
        in.optional(() -> ScaledReference.read(in)));
  }
}
