package dev.barrow.cli.input;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The part that each column of a file plays.
 *
 * @param names every column's name; its number from 1 in a file without a header
 * @param named whether the names come from a header
 * @param coordinates the columns that make the points
 * @param weights the column of weights, or -1
 * @param groups the column of groups, or -1
 * @param empty the columns that have no name and seem to hold nothing
 * @param leftOut the other columns, each with the reason
 */
record Columns(
    List<String> names,
    boolean named,
    List<Integer> coordinates,
    int weights,
    int groups,
    List<Integer> empty,
    List<String> leftOut) {

  private static final Set<String> INDEX_NAMES =
      Set.of("unnamed: 0", "__index_level_0__", "index", "id", "row");

  static List<String> numbered(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(String::valueOf).toList();
  }

  /** Names match whatever their case, spacing or Unicode form. */
  static String key(String name) {
    return Cells.strip(Normalizer.normalize(name, Normalizer.Form.NFKC))
        .replaceAll("\\s+", " ")
        .toLowerCase(Locale.ROOT);
  }

  static Columns choose(
      String file, List<String> names, boolean named, List<Cells.Kind> kinds, ReadOptions options) {
    List<String> keys = names.stream().map(Columns::key).toList();
    int weights = options.weights() == null ? -1 : find(file, keys, options.weights());
    int groups = options.groups() == null ? -1 : find(file, keys, options.groups());
    List<Integer> coordinates = new ArrayList<>();
    List<Integer> empty = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    for (String wanted : options.columns()) {
      coordinates.add(require(file, keys, names, wanted));
    }
    for (int column = 0; options.columns().isEmpty() && column < names.size(); column++) {
      String key = keys.get(column);
      if (column == weights || column == groups) {
        continue;
      }
      if ((!named || key.isEmpty()) && kinds.get(column) == Cells.Kind.MISSING) {
        empty.add(column);
      } else if (kinds.get(column) == Cells.Kind.TEXT) {
        leftOut.add(label(names, column) + " (text)");
      } else if (kinds.get(column) == Cells.Kind.DATE) {
        leftOut.add(label(names, column) + " (date)");
      } else if (kinds.get(column) == Cells.Kind.OTHER) {
        leftOut.add(label(names, column) + " (not numbers)");
      } else if (named && (INDEX_NAMES.contains(key) || (column == 0 && key.isEmpty()))) {
        leftOut.add(label(names, column) + " (index)");
      } else {
        coordinates.add(column);
      }
    }
    if (coordinates.isEmpty()) {
      throw new InputException(
          file,
          "no column holds numbers to compare"
              + (leftOut.isEmpty() ? "" : "; left out " + brief(leftOut)));
    }
    return new Columns(names, named, coordinates, weights, groups, empty, leftOut);
  }

  private static int find(String file, List<String> keys, String wanted) {
    String key = key(wanted);
    int column = keys.indexOf(key);
    if (column != keys.lastIndexOf(key)) {
      throw new InputException(file, "several columns are named '" + wanted + "'; give a number");
    }
    return column >= 0 ? column : numbered(keys.size()).indexOf(key);
  }

  private static int require(String file, List<String> keys, List<String> names, String wanted) {
    int column = find(file, keys, wanted);
    if (column < 0) {
      throw new InputException(file, "there is no column '" + wanted + "' among " + brief(names));
    }
    return column;
  }

  private static String label(List<String> names, int column) {
    String name = Cells.strip(names.get(column));
    return name.isEmpty() || name.equals(String.valueOf(column + 1))
        ? "column " + (column + 1)
        : "column '" + printable(name) + "'";
  }

  String label(int column) {
    return label(names, column);
  }

  /** A file's text must not drive the terminal, nor flood it. */
  static String printable(String text) {
    return (text.length() > 60 ? text.substring(0, 60) + "..." : text).replaceAll("\\p{Cc}", " ");
  }

  static String brief(List<String> items) {
    String first = String.join(", ", items.stream().limit(8).map(Columns::printable).toList());
    return items.size() > 8 ? first + " and " + (items.size() - 8) + " more" : first;
  }
}
