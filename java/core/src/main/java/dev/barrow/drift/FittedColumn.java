package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.statistics.Rounding;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One column of a reference, in the form in which it is compared. What comparisons ask of all its
 * rows is worked out once, for any number of threads.
 */
final class FittedColumn {
  private final int place;
  private final Kind kind;
  private final Column given;
  private final boolean keepsSorted;

  private final Supplier<UsualWords> usualWords;
  private final Supplier<NumberColumn> numbers;
  private final Supplier<CategoryColumn> categories;
  private final Supplier<int[]> invalidRows;
  private final Supplier<int[]> counts;
  private final Supplier<Integer> missingCount;
  private final Map<Rounding, double[]> sorted = new HashMap<>();

  /**
   * Takes the column at a place of the reference.
   *
   * @param keepsSorted whether to spend a copy of the numbers on later comparisons
   */
  FittedColumn(int place, Kind kind, Column given, boolean keepsSorted) {
    this(place, kind, given, keepsSorted, () -> new UsualWords(given.asNumbers()));
  }

  private FittedColumn(
      int place, Kind kind, Column given, boolean keepsSorted, Supplier<UsualWords> words) {
    this.place = place;
    this.kind = kind;
    this.given = given;
    this.keepsSorted = keepsSorted;
    usualWords = new Lazy<>(words);
    numbers = new Lazy<>(() -> usualWords().emptiedIn(given.asNumbers()));
    categories = new Lazy<>(given::asCategories);
    invalidRows = new Lazy<>(() -> numbers().invalidRows());
    counts = new Lazy<>(() -> categories().counts());
    missingCount = new Lazy<>(() -> (kind == Kind.NUMBER ? numbers() : given).missingCount());
  }

  /** Returns some of this column's cells, of the kind and with the usual words of all of them. */
  FittedColumn withCells(Column cells) {
    return new FittedColumn(place, kind, cells, false, usualWords);
  }

  /** Returns its place in the reference. */
  int place() {
    return place;
  }

  boolean keepsSorted() {
    return keepsSorted;
  }

  Kind kind() {
    return kind;
  }

  Column given() {
    return given;
  }

  UsualWords usualWords() {
    return usualWords.get();
  }

  /** Returns the cells as numbers, among which the usual words are missing. */
  NumberColumn numbers() {
    return numbers.get();
  }

  CategoryColumn categories() {
    return categories.get();
  }

  /** Returns the invalid rows of the {@link #numbers}. The array is shared. */
  int[] invalidRows() {
    return invalidRows.get();
  }

  /** Returns how many rows have each label of the {@link #categories}. The array is shared. */
  int[] counts() {
    return counts.get();
  }

  int missingCount() {
    return missingCount.get();
  }

  /** Returns all the finite numbers under a rounding, rising. The array is shared. */
  synchronized double[] sorted(Rounding rounding, Supplier<double[]> source) {
    return keepsSorted ? sorted.computeIfAbsent(rounding, _ -> source.get()) : source.get();
  }
}
