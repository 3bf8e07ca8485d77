package dev.barrow.io;

import static dev.barrow.io.Tables.assertRefused;
import static dev.barrow.io.Tables.cells;
import static dev.barrow.io.Tables.read;
import static dev.barrow.io.Tables.shown;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.table.Kind;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PyArrow and DuckDB wrote the files, most of them by write.py beside them. */
class ParquetReaderTest {
  private static Path file(String name) {
    return Path.of("src/test/resources", name + ".parquet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4"})
  void readsEachCodecAlsoFromAStream(String codec) throws IOException {
    Table table = TableFiles.read(file(codec));
    assertThat(table.select("a", "b").toSample().toArray()).containsExactly(1.5, 2, -3, 1004.25);
    byte[] bytes = Files.readAllBytes(file(codec));
    assertThat(shown(read(TableFiles.reader(), TableReaderTest.gzip(bytes))))
        .isEqualTo(shown(table));
    assertRefused(
        () -> read(TableFiles.reader(), Arrays.copyOf(bytes, bytes.length - 9)), "cut short");
  }

  @Test
  void readsEachType() {
    Table table = TableFiles.read(file("types"));
    assertThat(table.columns().stream().map(column -> shown(Table.of(column))))
        .containsExactly(
            "ok:B[true, , false]",
            "site:C[NA, , Zürich]",
            "key:N[9007199254740993, , -5]",
            "hash:N[18446744073709552000, , 18446744073709552000]",
            "single:N[0.1, , inf]",
            "price:N[12.3, , -0.01]",
            "day:T[2024-02-29, , 1969-12-31]",
            "at:T[2024-02-29T12:00:00.250Z, , 2024-02-29T12:00:00.250Z]",
            "vec:V[[1, 2.5], , [3, NaN]]",
            "ragged:C[[1], , [2, 3]]",
            "tags:C[[a, b], , [c]]",
            "nothing:N[, , ]");
    assertThat(((VectorColumn) table.column("vec")).isFloat()).isTrue();
    assertThat(table.notes()).containsExactly("left out nested column 'place'");
    assertRefused(() -> TableFiles.reader().withColumns("place").read(file("types")), "is nested");
    assertThat(
            cells(
                TableFiles.reader().withGroups("hash").read(file("types")).groups().orElseThrow()))
        .containsExactly("18446744073709551615", "", "18446744073709551614");
  }

  @Test
  void listsKeepTheirRowsAcrossParts(@TempDir Path folder) throws IOException {
    Files.copy(file("types"), folder.resolve("a.parquet"));
    Files.copy(file("snappy"), folder.resolve("b.parquet"));
    Files.copy(file("types"), folder.resolve("c.parquet"));
    assertThat(shown(TableFiles.reader().withColumns("vec", "ragged").read(folder)))
        .isEqualTo(
            "vec:V[[1, 2.5], , [3, NaN], , , , [1, 2.5], , [3, NaN]]"
                + " ragged:C[[1], , [2, 3], , , , [1], , [2, 3]]");
  }

  @Test
  void aChangedValueFailsItsPagesChecksum() throws IOException {
    byte[] bytes = Files.readAllBytes(file("checksums"));
    assertThat(shown(read(TableFiles.reader(), bytes))).isEqualTo("a:N[1.5, 2.5]");
    // These are the last two bytes of 1.5.
    bytes[new String(bytes, ISO_8859_1).indexOf("\u00f8?")]++;
    assertRefused(() -> read(TableFiles.reader(), bytes), "checksum");
  }

  @Test
  void aPandasIndexIsNoData() {
    Table table = TableFiles.read(file("indexed"));
    assertThat(table.schema().kinds()).containsExactly(Kind.NUMBER, Kind.INDEX, Kind.INDEX);
    assertThat(table.toSample().toArray()).containsExactly(1.5, 2.5);
  }

  @Test
  void durationsAreSeconds() throws IOException {
    assertThat(shown(TableFiles.read(file("durations"))))
        .isEqualTo("s:N[90, ] ms:N[90, ] us:N[90, ] ns:N[90, ]");
    assertThat(shown(TableFiles.read(file("interval")))).isEqualTo("wait:N[2678401.5]");
    String pandas =
        "{'columns': [{'name': 'w', 'field_name': 'w', 'numpy_type': 'timedelta64[us]'}]}";
    assertThat(ParquetFooter.of(Map.of("pandas", pandas.replace('\'', '"'))).ticksPerSecond())
        .isEqualTo(Map.of("w", 1_000_000L));
  }

  private static List<String> rows(IntFunction<String> cell) {
    return IntStream.range(0, 20_000).mapToObj(cell).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pages-1", "pages-2", "pages-delta"})
  void readsEachEncodingAcrossPagesAndRowGroups(String name) {
    Table table = TableFiles.read(file(name));
    assertThat(cells(table.column("n"))).isEqualTo(rows(i -> i % 7 == 0 ? "" : "" + i % 300));
    assertThat(cells(table.column("label")))
        .isEqualTo(rows(i -> i % 5000 < 1500 ? "" : "k" + i % 11));
    assertThat(cells(table.column("pair")))
        .isEqualTo(rows(i -> i % 9 == 0 ? "" : "[" + i % 4 + ", 0.5]"));
  }

  private static void copy(String name, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    Files.copy(file(name), target);
  }

  @Test
  void readsAFolderAsSparkWritesIt(@TempDir Path folder) throws IOException {
    assertRefused(() -> TableFiles.read(folder), "holds no Parquet files");
    copy("part-0", folder.resolve("year=2023/site=a%2Fb+c/part-0.snappy.parquet"));
    copy("part-empty", folder.resolve("year=2023/site=a%2Fb+c/part-1.snappy.parquet"));
    copy("part-1", folder.resolve("year=2024/site=__HIVE_DEFAULT_PARTITION__/part-0"));
    copy("part-1", folder.resolve("_temporary/0/part-0"));
    Files.writeString(folder.resolve("_SUCCESS"), "{}");
    Files.writeString(folder.resolve("year=2023/.part-0.crc"), "crc");
    Files.createFile(folder.resolve("part-9"));
    assertThat(shown(TableFiles.read(folder)))
        .isEqualTo(
            "x:N[1, 2, 2.5] note:C[, , late] more:B[, , true] year:N[2023, 2023, 2024]"
                + " site:C[a/b+c, a/b+c, ]");
    Files.writeString(folder.resolve("notes.txt"), "This is no part of the table.");
    assertRefused(() -> TableFiles.read(folder), "part 'notes.txt' cannot be read");
    Files.createDirectory(folder.resolve("_delta_log"));
    assertRefused(() -> TableFiles.read(folder), "Delta");
  }
}
