package dev.barrow.drift;

import java.util.List;

/**
 * One respect in which a table can differ from the reference, with a size on the common scale.
 *
 * @param column the place in the reference, or -1 for an aspect of the whole table
 */
record Measure(Aspect aspect, int column) {
  /** Their order is part of the stored format. */
  enum Aspect {
    VALUES,
    MISSING,
    LINKS,
    DUPLICATES,
    /** Cohen's h between the current table's share of junk and none. */
    JUNK
  }

  static final Measure LINKS = new Measure(Aspect.LINKS, -1);
  static final Measure JUNK = new Measure(Aspect.JUNK, -1);

  static Measure of(Aspect aspect, SharedColumn column) {
    return new Measure(aspect, column.fitted().place());
  }

  /** Returns what a finding with a size is about. */
  static Measure of(Finding finding, List<SharedColumn> columns) {
    return switch (finding.kind()) {
      case VALUES, CATEGORIES -> of(Aspect.VALUES, columns.get(finding.places()[0]));
      case MISSING -> of(Aspect.MISSING, columns.get(finding.places()[0]));
      case LINK -> LINKS;
      case DUPLICATES -> new Measure(Aspect.DUPLICATES, -1);
      case GONE, KIND, JUNK -> throw new IllegalArgumentException(finding.kind() + " has no size");
    };
  }
}
