package dev.barrow.report;

import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Finding;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A junk finding's first rows. The guilty cells are marked, and come first so that they are seen.
 */
final class JunkTable {
  private static final int MOST_ROWS = 6;
  private static final int MOST_COLUMNS = 9;
  private static final int LONGEST_CELL = 28;
  private static final int MOST_COORDINATES = 4;

  /** More digits would show the rounding of single precision. */
  private static final int DIGITS = 7;

  private JunkTable() {}

  static String of(Part part, Finding finding) {
    List<ColumnChange> columns = part.report().columns();
    int[] guilty = Arrays.stream(finding.places()).distinct().toArray();
    int[] shown =
        IntStream.concat(Arrays.stream(guilty), IntStream.range(0, columns.size()))
            .distinct()
            .limit(MOST_COLUMNS)
            .toArray();
    List<String> rows = new ArrayList<>();
    rows.add(row("tr", "th", "Row", shown, 0, place -> Words.column(columns.get(place).name())));
    for (int side = 0; side < 2; side++) {
      Table table = part.table(side);
      for (int row : Arrays.stream(Part.rowsOf(finding, side)).limit(MOST_ROWS).toArray()) {
        rows.add(
            row(
                "tr",
                "td",
                String.valueOf(part.rowNumber(side, row)),
                shown,
                guilty.length,
                place -> cellOf(table.column(place), row)));
      }
    }
    if (Arrays.stream(shown)
        .anyMatch(place -> !Double.isNaN(columns.get(place).referenceMedian()))) {
      rows.add(
          row(
              "tr class='hint'",
              "td",
              "Reference median",
              shown,
              0,
              place -> Listing.medianOf(columns.get(place).referenceMedian())));
    }
    return Html.text("p", Listing.junkSentence(part, finding))
        + Html.markup("div class='wide'", Html.markup("table class='junk'", rows.stream()));
  }

  private static String cellOf(Column column, int row) {
    if (column instanceof VectorColumn vectors && !column.isMissing(row)) {
      return IntStream.range(0, Math.min(MOST_COORDINATES, vectors.dimension()))
          .mapToObj(axis -> Words.brief(vectors.get(row, axis)))
          .collect(
              Collectors.joining(
                  ", ", "[", vectors.dimension() > MOST_COORDINATES ? ", ...]" : "]"));
    }
    String text = column.text(row);
    if (column instanceof NumberColumn numbers && !numbers.isInvalid(row) && text.contains(".")) {
      return Words.rounded(numbers.get(row), Math.max(DIGITS, text.indexOf('.')));
    }
    return Words.shortened(Words.label(text), LONGEST_CELL);
  }

  private static String row(
      String rowTag,
      String cellTag,
      String start,
      int[] places,
      int marked,
      IntFunction<String> textOf) {
    StringBuilder cells = new StringBuilder(Html.text(cellTag, start));
    for (int i = 0; i < places.length; i++) {
      String text = textOf.apply(places[i]);
      cells.append(Html.markup(cellTag, i < marked ? Html.text("mark", text) : Html.escaped(text)));
    }
    return Html.markup(rowTag, cells.toString());
  }
}
