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
 * Formats the result of a comparison as text, JSON, HTML or CSV, as {@code barrow compare} does.
 * Rows count from 1 in all of these. A report is immutable and safe to share between threads.
 *
 * <pre>{@code
 * DriftReport result = Comparison.standard().compare(reference, current);
 * System.out.print(ComparisonReport.of(result).text());
 * }</pre>
 *
 * <p>JSON, HTML and CSV take longer than text, because they compute distances between whole rows.
 */
public final class ComparisonReport {
  private final Summary summary;

  private ComparisonReport(Summary summary) {
    this.summary = summary;
  }

  /** {@return the report on two tables} */
  public static ComparisonReport of(DriftReport result) {
    return new ComparisonReport(new Summary(new Part(Objects.requireNonNull(result)), null));
  }

  /** {@return the report on two tables and their segments} */
  public static ComparisonReport of(SegmentedReport result) {
    return new ComparisonReport(new Summary(new Part(result.whole()), result));
  }

  /**
   * {@return whether a check should pass: there is no drift, and there were enough rows to tell}
   */
  public boolean passes() {
    return summary.passes();
  }

  /**
   * {@return this report, after checking that no value is missing} It checks the weights, and each
   * column of numbers, categories or vectors that was compared.
   *
   * @throws IllegalArgumentException if a value is missing. The message names the first such cell.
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

  /** {@return the verdict in a sentence or two, with which the text and the HTML page start} */
  public String headline() {
    return Words.plain(summary.headline());
  }

  /**
   * {@return the verdict and the largest findings as plain text} Lines have at most 100 characters,
   * unless a path makes them longer.
   */
  public String text() {
    return ComparisonText.of(summary);
  }

  /** {@return the whole result as one line of JSON, without a line break at its end} */
  public String json() {
    return ComparisonJson.of(summary);
  }

  /**
   * {@return a self-contained HTML page with a chart of each finding} It has no scripts or external
   * resources.
   */
  public String html() {
    return ComparisonPage.of(summary);
  }

  /**
   * Writes the {@linkplain #html HTML page} to a file in UTF-8, atomically.
   *
   * @throws IOException if the file cannot be written, in which case an existing file stays as it
   *     was
   */
  public void writeHtml(Path file) throws IOException {
    AtomicFile.write(file, draft -> Files.write(draft, html().getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * {@return the junk rows as CSV} The columns are {@code file} (x for the reference, y for the
   * current table), {@code row}, {@code reach} (the distance to the nearest row of the other
   * table), the columns that both tables have, and {@code reason}. Text that a spreadsheet would
   * run as a formula gets an apostrophe in front.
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

  /**
   * Writes the {@linkplain #junkCsv junk rows} to a writer, which the caller must close.
   *
   * @throws IOException if the writer fails
   */
  public void writeJunkCsv(Writer out) throws IOException {
    JunkCsv.write(summary, out);
  }

  /**
   * Writes the {@linkplain #junkCsv junk rows} to a file in UTF-8, atomically.
   *
   * @throws IOException if the file cannot be written, in which case an existing file stays as it
   *     was
   */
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
