package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.table.BooleanColumn;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells when two files spell the same values in different ways. */
final class Spellings {
  /** The words for false and for true. */
  private static final List<List<String>> TRUTHS =
      List.of(
          List.of("false", "true"),
          List.of("no", "yes"),
          List.of("n", "y"),
          List.of("f", "t"),
          List.of("0", "1"));

  private static final Pattern WHOLE_WITH_DECIMALS = Pattern.compile("-?\\d++\\.0++");

  private Spellings() {}

  /** Returns a column's words for false and true, if it has some of them and no other value. */
  static Optional<List<String>> truthsOf(Column column) {
    if (column instanceof NumberColumn numbers) {
      return IntStream.range(0, column.size())
                  .allMatch(row ->
                      column.isMissing(row) || numbers.get(row) == 0 || numbers.get(row) == 1)
              && column.missingCount() < column.size()
          ? Optional.of(List.of("0", "1"))
          : Optional.empty();
    }
    if (!(column instanceof CategoryColumn || column instanceof BooleanColumn)) {
      return Optional.empty();
    }
    List<String> labels = column.asCategories().labels();
    return TRUTHS.stream()
        .filter(words -> labels.stream().map(Spellings::lowerCase).allMatch(words::contains))
        .filter(_ -> !labels.isEmpty())
        .findFirst();
  }

  static BooleanColumn asTruths(Column column, List<String> words) {
    CategoryColumn text = column.asCategories();
    List<Boolean> values = text.labels().stream().map(words.get(1)::equalsIgnoreCase).toList();
    return BooleanColumn.of(
        column.name(),
        column.size(),
        row -> text.isMissing(row) ? null : values.get(text.code(row)));
  }

  private static String lowerCase(String label) {
    return label.toLowerCase(Locale.ROOT);
  }

  /** Leaves out how a truth value, a time or a whole number happened to be written. */
  static String meaningOf(String label) {
    if (label.equalsIgnoreCase("true") || label.equalsIgnoreCase("false")) {
      return lowerCase(label);
    }
    if (label.endsWith("0") && WHOLE_WITH_DECIMALS.matcher(label).matches()) {
      return label.substring(0, label.indexOf('.'));
    }
    byte[] text = label.getBytes(UTF_8);
    long micros = IsoTimes.parse(text, 0, text.length);
    return micros == IsoTimes.NONE ? label : TimeColumn.wrap("", new long[] {micros}).text(0);
  }

  /** Spells a number as a column of numbers does, which keeps no leading zeros. */
  static String asNumber(String label) {
    byte[] text = label.getBytes(UTF_8);
    double value = Numerals.parsePlain(text, 0, text.length, '.');
    return Math.abs(value) < 0x1p53 ? NumberColumn.of("", value).text(0) : label;
  }

  /**
   * Gives each label that the model lacks the model's spelling, if only its own file lacks that.
   */
  static CategoryColumn like(
      CategoryColumn model, CategoryColumn column, UnaryOperator<String> meaning) {
    Set<String> known = Set.copyOf(model.labels());
    Set<String> own = Set.copyOf(column.labels());
    Map<String, String> spellings = new HashMap<>();
    model.labels().stream()
        .filter(label -> !own.contains(label))
        .forEach(label -> spellings.putIfAbsent(meaning.apply(label), label));
    return relabelled(
        column,
        column.labels().stream()
            .map(label ->
                known.contains(label) ? label : spellings.getOrDefault(meaning.apply(label), label))
            .toList());
  }

  /** Replaces each label by the one at its place, and merges those that become equal. */
  static CategoryColumn relabelled(CategoryColumn column, List<String> labels) {
    Map<String, Integer> distinct = new LinkedHashMap<>();
    labels.forEach(label -> distinct.putIfAbsent(label, distinct.size()));
    int[] codes = labels.stream().mapToInt(label -> distinct.getOrDefault(label, 0)).toArray();
    return CategoryColumn.ofCodes(
        column.name(),
        new ArrayList<>(distinct.keySet()),
        column.size(),
        row -> column.isMissing(row) ? CategoryColumn.MISSING : codes[column.code(row)]);
  }
}
