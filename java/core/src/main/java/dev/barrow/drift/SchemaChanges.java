package dev.barrow.drift;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import dev.barrow.table.VectorColumn;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Decides whether a column still has the reference's kind, and words the findings if it has not.
 */
final class SchemaChanges {
  private SchemaChanges() {}

  /** {@code otherKind} infers the current column's own kind, which is seldom needed. */
  static boolean canHold(Kind kind, Column column, Column other, Supplier<Kind> otherKind) {
    if (isEmpty(other)) {
      return true;
    }
    return switch (kind) {
      case NUMBER ->
          column instanceof TimeColumn
              ? other instanceof TimeColumn
              : other instanceof NumberColumn
                  || (other instanceof CategoryColumn && isMostlyNumbers(other));
      case CATEGORY ->
          other instanceof CategoryColumn
              || other.getClass() == column.getClass()
              || (!(other instanceof VectorColumn) && shareALabel(column, other));
      case VECTOR ->
          column instanceof VectorColumn own
              && other instanceof VectorColumn theirs
              && own.dimension() == theirs.dimension();
      case TIME ->
          other instanceof TimeColumn
              || (other instanceof NumberColumn && column instanceof NumberColumn)
              || otherKind.get() == Kind.TIME;
      case INDEX, IDENTIFIER, TEXT, EMPTY -> true;
    };
  }

  private static boolean isEmpty(Column column) {
    return IntStream.range(0, column.size()).allMatch(column::isMissing);
  }

  private static boolean isMostlyNumbers(Column column) {
    return 2L * column.asNumbers().invalidRows().length < column.size() - column.missingCount();
  }

  /** Codes such as 1, 2 and X are read as numbers in a file that happens to lack the X. */
  private static boolean shareALabel(Column column, Column other) {
    Set<String> known =
        column.asCategories().labels().stream()
            .map(label -> label.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return other.asCategories().labels().stream().anyMatch(known::contains);
  }

  static Finding gone(Column column, Kind kind) {
    return Finding.of(
        Finding.Kind.GONE,
        List.of(new Finding.Subject(column.name(), -1)),
        new Finding.Wording(
            "column is gone",
            Words.kind(kind),
            "no such column",
            "The current table lacks the column " + Words.quoted(column.name()) + "."));
  }

  static Finding otherKind(Column column, Kind kind, Column other, Kind otherKind) {
    String before = contentsOf(column, kind);
    String after = contentsOf(other, otherKind);
    return Finding.of(
        Finding.Kind.KIND,
        List.of(new Finding.Subject(column.name(), -1)),
        new Finding.Wording(
            "column has another kind",
            before,
            after,
            "%s held %s, and now holds %s.".formatted(Words.column(column.name()), before, after)));
  }

  private static String contentsOf(Column column, Kind kind) {
    if (column instanceof VectorColumn vectors) {
      return "vectors of " + vectors.dimension() + " numbers";
    }
    String example =
        IntStream.range(0, column.size())
            .filter(row -> !column.isMissing(row))
            .mapToObj(row -> " like " + Words.quoted(column.text(row)))
            .findFirst()
            .orElse("");
    boolean isText = column instanceof CategoryColumn && kind != Kind.TIME;
    boolean isNumber = column instanceof NumberColumn && kind != Kind.TIME;
    return (isText ? "text" : isNumber ? "numbers" : Words.kind(kind)) + example;
  }
}
