package dev.barrow.drift;

import dev.barrow.table.Column;
import dev.barrow.table.ColumnMatch;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The samples of two divided tables, which decide how the parts are read and counted. */
final class AlignedSamples {
  private final Alignment alignment;
  private final ColumnMatch match;
  private final Split all;
  private final ComparisonOptions options;
  private final Map<Integer, double[]> edges = new HashMap<>();
  private final Map<Integer, Map<String, Integer>> levels = new HashMap<>();
  private final Map<List<JunkRule>, JointSearch> searches = new HashMap<>();

  AlignedSamples(Table reference, Table current, ComparisonOptions options) {
    this.options = options;
    alignment = new Alignment(FittedReference.forOneTable(reference, options.choice()), current);
    match = ColumnMatch.of(reference, current);
    all = alignment.reference().splitWith(current);
    for (SharedColumn column : columns()) {
      if (column instanceof SharedNumbers numbers) {
        edges.put(column.place(), NumberCounts.edgesFor(numbers.sorted(all), columns().size()));
      } else if (column instanceof SharedCategories categories) {
        Map<String, Integer> own = new HashMap<>();
        for (int level = 0; level < categories.levels(); level++) {
          own.put(categories.label(level), level);
        }
        levels.put(column.place(), own);
      }
    }
  }

  Alignment alignment() {
    return alignment;
  }

  List<SharedColumn> columns() {
    return alignment.shared();
  }

  Split all() {
    return all;
  }

  ComparisonOptions options() {
    return options;
  }

  /** Returns the largest value of each of a column's cells. The array is shared. */
  double[] edgesOf(SharedNumbers column) {
    return Objects.requireNonNull(edges.get(column.place()));
  }

  /** Returns the levels of the labels that the samples have in a column. */
  Map<String, Integer> levelsOf(SharedCategories column) {
    return Objects.requireNonNull(levels.get(column.place()));
  }

  /** Returns the shared columns with a part of either table on their current side. */
  List<SharedColumn> columnsOf(int side, Table part) {
    return columns().stream()
        .map(column -> {
          int place = column.fitted().place();
          Column cells = part.column(side == 0 ? place : match.inCurrent(place).orElseThrow());
          return column.withCurrent(
              column instanceof SharedVectors vectors ? vectorsOf(cells, vectors) : cells);
        })
        .toList();
  }

  /** A part in which every vector is missing does not know that it holds vectors. */
  private static Column vectorsOf(Column cells, SharedVectors column) {
    if (cells instanceof VectorColumn own && own.dimension() == column.dimension()) {
      return cells;
    }
    if (cells.missingCount() < cells.size()) {
      throw new IllegalArgumentException(
          "column %s has vectors of %d numbers, but not in every row"
              .formatted(Words.quoted(cells.name()), column.dimension()));
    }
    double[] none = new double[Math.multiplyExact(cells.size(), column.dimension())];
    Arrays.fill(none, Double.NaN);
    return VectorColumn.wrap(cells.name(), none, column.dimension());
  }

  /** Searches the sampled rows that some rules leave, once. It may need an earlier search. */
  synchronized JointSearch searchBeside(List<JunkRule> rules) {
    JointSearch search = searches.get(rules);
    if (search == null) {
      search = new JointSearch(this, rules);
      searches.put(List.copyOf(rules), search);
    }
    return search;
  }

  /** Applies some rules to one side's sample. */
  MarkedPart marked(int side, List<JunkRule> rules) {
    return new MarkedPart(this, rules, side, alignment.given(side));
  }
}
