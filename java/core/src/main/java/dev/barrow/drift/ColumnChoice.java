package dev.barrow.drift;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Which columns the user chose, and the kinds that the user gave them.
 *
 * @param chosen the only columns to compare, or none for all
 */
record ColumnChoice(
    List<String> chosen, List<String> excluded, List<String> categorical, List<String> numeric)
    implements Serializable {
  static final ColumnChoice NONE = new ColumnChoice(List.of(), List.of(), List.of(), List.of());

  /** Returns the kind of each of the reference's columns that takes part, by its place. */
  NavigableMap<Integer, Kind> kindsIn(Table reference) {
    List<String> names = reference.names();
    List<Kind> inferred = reference.schema().kinds();
    NavigableMap<Integer, Kind> kinds = new TreeMap<>();
    for (int place = 0; chosen.isEmpty() && place < names.size(); place++) {
      kinds.put(place, inferred.get(place));
    }
    for (String name : chosen) {
      int place = Names.require(names, name);
      kinds.put(place, asChosen(inferred.get(place), reference.column(place)));
    }
    for (String name : categorical) {
      override(kinds, reference, name, Kind.CATEGORY);
    }
    for (String name : numeric) {
      int place = override(kinds, reference, name, Kind.NUMBER);
      if (categorical.stream().anyMatch(other -> Names.require(names, other) == place)) {
        throw new IllegalArgumentException(
            "column " + Words.quoted(name) + " cannot be both categorical and numeric");
      }
    }
    for (String name : excluded) {
      Names.find(names, name).ifPresent(kinds::remove);
    }
    return kinds;
  }

  /** Throws unless each excluded column is in one of the tables, since it may be misspelt. */
  void requireExcludedIn(Table reference, Table current) {
    for (String name : excluded) {
      if (Names.find(current.names(), name).isEmpty()) {
        Names.require(reference.names(), name);
      }
    }
  }

  /** Takes unnamed numbers as they are, whatever they seem to be. */
  ColumnChoice takingAllOf(Table reference) {
    return chosen.isEmpty()
        ? new ColumnChoice(reference.names(), excluded, categorical, numeric)
        : this;
  }

  /** Naming a column asks for its values to be compared, whatever they seem to be. */
  private static Kind asChosen(Kind inferred, Column column) {
    if (inferred.isComparable() || inferred == Kind.EMPTY) {
      return inferred;
    }
    return column instanceof CategoryColumn ? Kind.CATEGORY : Kind.NUMBER;
  }

  private static int override(Map<Integer, Kind> kinds, Table reference, String name, Kind kind) {
    int place = Names.require(reference.names(), name);
    if (reference.column(place) instanceof VectorColumn) {
      throw new IllegalArgumentException(
          "column " + Words.quoted(name) + " holds vectors, not " + Words.kind(kind));
    }
    Column column = reference.column(place);
    if (kind == Kind.NUMBER
        && column instanceof CategoryColumn
        && column.missingCount() < column.size()
        && column.asNumbers().invalidRows().length == column.size() - column.missingCount()) {
      throw new IllegalArgumentException(
          "column " + Words.quoted(name) + " has no number in the reference");
    }
    kinds.replace(place, kind);
    return place;
  }

  /** Returns whether the user said what kind a column has. */
  boolean overrides(Table reference, int place) {
    return Stream.concat(categorical.stream(), numeric.stream())
        .anyMatch(name -> Names.require(reference.names(), name) == place);
  }

  /** Returns whether a column that only the current table has is worth a mention. */
  boolean admits(Table current, int place) {
    return chosen.isEmpty()
        && excluded.stream()
            .noneMatch(name -> Names.find(current.names(), name).orElse(-1) == place);
  }
}
