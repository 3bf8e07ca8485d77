package dev.barrow.drift;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The counts of some parts of one divided table: its junk, and each column in the other rows. */
final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Enough of a column's invalid cells for a sentence. */
  private static final int MOST_WORDS = 100;

  private long rest;

  /** By rule: its rows, and those of them that are junk and in no earlier rule. */
  private final long[] members;

  private final long[] added;

  // By place.
  private final long[] missing;
  private final HashMap<Integer, TreeSet<String>> words = new HashMap<>();
  private final HashMap<Integer, NumberCounts> numbers = new HashMap<>();
  private final HashMap<Integer, LabelCounts> labels = new HashMap<>();

  Tally(AlignedSamples samples, MarkedPart part, int rules) {
    members = new long[rules];
    added = new long[rules];
    BitSet listed = new BitSet();
    for (int rule = 0; rule < rules; rule++) {
      members[rule] = part.members(rule).length;
      for (int row : part.junk(rule)) {
        added[rule] += listed.get(row) ? 0 : 1;
        listed.set(row);
      }
    }
    int[] rows = part.rest();
    rest = rows.length;
    missing = new long[part.columns().size()];
    for (SharedColumn column : part.columns()) {
      int place = column.place();
      missing[place] = Arrays.stream(rows).filter(row -> column.isMissing(1, row)).count();
      if (column instanceof SharedNumbers own) {
        numbers.put(place, NumberCounts.of(own, rows, samples.edgesOf(own)));
        Arrays.stream(own.invalidRows(1)).forEach(row -> addWord(place, own.cells(1).text(row)));
      } else if (column instanceof SharedCategories own) {
        labels.put(place, new LabelCounts(own, rows, samples.levelsOf(own)));
      }
    }
  }

  private void addWord(int place, String word) {
    TreeSet<String> own = words.computeIfAbsent(place, _ -> new TreeSet<>());
    if (own.add(word) && own.size() > MOST_WORDS) {
      own.pollLast();
    }
  }

  /** Adds another's counts to these, and returns them. */
  Tally add(Tally other) {
    rest += other.rest;
    Arrays.setAll(members, rule -> members[rule] + other.members[rule]);
    Arrays.setAll(added, rule -> added[rule] + other.added[rule]);
    Arrays.setAll(missing, place -> missing[place] + other.missing[place]);
    other.words.forEach((place, own) -> own.forEach(word -> addWord(place, word)));
    other.numbers.forEach((place, counts) -> numbers.merge(place, counts, NumberCounts::add));
    other.labels.forEach((place, counts) -> labels.merge(place, counts, LabelCounts::add));
    return this;
  }

  /** Returns how many rows no rule sets aside. The columns' counts are of these. */
  long rest() {
    return rest;
  }

  long junk() {
    return Arrays.stream(added).sum();
  }

  long members(int rule) {
    return members[rule];
  }

  boolean addsRows(int rule) {
    return added[rule] > 0;
  }

  long missing(int place) {
    return missing[place];
  }

  Stream<String> words(int place) {
    return words.getOrDefault(place, new TreeSet<>()).stream();
  }

  NumberCounts numbers(int place) {
    return Objects.requireNonNull(numbers.get(place));
  }

  LabelCounts labels(int place) {
    return Objects.requireNonNull(labels.get(place));
  }
}
