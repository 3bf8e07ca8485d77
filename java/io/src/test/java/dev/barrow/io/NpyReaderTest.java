package dev.barrow.io;

import static dev.barrow.io.Tables.assertRefused;
import static dev.barrow.io.Tables.cells;
import static dev.barrow.io.Tables.read;
import static dev.barrow.io.Tables.shown;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyReaderTest {
  private static final TableReader READER = TableFiles.reader();

  private static byte[] npy(String type, boolean fortran, String shape, ByteBuffer data) {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n"
            .formatted(type, fortran ? "True" : "False", shape);
    String start = "\u0093NUMPY\1\0" + (char) header.length() + "\0";
    return (start + header + ISO_8859_1.decode(data.rewind())).getBytes(ISO_8859_1);
  }

  private static ByteBuffer little(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Test
  void readsEachType() {
    ByteBuffer doubles = little(32).putDouble(1.5).putDouble(2).putDouble(-3).putDouble(Double.NaN);
    assertThat(shown(read(READER, npy("<f8", false, "(2, 2)", doubles))))
        .isEqualTo("1:N[1.5, -3] 2:N[2, ]");
    ByteBuffer floats = ByteBuffer.allocate(16).putFloat(0.1f).putFloat(-3).putFloat(2).putFloat(4);
    assertThat(shown(read(READER, npy(">f4", true, "(2, 2)", floats))))
        .isEqualTo("1:N[0.1, -3] 2:N[2, 4]");
    ByteBuffer halves =
        little(6).putChar((char) 0x3e00).putChar((char) 0xc200).putChar((char) 0xfc00);
    assertThat(shown(read(READER, npy("<f2", false, "(3,)", halves))))
        .isEqualTo("1:N[1.5, -3, -inf]");
    assertThat(shown(read(READER, npy("|u1", false, "(1,)", little(1).put((byte) 200)))))
        .isEqualTo("1:N[200]");
  }

  @Test
  void groupsKeepEveryDigit() {
    TableReader grouped = READER.withGroups("1");
    ByteBuffer days = little(16).putDouble(20240101).putDouble(1);
    assertThat(cells(read(grouped, npy("<f8", false, "(1, 2)", days)).groups().orElseThrow()))
        .containsExactly("20240101");
    ByteBuffer keys = little(32).putLong((1L << 53) + 1).putLong(-1).putLong(0).putLong(0);
    assertThat(cells(read(grouped, npy("<i8", true, "(2, 2)", keys)).groups().orElseThrow()))
        .containsExactly("9007199254740993", "-1");
    assertThat(cells(read(grouped, npy("<u8", true, "(2, 2)", keys)).groups().orElseThrow()))
        .containsExactly("9007199254740993", "18446744073709551615");
  }

  @ParameterizedTest
  @CsvSource({"1, false", "64, false", "64, true", "65, false", "65, true", "40000, false"})
  void aLongArrayIsReadInPiecesAndAWideOneIsVectors(int width, boolean fortran) {
    int rows = 80_000 / width;
    ByteBuffer data = little(4 * rows * width);
    IntStream.range(0, rows * width)
        .forEach(i -> data.putFloat((float) (fortran ? i % rows * width + i / rows : i)));
    byte[] file = npy("<f4", fortran, "(" + rows + ", " + width + ")", data);
    Table table = read(READER, file);
    assertThat(table.column(0) instanceof VectorColumn).isEqualTo(width > 64);
    assertThat(table.toSample().toArray())
        .isEqualTo(IntStream.range(0, rows * width).asDoubleStream().toArray());
    assertThat(table.numbers().names()).hasSize(width).endsWith("" + width);
    assertThat(read(READER.withColumns("" + width), file).toSample().get(1, 0))
        .isEqualTo(2 * width - 1);
  }

  @Test
  void refusesArraysThatItCannotUse() {
    assertRefused(
        () -> read(READER, npy("<f8", false, "(2, 2)", little(31))), "ends at least 1 bytes early");
    assertRefused(() -> read(READER, npy("<c8", false, "(2, 2)", little(32))), "<c8");
    assertRefused(() -> read(READER, npy("<f8", false, "(1, 2, 2)", little(32))), "two dimensions");
    assertRefused(() -> read(READER, npy("<f8", false, "(99999999999, 2)", little(8))), "2 GiB");
  }
}
