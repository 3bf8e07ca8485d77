package dev.barrow.drift;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Lazy;
import dev.barrow.table.BooleanColumn;
import dev.barrow.table.Column;
import dev.barrow.table.ColumnMatch;
import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.TimeColumn;
import dev.barrow.table.VectorColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Two tables' columns, matched and brought to the reference's kinds, and how the schemas differ.
 */
final class Alignment {
  static final int MOST_COLUMNS = 4096;

  /** What a writer calls the row labels that it adds unasked. */
  private static final Pattern NO_NAME = Pattern.compile("\\s*|Unnamed: \\d+|__index_level_\\d+__");

  private final List<SharedColumn> shared = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final List<List<String>> leftOut = List.of(new ArrayList<>(), new ArrayList<>());

  Alignment(Table reference, Table current, ColumnChoice choice) {
    NavigableMap<Integer, Kind> kinds = choice.kindsIn(reference, current);
    if (kinds.isEmpty()) {
      throw new IllegalArgumentException("every column is excluded");
    }
    Checks.count(kinds.size(), MOST_COLUMNS, "the number of columns");
    ColumnMatch match = ColumnMatch.of(reference, current);
    Supplier<List<Kind>> currentKinds = new Lazy<>(() -> current.schema().kinds());
    kinds.forEach((place, kind) -> {
      Column column = reference.column(place);
      OptionalInt partner = match.inCurrent(place);
      if (partner.isEmpty()) {
        addGone(column, kind);
        return;
      }
      Column other = current.column(partner.getAsInt());
      if (choice.overrides(reference, place)
          ? !(other instanceof VectorColumn)
          : SchemaChanges.canHold(
              kind, column, other, () -> currentKinds.get().get(partner.getAsInt()))) {
        addShared(kind, column, other);
      } else {
        addOtherKind(column, kind, other, currentKinds.get().get(partner.getAsInt()));
      }
    });
    List<String> added =
        Arrays.stream(match.onlyInCurrent())
            .filter(place -> choice.admits(current, place))
            .mapToObj(place -> current.column(place).name())
            .toList();
    added.forEach(name -> leaveOut(1, name, "new"));
    if (!added.isEmpty()) {
      remarks.add("New in the current table, and not compared: " + shown(added.stream()) + ".");
    }
    remarkOnIncomparable();
  }

  private Alignment() {}

  /**
   * Aligns some rows of the two {@link #tableOf tables} in the same way. How the schemas differ is
   * not said again.
   */
  Alignment of(Table reference, Table current) {
    Alignment part = new Alignment();
    for (SharedColumn column : shared) {
      part.shared.add(
          column.withCells(reference.column(column.place()), current.column(column.place())));
    }
    return part;
  }

  /** Returns one side's shared columns, or if there are none the table as it was given. */
  Table tableOf(int side, Table given) {
    return shared.isEmpty()
        ? given
        : given.withColumns(shared.stream().map(column -> column.cells(side)).toList());
  }

  /** Takes unnamed numbers as they are, whatever they seem to be. */
  static Alignment ofNumbers(Table reference, Table current, ColumnChoice choice) {
    return new Alignment(
        reference,
        current,
        choice.chosen().isEmpty()
            ? new ColumnChoice(
                reference.names(), choice.excluded(), choice.categorical(), choice.numeric())
            : choice);
  }

  private static String shown(Stream<String> names) {
    return Names.brief(names.map(Words::column).toList());
  }

  private void addShared(Kind kind, Column column, Column other) {
    int place = shared.size();
    if (kind == Kind.NUMBER && !(other instanceof VectorColumn)) {
      NumberColumn numbers = column.asNumbers();
      UsualWords usual = new UsualWords(numbers);
      usual.remark().ifPresent(remarks::add);
      shared.add(
          new SharedNumbers(
              place,
              usual.emptiedIn(numbers),
              usual.emptiedIn(other.asNumbers()),
              column instanceof TimeColumn));
    } else if (kind == Kind.CATEGORY) {
      boolean areTruths = column instanceof BooleanColumn || other instanceof BooleanColumn;
      shared.add(
          new SharedCategories(place, column.asCategories(), other.asCategories(), areTruths));
    } else if (kind == Kind.VECTOR
        && column instanceof VectorColumn own
        && other instanceof VectorColumn theirs
        && own.dimension() == theirs.dimension()) {
      shared.add(new SharedVectors(place, own, theirs));
    } else {
      shared.add(new SharedColumn(place, kind, column, other));
    }
  }

  private void addGone(Column column, Kind kind) {
    leaveOut(0, column.name(), "gone");
    String name = Words.column(column.name());
    if ((kind == Kind.INDEX || kind == Kind.EMPTY) && NO_NAME.matcher(column.name()).matches()) {
      remarks.add("The current table lacks " + name + ", which holds " + Words.kind(kind) + ".");
      return;
    }
    findings.add(SchemaChanges.gone(column, kind));
  }

  private void addOtherKind(Column column, Kind kind, Column other, Kind otherKind) {
    leaveOut(0, column.name(), "another kind");
    leaveOut(1, other.name(), "another kind");
    findings.add(SchemaChanges.otherKind(column, kind, other, otherKind));
  }

  private void remarkOnIncomparable() {
    List<String> described = new ArrayList<>();
    for (SharedColumn column : shared) {
      if (!column.kind().isComparable()) {
        String reason =
            column.kind() == Kind.TIME ? "date" : column.kind().name().toLowerCase(Locale.ROOT);
        leaveOut(0, column.name(), reason);
        leaveOut(1, column.cells(1).name(), reason);
        described.add(column.shown() + " (" + Words.kind(column.kind()) + ")");
      }
    }
    if (!described.isEmpty()) {
      remarks.add("Checked only for missing values: " + Names.brief(described) + ".");
    }
  }

  private void leaveOut(int side, String name, String reason) {
    leftOut.get(side).add("column " + Words.quoted(name) + " (" + reason + ")");
  }

  List<SharedColumn> shared() {
    return shared;
  }

  /** Returns the columns that are gone, or have another kind. */
  List<Finding> findings() {
    return findings;
  }

  List<String> remarks() {
    return remarks;
  }

  /** Returns a side's columns whose values are not compared, each with the reason. */
  List<String> leftOut(int side) {
    return List.copyOf(leftOut.get(side));
  }

  boolean hasComparable() {
    return shared.stream().anyMatch(column -> column.kind().isComparable());
  }
}
