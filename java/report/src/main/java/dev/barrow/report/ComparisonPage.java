package dev.barrow.report;

import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A comparison as one HTML page. Each list has a limit, so that any table's page is small. */
final class ComparisonPage {
  private static final int MOST_ROWS = 100;
  private static final int MOST_PICTURES = 24;
  private static final int MOST_JUNK_TABLES = 12;
  private static final int MOST_SEGMENTS = 12;

  /** Of one segment, and of the small changes. */
  private static final int MOST_OF_LESSER_LIST = 6;

  private static final String LEGEND =
      "<p class='hint'><b class='reference key'>Reference</b> <b class='current key'>Current</b>"
          + " Junk rows are left out, and values beyond the range of an axis are drawn at its"
          + " end.</p>";

  private final Summary summary;
  private final ColumnPictures pictures;
  private final StringBuilder body = new StringBuilder();

  private ComparisonPage(Summary summary) {
    this.summary = summary;
    this.pictures = new ColumnPictures(summary.whole());
  }

  static String of(Summary summary) {
    return Html.page(summary.headline(), new ComparisonPage(summary).body());
  }

  private String body() {
    addHeader();
    Part whole = summary.whole();
    if (!whole.findings().isEmpty()) {
      add(Html.table("findings", Listing.ofFindings(whole.findings(), MOST_ROWS)));
    }
    if (summary.segmented() != null) {
      add(Html.text("h2", "Segments"));
      add(Html.table("segments", Listing.ofSegments(summary, MOST_ROWS)));
    }
    if (summary.hasSizes()) {
      add(Html.hint(summary.meaningOfSize()));
    }
    if (!summary.remarks().isEmpty()) {
      add(Html.markup("ul", summary.remarks().stream().map(remark -> Html.text("li", remark))));
    }
    addPictures(Html.text("h2", "What changed"), whole.changes(), pictures, MOST_PICTURES);
    addJunk(
        Html.text("h2", "Junk rows") + Html.hint("Rows are numbered from 1, without the header."),
        whole,
        MOST_JUNK_TABLES);
    addSegments();
    addSmallChanges();
    addColumns();
    add(MethodSection.of(whole, pictures.sides()));
    return body.toString();
  }

  private void add(String markup) {
    body.append(markup).append('\n');
  }

  private void addHeader() {
    String tone = summary.isDrift() ? "drift" : summary.passes() ? "calm" : "undecided";
    String tables =
        Html.markup(
            "div",
            IntStream.range(0, 2)
                .mapToObj(side ->
                    Html.markup(
                        "p",
                        Html.text("b class='key " + Bars.STYLES[side] + "'", Part.SIDES.get(side))
                            + " "
                            + Html.escaped(summary.describe(side)))));
    add(Html.markup("header class='" + tone + "'", Html.text("h1", summary.headline()) + tables));
  }

  static String figure(String title, String sentence, String picture) {
    return Html.markup(
        "figure", Html.markup("figcaption", Html.text("b", title) + Html.hint(sentence)) + picture);
  }

  private void addPictures(String heading, List<Finding> all, ColumnPictures of, int most) {
    // Of a changed schema and of duplicates, the table has said all.
    List<Finding> findings = all.stream().filter(each -> each.places().length > 0).toList();
    if (findings.isEmpty()) {
      return;
    }
    add(heading + LEGEND);
    add(
        Html.markup(
            "div class='figures'",
            findings.stream()
                .limit(most)
                .map(finding ->
                    figure(Listing.subjectOf(finding), finding.sentence(), of.of(finding)))));
    addLimit(most, findings.size(), "changes");
  }

  private void addLimit(int most, int count, String things) {
    if (count > most) {
      add(Html.limit(most, count, things));
    }
  }

  private void addJunk(String heading, Part part, int most) {
    List<Finding> junk = part.junkFindings();
    if (!junk.isEmpty()) {
      add(heading);
      junk.stream().limit(most).forEach(finding -> add(JunkTable.of(part, finding)));
      addLimit(most, junk.size(), "groups of junk");
    }
  }

  private void addSegments() {
    List<Part> segments = summary.segmentsWithFindings();
    for (Part segment : segments.stream().limit(MOST_SEGMENTS).toList()) {
      add(Html.text("h2", summary.titleOf(segment)));
      add(Html.table("findings", Listing.ofFindings(segment.findings(), 2 * MOST_OF_LESSER_LIST)));
      addPictures("", segment.changes(), new ColumnPictures(segment), MOST_OF_LESSER_LIST);
      addJunk("", segment, MOST_OF_LESSER_LIST);
    }
    addLimit(MOST_SEGMENTS, segments.size(), "segments with findings");
  }

  private void addSmallChanges() {
    List<Finding> small = summary.whole().smallFindings();
    if (!small.isEmpty()) {
      add(
          Html.text("h2", "Small changes")
              + Html.hint("These changes are significant, but too small to count as drift."));
      add(Html.table("findings", Listing.ofFindings(small, MOST_ROWS)));
      addPictures("", small, pictures, MOST_OF_LESSER_LIST);
    }
  }

  /** Of many columns, those that differ most are shown. */
  private void addColumns() {
    List<ColumnChange> all = summary.whole().report().columns();
    if (all.isEmpty()) {
      return;
    }
    List<ColumnChange> columns =
        all.size() <= MOST_PICTURES
            ? all
            : all.stream()
                .sorted(
                    Comparator.comparingDouble(ColumnChange::pValue)
                        .thenComparingDouble(column -> -column.size()))
                .toList();
    add(Html.text("h2", "All columns"));
    add(Html.table("columns", Listing.ofColumns(columns, MOST_ROWS)));
    List<ColumnChange> others =
        columns.stream().filter(column -> column.kind().isComparable() && !column.moved()).toList();
    if (!others.isEmpty()) {
      add(Html.text("h2", "Columns whose values show no change") + LEGEND);
      add(
          Html.markup(
              "div class='figures'",
              others.stream()
                  .limit(MOST_PICTURES)
                  .map(column -> figure(Words.column(column.name()), "", pictures.of(column)))));
      addLimit(MOST_PICTURES, others.size(), "such columns");
    }
  }
}
