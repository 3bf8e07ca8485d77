package dev.barrow.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A pairing of the columns of two tables. Identical names are paired first, then names that differ
 * only in case or spacing, and then names that also differ in spaces, hyphens or underscores. A
 * name that both tables repeat equally often is paired in order. If either table has no names,
 * columns are paired by position. Indices count from 0.
 */
public final class ColumnMatch {
  private static final int NONE = -1;

  private final int[] inCurrent;
  private final int[] inReference;

  private ColumnMatch(int referenceWidth, int currentWidth) {
    inCurrent = new int[referenceWidth];
    inReference = new int[currentWidth];
    Arrays.fill(inCurrent, NONE);
    Arrays.fill(inReference, NONE);
  }

  /**
   * {@return the pairing of two tables' columns}
   *
   * @throws IllegalArgumentException if they must be paired by position but differ in width, or if
   *     a column fits several of the other table equally well
   */
  public static ColumnMatch of(Table reference, Table current) {
    ColumnMatch match = new ColumnMatch(reference.width(), current.width());
    if (reference.hasNames() && current.hasNames()) {
      Names.SPELLINGS.forEach(spelling -> match.pairBy(spelling, reference, current));
    } else if (reference.width() == current.width()) {
      IntStream.range(0, reference.width()).forEach(place -> match.pair(place, place));
    } else {
      throw new IllegalArgumentException(
          "%s has %d columns, but %s has %d, and without names they can only match by position"
              .formatted(
                  current.source().orElse("the current table"),
                  current.width(),
                  reference.source().orElse("the reference"),
                  reference.width()));
    }
    return match;
  }

  private void pairBy(UnaryOperator<String> spelling, Table reference, Table current) {
    Map<String, List<Integer>> theirs = unpaired(spelling, current, inReference);
    unpaired(spelling, reference, inCurrent)
        .forEach((key, own) -> {
          List<Integer> others = theirs.getOrDefault(key, List.of());
          if (others.isEmpty()) {
            return;
          }
          if (own.size() != others.size()
              || !areSpelledAlike(reference, own)
              || !areSpelledAlike(current, others)) {
            throw new IllegalArgumentException(
                "more than one column matches '%s'; rename one, or choose the columns"
                    .formatted(Names.printable(reference.column(own.get(0)).name())));
          }
          IntStream.range(0, own.size()).forEach(i -> pair(own.get(i), others.get(i)));
        });
  }

  private static boolean areSpelledAlike(Table table, List<Integer> places) {
    return places.stream().map(place -> table.column(place).name()).distinct().count() == 1;
  }

  private static Map<String, List<Integer>> unpaired(
      UnaryOperator<String> spelling, Table table, int[] partners) {
    Map<String, List<Integer>> places = new HashMap<>();
    for (int place : alone(partners)) {
      places
          .computeIfAbsent(spelling.apply(table.column(place).name()), _ -> new ArrayList<>())
          .add(place);
    }
    return places;
  }

  private void pair(int referencePlace, int currentPlace) {
    inCurrent[referencePlace] = currentPlace;
    inReference[currentPlace] = referencePlace;
  }

  private static int[] alone(int[] partners) {
    return IntStream.range(0, partners.length).filter(place -> partners[place] == NONE).toArray();
  }

  /**
   * {@return the index in the current table of a column of the reference, which is empty if it has
   * no partner}
   */
  public OptionalInt inCurrent(int referenceIndex) {
    int place = inCurrent[referenceIndex];
    return place == NONE ? OptionalInt.empty() : OptionalInt.of(place);
  }

  /** {@return the indices of the columns that only the reference has} */
  public int[] onlyInReference() {
    return alone(inCurrent);
  }

  /** {@return the indices of the columns that only the current table has} */
  public int[] onlyInCurrent() {
    return alone(inReference);
  }
}
