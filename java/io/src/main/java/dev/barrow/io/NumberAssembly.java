package dev.barrow.io;

import dev.barrow.io.Numerals.Formatted;
import dev.barrow.table.NumberColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins chunks into the narrowest column of numbers that loses nothing. */
final class NumberAssembly {
  /** Numbers that leave no doubt about the decimal mark. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[^,\\p{L}]*\\d,(\\d\\d?|\\d{4,}+)\\P{Alnum}*|-?(0|\\d{4,}+),\\d+");

  private static final Pattern DECIMAL_POINT =
      Pattern.compile(".*(\\d\\.\\d|,\\d{3},).*|\\W?[$£].*");

  private final List<Chunk> chunks;
  private final Chunk.Tally tally;
  private final int size;
  private final DecimalMark decimalMark;

  /** The value of each chunk's labels, which is NaN for a word. */
  private final List<double[]> labelValues = new ArrayList<>();

  private final Map<Integer, String> words = new HashMap<>();
  private boolean hasFormatted;
  private boolean hasFormattedFraction;

  NumberAssembly(List<Chunk> chunks, Chunk.Tally tally, int size, DecimalMark decimalMark) {
    this.chunks = chunks;
    this.tally = tally;
    this.size = size;
    this.decimalMark = decimalMark;
  }

  /** Throws {@link IllegalArgumentException} if the numbers can be read in two ways. */
  NumberColumn join(String name, List<String> notes) {
    if (tally.labels + tally.times > 0) {
      parseLabels(notes);
      findWords();
    }
    NumberColumn column;
    if (tally.fractions == 0 && !hasFormattedFraction && (tally.exceedsInt || hasFormatted)) {
      column = NumberColumn.wrap(name, longs());
    } else if (tally.fractions == 0 && !hasFormatted) {
      column = NumberColumn.wrap(name, ints());
    } else if (tally.floats == tally.numbers && !hasFormatted) {
      column = NumberColumn.wrap(name, floats());
    } else {
      column = NumberColumn.wrap(name, doubles());
    }
    return words.isEmpty() ? column : column.withWords(words);
  }

  /**
   * A unit is dropped if most of the column has it. A lone separator before three digits groups
   * thousands if several cells have it, and no number of that size goes without. Likewise, (3) and
   * 3- are negative if several cells are so, and none starts with a minus.
   */
  private void parseLabels(List<String> notes) {
    Map<String, Long> units = new TreeMap<>(Map.of("", tally.numbers));
    boolean isOpen = decimalMark == DecimalMark.OPEN && tally.fractions == 0;
    char mark = isOpen && anyLabelMatches(DECIMAL_COMMA) ? ',' : decimalMark.character;
    long doubtful = 0;
    long debits = 0;
    List<@Nullable Formatted[]> parsed = new ArrayList<>();
    for (Chunk chunk : chunks) {
      int[] counts = chunk.labelCounts();
      @Nullable Formatted[] numbers = new Formatted[counts.length];
      for (int code = 0; code < counts.length; code++) {
        Formatted number = Numerals.parse(chunk.labels.text(code), mark);
        if (number != null) {
          numbers[code] = number;
          units.merge(number.unit(), (long) counts[code], Long::sum);
          doubtful += number.isDoubtful() ? counts[code] : 0;
          debits += number.isBareDebit() ? counts[code] : 0;
        }
      }
      parsed.add(numbers);
    }
    String unit =
        units.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
    if (!unit.isEmpty()) {
      notes.add("is read without its '" + unit + "' signs");
    }
    boolean groupsThousands = doubtful > 1 && !anyPlainNumber(value -> Math.abs(value) >= 1000);
    boolean hasDebits = debits > 1 && !anyPlainNumber(value -> value < 0);
    if (hasDebits) {
      notes.add("has numbers like (3) or 3-, which are read as negative");
    }
    if (groupsThousands && isOpen && mark == '.' && !anyLabelMatches(DECIMAL_POINT)) {
      throw new IllegalArgumentException(DecimalMark.DOUBT);
    }
    for (@Nullable Formatted[] numbers : parsed) {
      double[] values = new double[numbers.length];
      Arrays.fill(values, Double.NaN);
      for (int code = 0; code < values.length; code++) {
        Formatted number = numbers[code];
        if (number != null
            && (number.unit().isEmpty() || number.unit().equals(unit))
            && (hasDebits || !number.isBareDebit())
            && (groupsThousands || !number.isDoubtful())) {
          values[code] = number.value();
          hasFormatted = true;
          hasFormattedFraction |=
              values[code] != Math.rint(values[code]) || !(Math.abs(values[code]) < 0x1p53);
        }
      }
      labelValues.add(values);
    }
  }

