package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A column of categories that both tables have. Its levels are the labels of both. */
final class SharedCategories extends SharedColumn {
  private final CategoryColumn[] categories;
  private final List<String> labels = new ArrayList<>();
  private final int[][] levelOfCode = new int[2][];
  private final boolean areTruths;

  /** A reader spells truth values its own way only if the column holds nothing else. */
  SharedCategories(int place, FittedColumn reference, CategoryColumn current, boolean areTruths) {
    super(place, reference, reference.categories(), current);
    categories = new CategoryColumn[] {reference.categories(), current};
    this.areTruths = areTruths;
    Map<String, Integer> levels = new HashMap<>();
    for (int side = 0; side < 2; side++) {
      levelOfCode[side] =
          categories[side].labels().stream()
              .map(label -> areTruths && isTruth(label) ? label.toLowerCase(Locale.ROOT) : label)
              .mapToInt(label -> levels.computeIfAbsent(label, this::addLevel))
              .toArray();
    }
  }

  private static boolean isTruth(String label) {
    return label.equalsIgnoreCase("true") || label.equalsIgnoreCase("false");
  }

  private int addLevel(String label) {
    labels.add(label);
    return labels.size() - 1;
  }

  @Override
  SharedColumn withCells(FittedColumn reference, Column current) {
    return new SharedCategories(place(), reference, current.asCategories(), areTruths);
  }

  /** The reference's labels come first among the levels. */
  @Override
  Object hashing() {
    return areTruths;
  }

  /** Returns this column with further levels, which none of its rows has. */
  SharedCategories withLevels(Collection<String> more) {
    SharedCategories wider = new SharedCategories(place(), fitted(), categories[1], areTruths);
    wider.labels.addAll(more);
    return wider;
  }

  int levels() {
    return labels.size();
  }

  String label(int level) {
    return labels.get(level);
  }

  /** Returns a row's level, or -1 if it has none. */
  int level(int side, int row) {
    int code = categories[side].code(row);
    return code < 0 ? -1 : levelOfCode[side][code];
  }

  Split.RowTest having(String label) {
    int wanted = labels.indexOf(label);
    return (side, row) -> wanted >= 0 && level(side, row) == wanted;
  }

  Bins binned(Split split) {
    if (split.isWeighted()) {
      return split.binned(levels(), this::level);
    }
    int[][] counts = new int[2][levels()];
    for (int side = 0; side < 2; side++) {
      int[] ofCodes =
          side == 0 && hasAll(0, split) ? fitted().counts() : countsAmong(side, split.rows(side));
      for (int code = 0; code < ofCodes.length; code++) {
        counts[side][levelOfCode[side][code]] += ofCodes[code];
      }
    }
    return new Bins(counts);
  }

  private int[] countsAmong(int side, int[] rows) {
    int[] counts = new int[levelOfCode[side].length];
    for (int row : rows) {
      int code = categories[side].code(row);
      if (code != CategoryColumn.MISSING) {
        counts[code]++;
      }
    }
    return counts;
  }

  /** Returns at most so many levels that occur, the commonest first. */
  static int[] commonest(Bins bins, int most) {
    double[] counts = IntStream.range(0, bins.size()).mapToDouble(bins::count).toArray();
    return Indices.largestAmong(Indices.where(counts.length, bin -> counts[bin] > 0), counts, most);
  }

  Finding.Subject subject(int level) {
    return new Finding.Subject(name(), place(), label(level), false);
  }

  @Override
  void mixInto(long[] hashes, int side, int[] rows, double[] keys) {
    for (int i = 0; i < rows.length; i++) {
      keys[i] = level(side, rows[i]);
    }
    RowHashes.mix(hashes, keys);
  }

  @Override
  ColumnProfile profile(Split split, JunkCandidates junk, ComparisonOptions options) {
    Bins bins = binned(split);
    new CategoryJunk(this, split, split.size(1), bins).offerTo(junk);
    return new CategoryProfile(this, presence(split, bins.rows(0), bins.rows(1)), bins);
  }
}
