package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import dev.barrow.table.BooleanColumn;
import dev.barrow.table.Column;
import dev.barrow.table.ColumnMatch;
import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Two tables' columns, matched and brought to the reference's kinds, and how the schemas differ.
 */
final class Alignment {

  /** What a writer calls the row labels that it adds unasked. */
  private static final Pattern NO_NAME = Pattern.compile("\\s*|Unnamed: \\d+|__index_level_\\d+__");

  private final FittedReference reference;
  private final Table current;
  private final List<SharedColumn> shared = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final List<List<String>> leftOut = List.of(new ArrayList<>(), new ArrayList<>());

  Alignment(FittedReference reference, Table current) {
    this.reference = reference;
    this.current = current;
    ColumnChoice choice = reference.choice();
    choice.requireExcludedIn(reference.table(), current);
    ColumnMatch match = ColumnMatch.of(reference.table(), current);
    Supplier<List<Kind>> currentKinds = new Lazy<>(() -> current.schema().kinds());
    for (FittedColumn fitted : reference.columns()) {
      Column column = fitted.given();
      Kind kind = fitted.kind();
      OptionalInt partner = match.inCurrent(fitted.place());
      if (partner.isEmpty()) {
        addGone(column, kind);
        continue;
      }
      Column other = current.column(partner.getAsInt());
      if (choice.overrides(reference.table(), fitted.place())
          ? !(other instanceof VectorColumn)
          : SchemaChanges.canHold(
              kind, column, other, () -> currentKinds.get().get(partner.getAsInt()))) {
        addShared(fitted, other);
      } else {
        addOtherKind(column, kind, other, currentKinds.get().get(partner.getAsInt()));
      }
    }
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

  private Alignment(Alignment whole, int[] referenceRows, int[] currentRows) {
    reference = whole.reference.rows(referenceRows);
    current = whole.compared(1).rows(currentRows);
    Map<Integer, FittedColumn> byPlace = new HashMap<>();
    reference.columns().forEach(column -> byPlace.put(column.place(), column));
    for (SharedColumn column : whole.shared) {
      FittedColumn fitted = Objects.requireNonNull(byPlace.get(column.fitted().place()));
      shared.add(column.withCells(fitted, current.column(column.place())));
    }
  }

  /** Aligns some rows of both tables in the same way. How the schemas differ is not said again. */
  Alignment rows(int[] referenceRows, int[] currentRows) {
    return new Alignment(this, referenceRows, currentRows);
  }

  FittedReference reference() {
    return reference;
  }

  /** Returns one side's table as it was given. */
  Table given(int side) {
    return side == 0 ? reference.table() : current;
  }

  /** Returns one side's shared columns, or if there are none the table as it was given. */
  Table compared(int side) {
    return shared.isEmpty()
        ? given(side)
        : given(side).withColumns(shared.stream().map(column -> column.cells(side)).toList());
  }

  private static String shown(Stream<String> names) {
    return Names.brief(names.map(Words::column).toList());
  }

  private void addShared(FittedColumn fitted, Column other) {
    int place = shared.size();
    Kind kind = fitted.kind();
    Column column = fitted.given();
    if (kind == Kind.NUMBER && !(other instanceof VectorColumn)) {
      UsualWords usual = fitted.usualWords();
      usual.remark().ifPresent(remarks::add);
      shared.add(new SharedNumbers(place, fitted, usual.emptiedIn(other.asNumbers())));
    } else if (kind == Kind.CATEGORY) {
      boolean areTruths = column instanceof BooleanColumn || other instanceof BooleanColumn;
      shared.add(new SharedCategories(place, fitted, other.asCategories(), areTruths));
    } else if (kind == Kind.VECTOR
        && column instanceof VectorColumn own
        && other instanceof VectorColumn theirs
        && own.dimension() == theirs.dimension()) {
      shared.add(new SharedVectors(place, fitted, theirs));
    } else {
      shared.add(new SharedColumn(place, fitted, column, other));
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
