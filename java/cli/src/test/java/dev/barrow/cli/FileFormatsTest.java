package dev.barrow.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.internal.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormatsTest extends CommandTest {
  private static final String CLEAN = "a,b\n1.5,2\n-3,1004.25\n";

  private Run againstClean(Path other, Object... options) throws IOException {
    return barrow("distance", file("clean.csv", CLEAN), other, "--json", options);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2\n-3,1004.25",
        "a,b\n1.500000,2.0000\n-3.000000000000000000e+00,1004.2500",
        "\ufeffa,b\r\n1.5,2\r\n-3,1004.25\r\n",
        "a;b\n1,5;2\n-3;1.004,25\n",
        "a\tb\n1.5\t2\n-3\t1,004.25\n",
        "# a b\n  1.5   2\n -3.0 1.00425E+3\n",
        "a|b\n1.5|2\n−3|1004.25\n",
        " B , A \n\n2, 1.5\n,\n\"1004.25\", \"-3\"\n\n",
        "Readings, March 2024\n\na,b\n1.5,2\n-3,1004.25\n",
        "Readings,,\n,,\na,b,\n1.5,2,\n-3,1004.25,\n",
        ",a,b\n0,1.5,2\n1,-3,1004.25\n",
        "ID,day,a,note,b\n7,2024-01-02,1.5,\"x;y,\nz\",2\n9,2024-01-03,-3,,1004.25\n",
        "site,a,b\nnorth,1.5,2\nsouth,-3,1004.25\nTotal,-1.5,1006.25\n",
        "a,b\n\"1,5\",2\n-3,\"1004,25\"\n"
      })
  void aTableAsPeopleSaveItReadsAsTheCleanOne(String text) throws IOException {
    assertThat(againstClean(file("y.csv", text)).number("distance")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "a,b/1,2/3,x4/5,6 => line 3, column 'b': 'x4' is not a number",
        "a,b/1,oops/3,4/5,6 => line 2, column 'b': 'oops' is not a number",
        "a,b/1,/,2 => every row lacks a value",
        "a,b/1,2/3/5,6 => line 3, column 'b': the value is missing",
        "a,b/1,2/3,4,9/5,6 => line 3, column 3 has a value",
        "a,b/1,2/3,1e999 => line 3, column 'b': Infinity is not a finite number",
        "a,b/1,2/3,4%/5,6 => line 3, column 'b': '4%' is not a number",
        "a,b/1,2/3,4d => '4d' is not a number",
        "1,oops/3,4/5,6 => line 1 may be a header or a row of data",
        "0,1/3.5,4.5/5.5,6.5 => line 1 may be a header or a row of data",
        "a;b/1,234;2/5,678;4 => decimal comma or a thousands separator",
        "a/1,5/2,25 => one column with decimal commas",
        "a,c/1,2 => no numeric column matches 'b'",
        "a,b,b/1,2,3 => more than one column matches 'b'",
        "a,b => no rows of data",
        "/ => the file is empty"
      })
  void aFaultyOrAmbiguousTableIsRefusedWithItsCause(String lines, String cause) throws IOException {
    againstClean(file("y.csv", lines.replace('/', '\n'))).assertRefused("y.csv", cause);
  }

  @Test
  void optionsSettleWhatIsAmbiguous() throws IOException {
    Path years = file("years.csv", "site,2023,2024\nnorth,1,2\n");
    Path later = file("later.csv", "site,2024,2023\nnorth,5,1\n");
    assertThat(barrow("distance", years, later, "--header", "--json").number("distance"))
        .isEqualTo(3);
    Path commas = file("commas.csv", "a\n1,5\n2\n");
    Path four = file("four.csv", "a\n4\n");
    assertThat(barrow("distance", commas, four, "--decimal", ",", "--json").number("distance"))
        .isEqualTo(2.25);
    assertThat(againstClean(file("y.csv", "A,b\n1.5,?\n-3,?"), "--columns", "a").number("distance"))
        .isZero();
  }

  @Test
  void readsGzipAndUtf16() throws IOException {
    Path zipped = folder.resolve("y.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    assertThat(againstClean(zipped).number("distance")).isZero();
    assertThat(
            againstClean(Files.writeString(folder.resolve("y"), CLEAN, UTF_16)).number("distance"))
        .isZero();
  }

  @Test
  void aRowThatLacksAValueIsCountedOrRefused() throws IOException {
    Path gaps = file("y.csv", "a,b,empty\n1.5,2,\nNA,7,\n-3,1004.25,\n8,,\n");
    Run run = againstClean(gaps);
    assertThat(run.number("distance")).isZero();
    assertThat(run.number("missingY")).isEqualTo(2);
    assertThat(run.err()).contains("2 of 4 rows", "'empty' (no numbers)");
    againstClean(gaps, "--missing", "error", "--columns", "a,b")
        .assertRefused("line 3, column 'a': the value is missing");
  }

  @Test
  void aColumnThatStartsEmptyMayTurnOutToBeText() throws IOException {
    String start = "a,b,remark\n" + "1.5,2,\n-3,1004.25,\n".repeat(150) + "1.5,2,late\n-3,1004.25,";
    assertThat(againstClean(file("y.csv", start)).number("distance")).isZero();
    againstClean(file("y.csv", start + "5")).assertRefused("line 302, column 'remark': 'late'");
  }

  /** PyArrow wrote these: the clean rows and one with a null, among columns of other types. */
  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4"})
  void readsParquet(String codec) throws IOException {
    Path file = Path.of("src/test/resources", codec + ".parquet");
    Run run = againstClean(file);
    assertThat(run.number("distance")).isZero();
    assertThat(run.number("missingY")).isEqualTo(1);
    assertThat(run.err()).contains("'day' (date)", "'site' (text)", "'ok' (true or false)");
    assertThat(barrow("fit", file, "--columns", "id", "--json").json().at("/mean/0").doubleValue())
        .isCloseTo(4_000_000_003.0 / 3, within(1e-3));
    assertThat(barrow("batch", file, "--by", "site").out()).contains("\"north\"", "\"south\"");
    barrow("fit", file, "--columns", "site").assertRefused("'site' does not hold numbers");
    byte[] bytes = Files.readAllBytes(file);
    againstClean(Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, bytes.length - 9)))
        .assertRefused("cut short");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("zipped")))) {
      out.write(bytes);
    }
    assertThat(againstClean(folder.resolve("zipped")).number("distance")).isZero();
  }

  private Path npy(String type, boolean fortran, String shape, ByteBuffer data) throws IOException {
    String header =
        String.format(
            "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n",
            type, fortran ? "True" : "False", shape);
    String start = "\u0093NUMPY\1\0" + (char) header.length() + "\0";
    return Files.writeString(
        folder.resolve("y.npy"), start + header + ISO_8859_1.decode(data.rewind()), ISO_8859_1);
  }

  private static ByteBuffer little(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Test
  void readsNumpyArrays() throws IOException {
    ByteBuffer doubles = little(32).putDouble(1.5).putDouble(2).putDouble(-3).putDouble(1004.25);
    assertThat(againstClean(npy("<f8", false, "(2, 2)", doubles)).number("distance")).isZero();
    ByteBuffer floats =
        ByteBuffer.allocate(16).putFloat(1.5f).putFloat(-3).putFloat(2).putFloat(1004.25f);
    assertThat(againstClean(npy(">f4", true, "(2, 2)", floats)).number("distance")).isZero();
    ByteBuffer halves = little(4).putChar((char) 0x3e00).putChar((char) 0xc200);
    assertThat(againstClean(npy("<f2", false, "(2,)", halves), "--columns", 1).number("distance"))
        .isZero();
    Path bytes = npy("|u1", false, "(1,)", little(1).put((byte) 200));
    assertThat(barrow("distance", bytes, file("zero", "0"), "--json").number("distance"))
        .isEqualTo(200);
  }

  @Test
  void readsALongArrayInPieces() throws IOException {
    ByteBuffer counts = little(4 * 50_001);
    IntStream.range(0, 50_001).forEach(counts::putInt);
    assertThat(
            barrow("distance", npy("<i4", false, "(50001,)", counts), file("zero", "0"), "--json")
                .number("distance"))
        .isCloseTo(25_000, within(1e-8));
  }

  @Test
  void refusesNumpyArraysThatItCannotUse() throws IOException {
    againstClean(npy("<f8", false, "(2, 2)", little(31)))
        .assertRefused("ends at least 1 bytes early");
    againstClean(npy("<c8", false, "(2, 2)", little(32))).assertRefused("real numbers", "<c8");
    againstClean(npy("<f8", false, "(1, 2, 2)", little(32))).assertRefused("two dimensions");
    againstClean(npy("<f8", false, "(99999999999, 2)", little(8))).assertRefused("2 GiB");
    againstClean(npy("<f4", false, "(1, 2)", little(8).putFloat(4, Float.POSITIVE_INFINITY)))
        .assertRefused("row 1, column 2: Infinity");
  }
}
