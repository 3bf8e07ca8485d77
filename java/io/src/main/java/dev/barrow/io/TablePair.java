package dev.barrow.io;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.ColumnMatch;
import dev.barrow.table.Names;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Takes out of two tables the differences that only come from how their files were written. */
final class TablePair {
  /** A column of the reference, and its counterpart in the current table. */
  private record Pair(Column reference, Column current) {
    Pair swapped() {
      return new Pair(current, reference);
    }
  }

  private final Table reference;
  private final Table current;
  private final List<String> notes = new ArrayList<>();

  TablePair(Table reference, Table current) {
    this.reference = reference;
    this.current = current;
  }

  /** Returns the reference and the current table. Some columns may have been read verbatim. */
  List<Table> alike(List<String> verbatim) {
    ColumnMatch match;
    try {
      match = ColumnMatch.of(reference, current);
    } catch (IllegalArgumentException unmatched) {
      // The caller may yet choose among the columns, and a comparison says why they do not match.
      return List.of(reference, current);
    }
    List<String> names = reference.sourceNames();
    List<String> verbatimNames =
        verbatim.stream()
            .flatMap(each -> Names.find(names, each).stream().mapToObj(names::get))
            .toList();
    List<Column> own = new ArrayList<>(reference.columns());
    List<Column> theirs = new ArrayList<>(current.columns());
    for (int place = 0; place < own.size(); place++) {
      OptionalInt partner = match.inCurrent(place);
      if (partner.isPresent()) {
        Pair read = new Pair(own.get(place), theirs.get(partner.getAsInt()));
        Pair pair =
            verbatimNames.contains(read.reference().name()) ? verbatim(read) : inferred(read);
        own.set(place, pair.reference());
        theirs.set(partner.getAsInt(), pair.current());
      }
    }
    Table x = reference.withColumns(own);
    Table y = current.withColumns(theirs);
    if (x.groups().isPresent() && y.groups().isPresent()) {
      Pair groups = verbatim(new Pair(x.groups().get(), y.groups().get()));
      x = x.withGroups(groups.reference().asCategories());
      y = y.withGroups(groups.current().asCategories());
    }
    for (String note : notes) {
      y = y.withNote(note);
    }
    return List.of(x, y);
  }

  private Pair verbatim(Pair read) {
    Pair pair = inOneFormat(read, true);
    return pair.reference() instanceof CategoryColumn model
            && pair.current() instanceof CategoryColumn text
        ? new Pair(model, Spellings.like(model, text, Spellings::meaningOf))
        : pair;
  }

  private Pair inferred(Pair read) {
    Pair pair = withOneTruth(inOneFormat(read, false));
    return textAgainstNumbers(textAgainstNumbers(pair).swapped()).swapped();
  }

  /** A text file cannot tell NA from a gap, or 007 from 7, so Parquet's strings must not either. */
  private Pair inOneFormat(Pair pair, boolean isVerbatim) {
    if (reference.hasLines() == current.hasLines()) {
      return pair;
    }
    Pair textFirst = reference.hasLines() ? pair : pair.swapped();
    if (textFirst.current() instanceof CategoryColumn strings) {
      textFirst = new Pair(textFirst.reference(), Retyping.asInTextFile(strings, isVerbatim));
    }
    return reference.hasLines() ? textFirst : textFirst.swapped();
  }

  private Pair withOneTruth(Pair pair) {
    if (pair.reference() instanceof NumberColumn && pair.current() instanceof NumberColumn) {
      return pair;
    }
    Optional<List<String>> before = Spellings.truthsOf(pair.reference());
    Optional<List<String>> after = Spellings.truthsOf(pair.current());
    if (before.isEmpty() || after.isEmpty() || before.equals(after)) {
      return pair;
    }
    notes.add(
        "column '%s' has %s for the reference's %s, and both are read as false and true"
            .formatted(
                Names.printable(pair.current().name()),
                String.join("/", after.get()),
                String.join("/", before.get())));
    return new Pair(
        Spellings.asTruths(pair.reference(), before.get()),
        Spellings.asTruths(pair.current(), after.get()));
  }

  /** The text may be durations, or codes of which the other file happens to have only digits. */
  private static Pair textAgainstNumbers(Pair pair) {
    if (!(pair.reference() instanceof CategoryColumn text
        && pair.current() instanceof NumberColumn)) {
      return pair;
    }
    Column seconds = Retyping.asSeconds(text);
    if (seconds instanceof NumberColumn) {
      return new Pair(seconds, pair.current());
    }
    return new Pair(
        Spellings.like(pair.current().asCategories(), text, Spellings::asNumber), pair.current());
  }
}
