package dev.barrow.table;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of real numbers, in which NaN is a missing value. An infinity, or text such as {@code
 * #DIV/0!} where a number belongs, is an <i>invalid</i> cell. It is kept, and a comparison reports
 * its row as junk.
 */
public final class NumberColumn extends Column {
  private static final long serialVersionUID = 1L;

  /** Stands for a missing value in an array of {@code long}. */
  public static final long MISSING_WHOLE = Long.MIN_VALUE;

  /** Stands for a missing value in the array of {@link #wrap(String, int[])}. */
  public static final int MISSING_INT = Integer.MIN_VALUE;

  // Exactly one of these four holds the values.
  private final double @Nullable [] doubles;
  private final float @Nullable [] floats;
  private final int @Nullable [] ints;
  private final long @Nullable [] wholes;

  private final int size;

  /** The rows that hold words, rising. Their stored value is the missing one. */
  private final int[] wordRows;

  private final String[] words;

  private NumberColumn(String name, Object values, int[] wordRows, String[] words) {
    super(name);
    this.doubles = values instanceof double[] array ? array : null;
    this.floats = values instanceof float[] array ? array : null;
    this.ints = values instanceof int[] array ? array : null;
    this.wholes = values instanceof long[] array ? array : null;
    this.size = Array.getLength(values);
    this.wordRows = wordRows;
    this.words = words;
  }

  /** {@return a column with a copy of these values, in which NaN is missing} */
  public static NumberColumn of(String name, double... values) {
    return wrap(name, values.clone());
  }

  /** {@return a column with a copy of these values, stored in single precision} NaN is missing. */
  public static NumberColumn of(String name, float[] values) {
    return wrap(name, values.clone());
  }

  /**
   * {@return a column with a copy of these integers, which keep all their digits} {@link
   * #MISSING_WHOLE} is missing.
   */
  public static NumberColumn of(String name, long[] values) {
    return wrap(name, values.clone());
  }

  /** {@return a column with a copy of these integers, none of which is missing} */
  public static NumberColumn of(String name, int[] values) {
    return wrap(name, Arrays.stream(values).asDoubleStream().toArray());
  }

  /**
   * {@return a column that uses this array without copying it} NaN is missing. The caller must not
   * change the array afterwards.
   */
  public static NumberColumn wrap(String name, double[] values) {
    return new NumberColumn(name, values, new int[0], new String[0]);
  }

  /** {@return a column like that of {@link #wrap(String, double[])}, in single precision} */
  public static NumberColumn wrap(String name, float[] values) {
    return new NumberColumn(name, values, new int[0], new String[0]);
  }

  /**
   * {@return a column like that of {@link #wrap(String, double[])}, in which {@link #MISSING_WHOLE}
   * is missing}
   */
  public static NumberColumn wrap(String name, long[] values) {
    return new NumberColumn(name, values, new int[0], new String[0]);
  }

  /**
   * {@return a column like that of {@link #wrap(String, double[])}, in which {@link #MISSING_INT}
   * is missing}
   */
  public static NumberColumn wrap(String name, int[] values) {
    return new NumberColumn(name, values, new int[0], new String[0]);
  }

  /**
   * {@return a copy in which some rows without a number hold text, and so are invalid} It replaces
   * any text that the column had.
   *
   * @param byRow the text of each such row, by its index
   * @throws IllegalArgumentException if one of those rows has a number
   * @throws IndexOutOfBoundsException if there is no such row
   */
  public NumberColumn withWords(Map<Integer, String> byRow) {
    Map<Integer, String> sorted = new TreeMap<>(byRow);
    for (int row : sorted.keySet()) {
      if (!Double.isNaN(get(row))) {
        throw new IllegalArgumentException("the row at index " + row + " already has a number");
      }
    }
    return new NumberColumn(
        name(),
        values(),
        sorted.keySet().stream().mapToInt(row -> row).toArray(),
        sorted.values().toArray(String[]::new));
  }

  /** Returns the array that holds the values, which must not be changed. */
  Object values() {
    return doubles != null
        ? doubles
        : floats != null ? floats : ints != null ? ints : Objects.requireNonNull(wholes);
  }

  @Override
  public int size() {
    return size;
  }

  /** {@return a row's value, which is NaN if the cell is missing or holds text} */
  public double get(int row) {
    if (doubles != null) {
      return doubles[row];
    }
    if (ints != null) {
      return ints[row] == MISSING_INT ? Double.NaN : ints[row];
    }
    if (floats != null) {
      return floats[row];
    }
    long whole = Objects.requireNonNull(wholes)[row];
    return whole == MISSING_WHOLE ? Double.NaN : (double) whole;
  }

  /** {@return a copy of every row's {@linkplain #get value}} */
  public double[] toArray() {
    if (doubles != null) {
      return doubles.clone();
    }
    double[] values = new double[size];
    Arrays.setAll(values, this::get);
    return values;
  }

  /**
   * Copies the {@linkplain #get values} of the rows {@code rows[begin]} to {@code rows[end - 1]} to
   * the start of {@code into}. This is several times faster than getting each.
   *
   * @throws IndexOutOfBoundsException if there is no such row, or {@code into} is too short
   */
  public void copy(int[] rows, int begin, int end, double[] into) {
    if (doubles != null) {
      for (int i = begin; i < end; i++) {
        into[i - begin] = doubles[rows[i]];
      }
    } else if (ints != null) {
      for (int i = begin; i < end; i++) {
        into[i - begin] = ints[rows[i]] == MISSING_INT ? Double.NaN : ints[rows[i]];
      }
    } else {
      for (int i = begin; i < end; i++) {
        into[i - begin] = get(rows[i]);
      }
    }
  }

  /** {@return whether the numbers are stored in single precision} */
  public boolean isFloat() {
    return floats != null;
  }

  @Override
  public boolean isMissing(int row) {
    return Double.isNaN(get(row)) && placeOfWord(row) < 0;
  }

  /** {@return whether a cell holds an infinity or text} */
  public boolean isInvalid(int row) {
    return !Double.isFinite(get(row)) && !isMissing(row);
  }

  /**
   * {@return whether a cell holds text other than a spreadsheet's error, which starts with {@code
   * #}}
   */
  public boolean isWord(int row) {
    int place = placeOfWord(row);
    return place >= 0 && !words[place].startsWith("#");
  }

  /** {@return the indices of the rows that hold an infinity or text, in ascending order} */
  public int[] invalidRows() {
    IntStream.Builder rows = IntStream.builder();
    Arrays.stream(wordRows).forEach(rows);
    for (int row = 0; doubles != null && row < doubles.length; row++) {
      if (Math.abs(doubles[row]) == Double.POSITIVE_INFINITY) {
        rows.add(row);
      }
    }
    for (int row = 0; floats != null && row < floats.length; row++) {
      if (Math.abs(floats[row]) == Float.POSITIVE_INFINITY) {
        rows.add(row);
      }
    }
    return rows.build().sorted().toArray();
  }

  private int placeOfWord(int row) {
    return wordRows.length == 0 ? -1 : Arrays.binarySearch(wordRows, row);
  }

  /**
   * {@inheritDoc} Numbers of ordinary size have no exponent, and integers have no decimal point.
   */
  @Override
  public String text(int row) {
    double value = get(row);
    if (Double.isNaN(value)) {
      int place = placeOfWord(row);
      return place < 0 ? "" : words[place];
    }
    if (wholes != null) {
      return Long.toString(wholes[row]);
    }
    if (Double.isInfinite(value)) {
      return value > 0 ? "inf" : "-inf";
    }
    if (value == Math.rint(value) && Math.abs(value) <= 0x1p53) {
      return Long.toString((long) value);
    }
    String shortest = floats != null ? Float.toString(floats[row]) : Double.toString(value);
    return Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21 && shortest.contains("E")
        ? new BigDecimal(shortest).stripTrailingZeros().toPlainString()
        : shortest;
  }

  @Override
  public NumberColumn named(String name) {
    return new NumberColumn(name, values(), wordRows, words);
  }

  @Override
  public NumberColumn rows(int... rows) {
    NumberColumn chosen;
    if (doubles != null) {
      chosen = wrap(name(), Gather.of(doubles, rows));
    } else if (ints != null) {
      chosen = wrap(name(), Gather.of(ints, rows));
    } else if (floats != null) {
      chosen = wrap(name(), Gather.of(floats, 1, rows));
    } else {
      chosen = wrap(name(), Gather.of(Objects.requireNonNull(wholes), rows));
    }
    Map<Integer, String> kept = new TreeMap<>();
    for (int i = 0; wordRows.length > 0 && i < rows.length; i++) {
      int place = placeOfWord(rows[i]);
      if (place >= 0) {
        kept.put(i, words[place]);
      }
    }
    return kept.isEmpty() ? chosen : chosen.withWords(kept);
  }

  /** Copies some runs of {@code width} numbers, which are the rows of a column of vectors. */
  NumberColumn runs(int width, int[] rows) {
    return floats != null
        ? wrap(name(), Gather.of(floats, width, rows))
        : wrap(name(), Gather.of(Objects.requireNonNull(doubles), width, rows));
  }

  @Override
  public NumberColumn asNumbers() {
    return this;
  }
}
