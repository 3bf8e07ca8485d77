package dev.barrow.drift;

import dev.barrow.table.Names;
import dev.barrow.table.NumberColumn;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The words that a column of numbers has often in the reference, such as "unknown" or "below
 * limit". They are its way to say that there is no number, so they count as missing and are not
 * junk.
 */
final class UsualWords {
  /** A word in a smaller share of the reference's rows is a stray. */
  private static final double LEAST_SHARE = 0.005;

  private static final int FEWEST_ROWS = 3;

  private final String name;
  private final Set<String> words;

  UsualWords(NumberColumn reference) {
    name = reference.name();
    words =
        Arrays.stream(reference.invalidRows())
            .filter(reference::isWord)
            .mapToObj(reference::text)
            .collect(Collectors.groupingBy(word -> word, Collectors.counting()))
            .entrySet()
            .stream()
            .filter(
                word -> word.getValue() >= Math.max(FEWEST_ROWS, LEAST_SHARE * reference.size()))
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
  }

  NumberColumn emptiedIn(NumberColumn column) {
    if (words.isEmpty()) {
      return column;
    }
    return column.withWords(
        Arrays.stream(column.invalidRows())
            .filter(row -> Double.isNaN(column.get(row)) && !words.contains(column.text(row)))
            .boxed()
            .collect(Collectors.toMap(row -> row, column::text)));
  }

  Optional<String> remark() {
    return words.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "In %s, %s counts as a missing value, because the reference often has it."
                .formatted(
                    Words.column(name),
                    Names.brief(words.stream().sorted().map(Words::quoted).toList())));
  }
}
