package dev.barrow.io;

import static dev.barrow.io.Tables.assertRefused;
import static dev.barrow.io.Tables.cells;
import static dev.barrow.io.Tables.read;
import static dev.barrow.io.Tables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.Device;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.TimeColumn;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What kind of column the cells of a text file make, and with which values. */
class TextColumnsTest {
  /** So many rows fill several blocks. */
  private static final int MANY = 60_000;

  private static Table withColumn(List<String> cells) {
    return read("n;v\n0.5;" + String.join("\n1;", cells));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "1|NA|n/a|#N/A|NaN|null|None|nil|?|-|--|.| => N[1, , , , , , , , , , , , ]",
        "brick|None|NA|-|?|null => C[brick, None, , , , ]",
        "cafe\u0301|café => C[café, café]",
        "None|None => C[None, None]",
        "TRUE|false|None|True => B[true, false, , true]",
        "true|maybe => C[true, maybe]",
        "1|inf|-Infinity|#DIV/0!|oops|2024-01-02|2 => N[1, inf, -inf, #DIV/0!, oops, 2024-01-02,"
            + " 2]",
        "#DIV/0!|#DIV/0!|3 => N[#DIV/0!, #DIV/0!, 3]",
        "9007199254740993|-9223372036854775807|None => N[9007199254740993, -9223372036854775807, ]",
        "2147483647|-2147483648 => N[2147483647, -2147483648]",
        "007|1.50|1e3|-0|a|b|c|d|e => C[007, 1.50, 1e3, -0, a, b, c, d, e]",
        "2024-02-29|2024-02-29 10:30|2024-02-29T10:30:15.25+01:00|None => T[2024-02-29,"
            + " 2024-02-29T10:30:00Z, 2024-02-29T09:30:15.250Z, ]",
        "2023-02-29|2024-01-02 03:04:05 => C[2023-02-29, 2024-01-02 03:04:05]",
        "31/01/2024|01/02/2024 => C[31/01/2024, 01/02/2024]",
        "$5|-$1,200.50|($3)|0|€4 => N[5, -1200.5, -3, 0, €4]",
        "12%|7.5 % => N[12, 7.5]",
        "1|2|3% => N[1, 2, 3%]",
        "987|1,234|12,500|1 000 000 => N[987, 1234, 12500, 1000000]",
        "1.25|1,234|3 => N[1.25, 1,234, 3]"
      })
  void allCellsDecideTheKind(String cells, String column) {
    Table table = withColumn(List.of(cells.split("\\|", -1)));
    assertThat(shown(table.select("v"))).isEqualTo("v:" + column);
  }

  @Test
  void aDroppedUnitIsNoted() {
    assertThat(withColumn(List.of("12%", "7%")).notes())
        .containsExactly("column 'v' is read without its '%' signs");
  }

  @Test
  void numbersThatTurnOutToBeTextKeepTheirSpelling() {
    List<String> cells = new ArrayList<>();
    IntStream.range(0, MANY)
        .forEach(i -> cells.add(List.of("007", "1.50", "-3", "", "None").get(i % 5)));
    IntStream.range(0, MANY).forEach(i -> cells.add("id" + i));
    Column column = withColumn(cells).column("v");
    assertThat(cells(column)).isEqualTo(cells);
    assertThat(((CategoryColumn) column).labels()).hasSize(MANY + 4);
  }

  @Test
  void aColumnThatStartsAsTextMayTurnOutToBeNumbers() {
    Table table = read("n,v\n" + "1,wait\n".repeat(300) + "1,2.5\n".repeat(MANY));
    assertThat(((NumberColumn) table.column("v")).invalidRows()).hasSize(300);
  }

  @Test
  void aLateDecimalCommaIsReadUnlessItIsInDoubt() {
    String start = "n;v\n" + "1;2\n".repeat(300);
    assertThat(cells(read(start + "1;1,234\n1;2,5").column("v"))).endsWith("1.234", "2.5");
    assertRefused(() -> read(start + "1;1,234\n1;2,500"), "column 'v' may have a decimal comma");
    assertThat(
            cells(
                read(TableFiles.reader().withDecimalMark('.'), start + "1;1,234\n1;2,500")
                    .column("v")))
        .endsWith("1234", "2500");
  }

  @Test
  void theFirstFaultIsNamedFromAnyBlock() {
    String rows = "1.25,ok\n".repeat(MANY);
    assertRefused(
        () -> read("x,note\n" + rows + "2,\"5 inch\n" + rows),
        "line " + (MANY + 2) + ", a quote opens");
    assertRefused(
        () -> read("x,note\n" + rows + "2,a,b\n" + rows + "2,a,b\n"),
        "line " + (MANY + 2) + ", column 3");
  }

  /** The JDK's parsers and the text that was written are the independent answers. */
  @ParameterizedTest
  @ValueSource(strings = {",\n", ";\r\n", "\t\r", " \n"})
  void randomTablesComeBackWholeOnAnyNumberOfThreads(String marks) {
    Random random = new Random(marks.hashCode());
    String separator = marks.substring(0, 1);
    String lineEnd = marks.substring(1);
    StringBuilder text = new StringBuilder(String.join(separator, "x", "t", "note", "k") + lineEnd);
    int rows = 15_000;
    double[] numbers = new double[rows];
    List<Instant> times = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    List<String> places = new ArrayList<>();
    List<String> pieces = List.of("\"", separator, lineEnd, "é", "words", "w");
    for (int row = 0, line = 2; row < rows; row++, line++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(16) - 6);
      String number =
          String.format(Locale.ROOT, "%." + random.nextInt(18) + (row % 3 == 0 ? "e" : "f"), value);
      numbers[row] = Double.parseDouble(number) + 0.0;
      times.add(Instant.ofEpochSecond(random.nextInt(), 1000L * random.nextInt(1_000_000)));
      String time =
          DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
              times.get(row).atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-9, 9))));
      String note = "a" + pieces.get(random.nextInt(6)) + pieces.get(random.nextInt(6)) + "z";
      notes.add(note);
      places.add("line " + line);
      line += (int) note.lines().count() - 1;
      String field =
          note.matches("[\\p{L}\"]*") && row % 2 == 0
              ? note
              : '"' + note.replace("\"", "\"\"") + '"';
      text.append(String.join(separator, number, time, field, "" + row)).append(lineEnd);
      if (random.nextInt(50) == 0) {
        text.append(lineEnd);
        line++;
      }
    }
    for (int threads : new int[] {1, 3}) {
      try (Device device = Device.openCpu(threads)) {
        Table table = read(TableFiles.reader().on(device), text.toString());
        assertThat(table.column("x").asNumbers().toArray()).isEqualTo(numbers);
        assertThat(
                IntStream.range(0, rows)
                    .mapToObj(row -> ((TimeColumn) table.column("t")).get(row).orElseThrow())
                    .toList())
            .isEqualTo(times);
        assertThat(cells(table.column("note"))).isEqualTo(notes);
        assertThat(IntStream.range(0, rows).mapToObj(table::locate).toList()).isEqualTo(places);
      }
    }
  }

  @Test
  void anAccountsNegativesNeedCompanyAndNoMinus() {
    Table table = read("a,b,c,d\n1,1,1,-1\n2,2,2,2\n(1.5),1.5-,(3),(3)\n(4),4-,4,(4)\n");
    assertThat(shown(table))
        .isEqualTo(
            "a:N[1, 2, -1.5, -4] b:N[1, 2, -1.5, -4] c:N[1, 2, (3), 4] d:N[-1, 2, (3), (4)]");
    assertThat(table.notes()).hasSize(2);
  }
}
