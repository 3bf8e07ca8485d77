package dev.barrow.table;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.barrow.InsufficientMemoryException;
import dev.barrow.Sample;
import dev.barrow.internal.ByteWriter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumericPartTest {
  private static final Table MIXED =
      Table.of(
              NumberColumn.of("id", 7, 8, 9.0),
              NumberColumn.of("a", 1, NaN, 3),
              CategoryColumn.of("site", "n", "n", null),
              NumberColumn.wrap("b", new int[] {4, 5, 6}),
              BooleanColumn.of("ok", true, false, true),
              NumberColumn.of("none", NaN, NaN, NaN),
              VectorColumn.wrap("v", new double[] {1, 2, 3, NaN, 5, 6}, 2))
          .withSource("x.csv");

  @Test
  void saysWhatItLeavesOut() {
    NumericPart part = MIXED.numbers();
    assertThat(part.names()).containsExactly("a", "b");
    assertThat(part.leftOut())
        .containsExactly(
            "column 'id' (index)",
            "column 'site' (text)",
            "column 'ok' (true or false)",
            "column 'none' (no numbers)",
            "column 'v' (vectors)");
    assertThat(part.completeRows()).containsExactly(0, 2);
    assertThat(part.missingCounts()).containsExactly(1, 0);
    assertThat(part.notes()).endsWith("left out 1 of 3 rows for missing values: 1 in column 'a'");
    assertThat(part.toSample().toArray()).containsExactly(1, 4, 3, 6);
  }

  @Test
  void vectorsCountWhenAloneOrChosen() {
    assertThat(MIXED.select("id", "site", "v").toSample().toArray()).containsExactly(1, 2, 5, 6);
    NumericPart chosen = NumericPart.ofAll(MIXED.select("id", "ok", "v"));
    assertThat(chosen.names()).containsExactly("id", "ok", "v[1]", "v[2]");
    assertThat(chosen.toSample().toArray()).containsExactly(7, 1, 1, 2, 9, 1, 5, 6);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NumericPart.ofAll(MIXED))
        .withMessage("x.csv: column 'site' does not hold numbers");
  }

  @Test
  void refusalsNameTheLineOrRow() {
    Table lined = MIXED.withLines(new int[] {0, 1}, new long[] {2, 10});
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lined.numbers().requireComplete())
        .withMessage("x.csv: line 10, column 'a': the value is missing");
    Table worded =
        lined.withColumns(List.of(NumberColumn.of("a", 1, 2, NaN).withWords(Map.of(2, "#REF!"))));
    assertThatIllegalArgumentException()
        .isThrownBy(worded::toSample)
        .withMessage(
            "x.csv: line 11, column 'a': '#REF!' is not a number;"
                + " correct the cell, or exclude the column");
    assertThatIllegalArgumentException()
        .isThrownBy(worded.rows(2, 0)::toSample)
        .withMessageContaining("row 1, column 'a'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lined.withWeights(NumberColumn.of("w", 1, 1, -2.0)))
        .withMessage("x.csv: line 11, column 'w': the weight '-2' is negative");
  }

  @Test
  void aRowWithoutAWeightIsLeftOut() {
    Sample sample = MIXED.select("a", "b").weightedBy("a").toSample();
    assertThat(sample.toArray()).containsExactly(4, 6);
    assertThat(sample.masses()).containsExactly(0.25, 0.75);
    assertThat(Table.of(sample).toSample().masses()).containsExactly(0.25, 0.75);
  }

  @Test
  void columnsLineUpByExactNameFirstOrElseByPosition() {
    NumericPart reference =
        Table.of(
                NumberColumn.of("t", 1.0),
                NumberColumn.of("T", 2.0),
                NumberColumn.of("body_mass", 3.0))
            .numbers();
    Table other =
        Table.of(
            NumberColumn.of("Body Mass", 30.0),
            NumberColumn.of("T", 20.0),
            NumberColumn.of("t", 10.0));
    assertThat(other.numbers().toSampleLike(reference).toArray()).containsExactly(10, 20, 30);
    assertThat(other.withoutNames().numbers().toSampleLike(reference).toArray())
        .containsExactly(30, 20, 10);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> other.drop("Body Mass").numbers().toSampleLike(reference))
        .withMessageContaining("no numeric column matches 'body_mass'");
  }

  @Test
  void floatsStayFloatsOverManyTiles() {
    Random random = new Random(1);
    float[] values = new float[70 * 500];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat();
    }
    assertThat(Table.of(VectorColumn.wrap("v", values, 70)).toSample().toBytes())
        .isEqualTo(Sample.of(values, 70).toBytes());
  }

  @Test
  void theSizeLimitThrowsWhatItDoesForASample() {
    NumericPart wide =
        Table.of(IntStream.range(0, 1 << 10).mapToObj(i -> NumberColumn.of("c" + i, 0.5)).toList())
            .withSource("x.csv")
            .numbers();
    assertThatExceptionOfType(InsufficientMemoryException.class)
        .isThrownBy(() -> wide.toSampleLike(wide, new int[1 << 18]))
        .withMessageContainingAll("x.csv: ", "2 GiB");
    // Tables and monitors are stored through this writer.
    assertThatExceptionOfType(InsufficientMemoryException.class)
        .isThrownBy(() -> new ByteWriter().room(1L << 31))
        .withMessageContaining("2 GiB");
  }
}
