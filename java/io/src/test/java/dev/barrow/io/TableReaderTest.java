package dev.barrow.io;

import static dev.barrow.io.Tables.assertRefused;
import static dev.barrow.io.Tables.cells;
import static dev.barrow.io.Tables.read;
import static dev.barrow.io.Tables.shown;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.barrow.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableReaderTest {
  private static final String TEXT = "w,zip,a,b\n1,007,1.5,x\n3,NA,2,y\n";
  private static final TableReader READER = TableFiles.reader();

  @Test
  void choosesColumnsByNameOrByTheirNumberInTheFile() {
    assertThat(shown(read(READER.withColumns("B", "3"), TEXT))).isEqualTo("b:C[x, y] a:N[1.5, 2]");
    assertThat(shown(read(READER.withoutColumns("1", "b").withCategories("2"), TEXT)))
        .isEqualTo("zip:C[007, NA] a:N[1.5, 2]");
    Table table = read(READER.withColumns("3", "2").withWeights("1").withGroups("2"), TEXT);
    assertThat(shown(table)).isEqualTo("a:N[1.5, 2] zip:N[7, ]");
    assertThat(cells(table.weights().orElseThrow())).containsExactly("1", "3");
    assertThat(cells(table.groups().orElseThrow())).containsExactly("007", "NA");
    assertRefused(
        () -> read(READER.withWeights("b"), TEXT), "file: line 2, column 'b': the weight 'x'");
  }

  @Test
  void anAbsentColumnIsRefusedUnlessAllowed() {
    TableReader reader = READER.withColumns("a", "gone");
    assertRefused(() -> read(reader, TEXT), "file: there is no column 'gone' among w, zip, a, b");
    Table table = read(reader.allowingAbsentColumns(), TEXT);
    assertThat(table.names()).containsExactly("a");
    assertThat(table.sourceNames()).containsExactly("w", "zip", "a", "b");
  }

  @Test
  void severalFilesKeepTheirOrder(@TempDir Path folder) throws IOException {
    Path small = Files.writeString(folder.resolve("small"), "1\n");
    Path large = Files.writeString(folder.resolve("large"), "1\n2\n3\n");
    List<Double> shares = new ArrayList<>();
    List<Table> tables =
        READER
            .withProgress(shares::add)
            .readAll(List.of(TableSource.of(small), TableSource.of(large)));
    assertThat(tables).extracting(Table::size).containsExactly(1, 3);
    assertThat(tables.get(0).source()).contains(small.toString());
    assertThat(shares).isSorted().endsWith(1.0);
  }

  @Test
  void anInterruptStopsAnEndlessStream() {
    Thread caller = Thread.currentThread();
    InputStream endless =
        new InputStream() {
          private int count;

          @Override
          public int read() {
            throw new UnsupportedOperationException();
          }

          @Override
          public int read(byte[] into, int begin, int most) {
            for (int i = 0; i < most; i++) {
              into[begin + i] = (byte) (count++ % 2 == 0 ? '1' : '\n');
            }
            if (count > 1 << 20) {
              caller.interrupt();
            }
            return most;
          }
        };
    assertThatExceptionOfType(CancellationException.class)
        .isThrownBy(() -> READER.read(endless, "endless"));
    assertThat(Thread.interrupted()).isTrue();
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  /** As on a slow pipe, nothing is available when the first part has been read. */
  private static InputStream oneAfterAnother(byte[] first, byte[] second) {
    return new SequenceInputStream(
        new ByteArrayInputStream(first), new ByteArrayInputStream(second));
  }

  @Test
  void everyGzipMemberIsRead() throws IOException {
    byte[] digits =
        ("v\n"
                + String.join("\n", new Random(0).ints(40_000).mapToObj(String::valueOf).toList())
                + "\n")
            .getBytes(UTF_8);
    byte[] second = gzip("7\n".getBytes(UTF_8));
    assertThat(cells(READER.read(oneAfterAnother(gzip(digits), second), "-").column(0)))
        .hasSize(40_001)
        .endsWith("7");
    BytesInput page =
        BytesInput.from(List.of(ByteBuffer.wrap(gzip(digits)), ByteBuffer.wrap(second)));
    BytesInput plain =
        new ParquetCodecs()
            .getDecompressor(CompressionCodecName.GZIP)
            .decompress(page, digits.length + 2);
    assertThat(plain.size()).isEqualTo(digits.length + 2);
  }

  @Test
  void aDamagedGzipMemberIsRefused() throws IOException {
    byte[] first = gzip("v\n1\n".getBytes(UTF_8));
    byte[] second = gzip("2\n".getBytes(UTF_8));
    assertThat(READER.read(oneAfterAnother(first, new byte[512]), "-").size()).isEqualTo(1);
    for (int length : new int[] {3, 12, second.length - 1}) {
      assertRefused(
          () -> READER.read(oneAfterAnother(first, Arrays.copyOf(second, length)), "cut"), "cut: ");
    }
    second[0]++;
    assertRefused(() -> READER.read(oneAfterAnother(first, second), "-"), "gzip data is damaged");
  }
}
