package dev.barrow.drift;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** How many rows have each label of a column, in bounded memory. */
final class LabelCounts implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Labels that the samples lack are rare, and past so many they are counted together. */
  private static final int MOST_UNSEEN = 10_000;

  private final long[] ofLevels;

  /** It keeps the first labels in their order, which no part can have dropped. */
  private final TreeMap<String, Long> unseen = new TreeMap<>();

  private long beyond;

  /** Counts some rows on a column's current side, given the levels of the samples' labels. */
  LabelCounts(SharedCategories column, int[] rows, Map<String, Integer> levels) {
    ofLevels = new long[levels.size()];
    long[] own = new long[column.levels()];
    Arrays.stream(rows).map(row -> column.level(1, row)).filter(i -> i >= 0).forEach(i -> own[i]++);
    for (int i = 0; i < own.length; i++) {
      Integer level = levels.get(column.label(i));
      if (level != null) {
        ofLevels[level] = own[i];
      } else if (own[i] > 0) {
        addUnseen(column.label(i), own[i]);
      }
    }
  }

  private void addUnseen(String label, long count) {
    unseen.merge(label, count, Long::sum);
    if (unseen.size() > MOST_UNSEEN) {
      beyond += unseen.pollLastEntry().getValue();
    }
  }

  /** Adds another's counts to these, and returns them. */
  LabelCounts add(LabelCounts other) {
    Arrays.setAll(ofLevels, level -> ofLevels[level] + other.ofLevels[level]);
    other.unseen.forEach(this::addUnseen);
    beyond += other.beyond;
    return this;
  }

  /** Returns the labels that the samples lack, and that both sides have counted one by one. */
  List<String> unseenWith(LabelCounts other) {
    TreeSet<String> both = new TreeSet<>(unseen.keySet());
    both.addAll(other.unseen.keySet());
    return both.stream().limit(MOST_UNSEEN).toList();
  }

  /** Returns the counts of the samples' levels, then of these labels, and then of all others. */
  long[] countsWith(List<String> labels) {
    long[] listed = labels.stream().mapToLong(label -> unseen.getOrDefault(label, 0L)).toArray();
    long all = beyond + unseen.values().stream().mapToLong(count -> count).sum();
    return Stream.of(ofLevels, listed, new long[] {all - Arrays.stream(listed).sum()})
        .flatMapToLong(Arrays::stream)
        .toArray();
  }
}
