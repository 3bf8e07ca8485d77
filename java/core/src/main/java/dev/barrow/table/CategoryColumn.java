package dev.barrow.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of text, which is dictionary-encoded. Each distinct value, or <i>label</i>, is stored
 * once. Each row holds a <i>code</i>, which is the index of its label.
 */
public final class CategoryColumn extends Column {
  private static final long serialVersionUID = 1L;

  /** The code of a missing value. */
  public static final int MISSING = -1;

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

  @SuppressWarnings("serial") // Both kinds of list are serialisable.
  private final List<String> labels;

  private final Codes codes;

  private CategoryColumn(String name, List<String> labels, Codes codes) {
    super(name);
    this.labels = labels;
    this.codes = codes;
  }

  /** {@return a column with a copy of these values, in which null is missing} */
  public static CategoryColumn of(String name, @Nullable String... values) {
    return of(name, values.length, row -> values[row]);
  }

  static CategoryColumn of(String name, int size, IntFunction<@Nullable String> labelOf) {
    Map<String, Integer> known = new HashMap<>();
    List<String> labels = new ArrayList<>();
    int[] codes = new int[size];
    for (int row = 0; row < size; row++) {
      String label = labelOf.apply(row);
      codes[row] = label == null ? MISSING : known.computeIfAbsent(label, _ -> labels.size());
      if (codes[row] == labels.size()) {
        labels.add(label);
      }
    }
    return ofCodes(name, labels, size, row -> codes[row]);
  }

  /**
   * {@return a column of {@code size} rows, from text that is already dictionary-encoded}
   *
   * @param labels the distinct values
   * @param codeOf gives the index of each row's label, or {@link #MISSING}. It is called once for
   *     each row, in order.
   * @throws IllegalArgumentException if a code has no label
   */
  public static CategoryColumn ofCodes(
      String name, List<String> labels, int size, IntUnaryOperator codeOf) {
    return new CategoryColumn(name, List.copyOf(labels), new Codes(size, labels.size(), codeOf));
  }

  /**
   * {@return a column like that of {@link #ofCodes}, whose labels are packed in one array} This
   * saves memory when there are many labels. The caller must not change the arrays afterwards.
   *
   * @param utf8 the distinct labels, one after another
   * @param ends the offset in {@code utf8} just past each label
   * @throws IllegalArgumentException if a code has no label
   */
  public static CategoryColumn wrapUtf8(
      String name, byte[] utf8, int[] ends, int size, IntUnaryOperator codeOf) {
    return new CategoryColumn(
        name, PackedLabels.of(utf8, ends), new Codes(size, ends.length, codeOf));
  }

  /** {@return the distinct values} After a selection of rows, some of them may no longer occur. */
  public List<String> labels() {
    return labels;
  }

  /** {@return the index of a row's value in {@link #labels}, or {@link #MISSING}} */
  public int code(int row) {
    return codes.get(row);
  }

  /** {@return how many rows have each of the {@link #labels}} */
  public int[] counts() {
    int[] counts = new int[labels.size()];
    for (int row = 0; row < size(); row++) {
      int code = code(row);
      if (code != MISSING) {
        counts[code]++;
      }
    }
    return counts;
  }

  @Override
  public int size() {
    return codes.size();
  }

  @Override
  public boolean isMissing(int row) {
    return code(row) == MISSING;
  }

  @Override
  public String text(int row) {
    return isMissing(row) ? "" : labels.get(code(row));
  }

  @Override
  public CategoryColumn named(String name) {
    return new CategoryColumn(name, labels, codes);
  }

  @Override
  public CategoryColumn rows(int... rows) {
    return new CategoryColumn(
        name(), labels, new Codes(rows.length, labels.size(), i -> code(rows[i])));
  }

  @Override
  public CategoryColumn asCategories() {
    return this;
  }

  @Override
  public NumberColumn asNumbers() {
    double[] ofLabels =
        labels.stream()
            .map(String::strip)
            .mapToDouble(
                label -> DECIMAL.matcher(label).matches() ? Double.parseDouble(label) : Double.NaN)
            .toArray();
    double[] values = new double[size()];
    Map<Integer, String> words = new HashMap<>();
    for (int row = 0; row < values.length; row++) {
      values[row] = isMissing(row) ? Double.NaN : ofLabels[code(row)];
      if (!isMissing(row) && Double.isNaN(values[row])) {
        words.put(row, text(row));
      }
    }
    return NumberColumn.wrap(name(), values).withWords(words);
  }
}
