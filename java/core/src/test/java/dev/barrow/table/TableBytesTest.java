package dev.barrow.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableBytesTest {
  private static Table everyKindOfColumn() {
    List<String> many = IntStream.range(0, 200).mapToObj(code -> "é" + code).toList();
    return Table.of(
            NumberColumn.of("double", 0.1, Double.NaN, Double.NEGATIVE_INFINITY)
                .withWords(Map.of(1, "#N/A")),
            NumberColumn.of("float", new float[] {0.1f, Float.NaN, 3}),
            NumberColumn.wrap("int", new int[] {NumberColumn.MISSING_INT, -1, 7}),
            NumberColumn.of("long", new long[] {Long.MAX_VALUE, NumberColumn.MISSING_WHOLE, 0}),
            CategoryColumn.of("", "a", null, "日本"),
            CategoryColumn.ofCodes("many", many, 3, row -> 100 * row - 1),
            BooleanColumn.of("truth", 3, row -> row == 0 ? null : row == 1),
            TimeColumn.of(
                "time", Instant.parse("1969-12-31T23:59:59.000001Z"), null, Instant.EPOCH),
            VectorColumn.of("vector", new double[][] {{1, 2}, null, {Double.NaN, 4}}),
            VectorColumn.wrap("floats", new float[] {0.1f, 2, 3}, 1))
        .withWeights(NumberColumn.of("weight", 1.0, 0, 2))
        .withGroups(CategoryColumn.of("site", "x", "y", "x"))
        .indexedBy("long")
        .withSource("a.csv")
        .withLines(new int[] {0, 2}, new long[] {2, 9})
        .withNote("a note");
  }

  private static List<String> cellsOf(Column column) {
    return Stream.concat(
            Stream.of(column.toString()), IntStream.range(0, column.size()).mapToObj(column::text))
        .toList();
  }

  @Test
  void aTableComesBackWhole() {
    Table table = everyKindOfColumn();
    Table read = Table.fromBytes(ByteBuffer.wrap(table.toBytes()));
    assertThat(read.columns().stream().map(TableBytesTest::cellsOf))
        .isEqualTo(table.columns().stream().map(TableBytesTest::cellsOf).toList());
    assertThat(read.weights().orElseThrow().toArray()).containsExactly(1, 0, 2);
    assertThat(read.groups().orElseThrow().labels()).containsExactly("x", "y");
    assertThat(read.schema().kindOf("long")).isEqualTo(Kind.INDEX);
    assertThat(read.locate(2)).isEqualTo("line 9");
    assertThat(read.toBytes()).isEqualTo(table.toBytes());
  }

  @Test
  void damagedBytesGiveATableOrARefusal() {
    byte[] whole = everyKindOfColumn().toBytes();
    for (int place = 0; place < whole.length; place++) {
      ByteBuffer cut = ByteBuffer.wrap(whole, 0, place);
      assertThatThrownBy(() -> Table.fromBytes(cut)).isInstanceOf(IllegalArgumentException.class);
      byte[] changed = whole.clone();
      changed[place] ^= 0x7f;
      Throwable failure = catchThrowable(() -> Table.fromBytes(ByteBuffer.wrap(changed)));
      assertThat(failure == null || failure instanceof IllegalArgumentException)
          .as("byte %d: %s", place, failure)
          .isTrue();
    }
  }
}
