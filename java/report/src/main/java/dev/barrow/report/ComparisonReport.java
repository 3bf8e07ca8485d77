package dev.barrow.report;

import dev.barrow.AtomicFile;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.SegmentedReport;
import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * A comparison's result as text, JSON, a page or CSV, as {@code barrow compare} writes them. Rows
 * count from 1 in all of these. A report is immutable and safe to share between threads.
 *
 * <pre>{@code
 * DriftReport result = Comparison.standard().compare(reference, current);
 * System.out.print(ComparisonReport.of(result).text());
 * }</pre>
 *
 * <p>All but the text compute distances between whole rows, which take longer.
 */
public final class ComparisonReport {
  private final Summary summary;

  private ComparisonReport(Summary summary) {
    this.summary = summary;
  }

  /** Returns the report on two tables. */
  public static ComparisonReport of(DriftReport result) {
    return new ComparisonReport(new Summary(new Part(Objects.requireNonNull(result)), null));
  }

  /** Returns the report on two tables and their segments. */
  public static ComparisonReport of(SegmentedReport result) {
    return new ComparisonReport(new Summary(new Part(result.whole()), result));
  }

  /** Returns whether a gate should pass: there is no drift, and there were enough rows to tell. */
  public boolean passes() {
    return summary.passes();
  }

  /**
   * Returns this report if every row has its weight, and a value in each column of numbers,
   * categories or vectors that was compared.
   *
   * @throws IllegalArgumentException naming the first missing cell
   */
  public ComparisonReport requireComplete() {
    for (int side = 0; side < 2; side++) {
      Table table = summary.whole().table(side);
      List<Column> needed = summary.whole().needed(side);
      for (int row = 0; row < table.size(); row++) {
        for (Column column : needed) {
          if (column.isMissing(row)) {
            throw new IllegalArgumentException(
                "%s: %s, %s: the value is missing"
                    .formatted(
                        table.source().orElse(side == 0 ? "the reference" : "the current table"),
                        table.locate(row),
                        Names.label(
                            column.name(), table.columns().indexOf(column), table.hasNames())));
          }
        }
      }
    }
    return this;
  }

  /** Returns the verdict in a plain sentence or two, as the text and the page open. */
  public String headline() {
    return Words.plain(summary.headline());
  }

  /**
   * Returns the verdict and the largest findings, in lines of at most 100 columns but for paths.
   */
  public String text() {
    return ComparisonText.of(summary);
  }

  /** Returns everything as one line of JSON, without a line break at its end. */
  public String json() {
    return ComparisonJson.of(summary);
  }

  /** Returns one page with a picture of each finding. It has no script, and nothing to fetch. */
  public String html() {
    return ComparisonPage.of(summary);
  }

  /**
   * Writes the {@linkplain #html page} in UTF-8, whole or not at all.
   *
   * @throws IOException if it cannot be written, and then an existing file stays as it was
   */
  public void writeHtml(Path file) throws IOException {
    AtomicFile.write(file, draft -> Files.write(draft, html().getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * Returns the junk rows as CSV: {@code file} (x for the reference, y for the current table),
   * {@code row}, {@code reach} (its distance from the other table), the shared columns, and {@code
   * reason}. Text that a spreadsheet would run as a formula starts with an apostrophe.
   */
  public String junkCsv() {
    StringWriter text = new StringWriter();
    try {
      writeJunkCsv(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes the {@linkplain #junkCsv junk rows} to a writer, which the caller closes. */
  public void writeJunkCsv(Writer out) throws IOException {
    JunkCsv.write(summary, out);
  }

  /** Like {@link #writeHtml}, for the {@linkplain #junkCsv junk rows}. */
  public void writeJunkCsv(Path file) throws IOException {
    AtomicFile.write(
        file,
        draft -> {
          try (Writer out = Files.newBufferedWriter(draft)) {
            writeJunkCsv(out);
          }
        });
  }

  @Override
  public String toString() {
    return headline();
  }
}