  private boolean anyLabelMatches(Pattern pattern) {
    return chunks.stream()
        .flatMap(chunk -> IntStream.range(0, chunk.labels.size()).mapToObj(chunk.labels::text))
        .anyMatch(pattern.asMatchPredicate());
  }

  private boolean anyPlainNumber(DoublePredicate holds) {
    return chunks.stream()
        .anyMatch(chunk ->
            IntStream.range(0, chunk.size)
                .anyMatch(i -> holds.test(Tag.valueOf(chunk.tag(i), chunk.bits(i)))));
  }

  private void findWords() {
    int row = 0;
    for (int place = 0; place < chunks.size(); place++) {
      Chunk chunk = chunks.get(place);
      for (int i = 0; i < chunk.size; i++, row++) {
        if (chunk.tag(i) == Tag.TIME
            || (chunk.tag(i) == Tag.LABEL && Double.isNaN(labelValue(place, i)))) {
          String word = ColumnAssembly.textOf(chunk, i, decimalMark.character);
          if (!Cells.isNone(word)) {
            words.put(row, word);
          }
        }
      }
    }
  }

  private double labelValue(int place, int i) {
    return labelValues.get(place)[(int) chunks.get(place).bits(i)];
  }

  private int[] ints() {
    int[] values = new int[size];
    int row = 0;
    for (Chunk chunk : chunks) {
      fill(values, row, chunk);
      row += chunk.size;
    }
    return values;
  }

  private static void fill(int[] values, int row, Chunk chunk) {
    chunk.copyBits(values, row);
    for (int i = 0; chunk.tally.numbers < chunk.size && i < chunk.size; i++) {
      values[row + i] = chunk.tag(i) >= Tag.WHOLE ? values[row + i] : NumberColumn.MISSING_INT;
    }
  }

  private long[] longs() {
    long[] values = new long[size];
    int row = 0;
    for (int place = 0; place < chunks.size(); place++) {
      Chunk chunk = chunks.get(place);
      for (int i = 0; i < chunk.size; i++) {
        if (chunk.tag(i) == Tag.LABEL && !Double.isNaN(labelValue(place, i))) {
          values[row++] = (long) labelValue(place, i);
        } else {
          values[row++] = chunk.tag(i) >= Tag.WHOLE ? chunk.bits(i) : NumberColumn.MISSING_WHOLE;
        }
      }
    }
    return values;
  }

  private float[] floats() {
    float[] values = new float[size];
    int row = 0;
    for (Chunk chunk : chunks) {
      for (int i = 0; i < chunk.size; i++) {
        values[row++] = (float) Tag.valueOf(chunk.tag(i), chunk.bits(i));
      }
    }
    return values;
  }

  private double[] doubles() {
    double[] values = new double[size];
    int row = 0;
    for (int place = 0; place < chunks.size(); place++) {
      fill(values, row, place);
      row += chunks.get(place).size;
    }
    return values;
  }

  private void fill(double[] values, int row, int place) {
    Chunk chunk = chunks.get(place);
    for (int i = 0; i < chunk.size; i++) {
      byte tag = chunk.tag(i);
      values[row + i] = tag == Tag.LABEL ? labelValue(place, i) : Tag.valueOf(tag, chunk.bits(i));
    }
  }
}
