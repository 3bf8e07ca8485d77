package dev.barrow.report;

import dev.barrow.DistanceMatrix;
import dev.barrow.Ranking;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A distance matrix or a ranking with the names of its samples, as text, CSV or JSON. It is
 * immutable, and is written line by line, so a large matrix is never copied.
 */
public final class DistanceTable {
  private static final int DIGITS = 4;

  /** The width of a number of so many digits with an exponent, as in 1.234E-12. */
  private static final int WIDEST_NUMBER = 9;

  private final List<String> names;
  private final List<String> headings;
  private final IntFunction<double[]> lines;

  /** The entries of the JSON, and those of them that the text shows below the table. */
  private final Map<String, Object> entries;

  private final List<String> summary;

  private DistanceTable(
      List<String> names,
      List<String> headings,
      IntFunction<double[]> lines,
      Map<String, Object> entries,
      List<String> summary) {
    this.names = List.copyOf(names);
    this.headings = List.copyOf(headings);
    this.lines = lines;
    this.entries = entries;
    this.summary = summary;
  }

  /**
   * {@return the table with a line and a column for each sample}
   *
   * @param names one for each sample of the matrix
   * @throws IllegalArgumentException if there is another number of names
   */
  public static DistanceTable of(DistanceMatrix matrix, List<String> names) {
    requireNames(names, matrix.size());
    Iterable<List<Double>> distances =
        () ->
            IntStream.range(0, matrix.size())
                .mapToObj(first -> Arrays.stream(matrix.row(first)).boxed().toList())
                .iterator();
    Map<String, Object> entries = entriesOf(names, distances);
    entries.put("symmetric", matrix.isSymmetric());
    matrix.regularisation().ifPresent(lambda -> entries.put("regularisation", lambda));
    matrix.sigma().ifPresent(sigma -> entries.put("sigma", sigma));
    return new DistanceTable(
        names, names, matrix::row, entries, List.of("regularisation", "sigma"));
  }

  /**
   * {@return the table with a line for each of the nearest samples}
   *
   * @param names one for each candidate of the search, near or not
   * @throws IllegalArgumentException if there is another number of names
   */
  public static DistanceTable of(Ranking ranking, List<String> names) {
    requireNames(names, ranking.solved() + ranking.skipped());
    List<String> nearest = Arrays.stream(ranking.indices()).mapToObj(names::get).toList();
    double[] distances = ranking.distances();
    Map<String, Object> entries = entriesOf(nearest, distances);
    entries.put("solved", ranking.solved());
    entries.put("skipped", ranking.skipped());
    return new DistanceTable(
        nearest,
        List.of("distance"),
        line -> new double[] {distances[line]},
        entries,
        List.of("solved", "skipped"));
  }

  private static void requireNames(List<String> names, int samples) {
    if (names.size() != samples) {
      throw new IllegalArgumentException(
          "there are " + names.size() + " names for " + samples + " samples");
    }
  }

  private static Map<String, Object> entriesOf(List<String> names, Object distances) {
    Map<String, Object> entries = new LinkedHashMap<>();
    entries.put("names", List.copyOf(names));
    entries.put("distances", distances);
    return entries;
  }

  /**
   * {@return this table with one more entry in its JSON}
   *
   * @param value anything that {@link Report#add} takes, which must not change afterwards
   */
  public DistanceTable withDetail(String key, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(entries);
    more.put(key, value);
    return new DistanceTable(names, headings, lines, more, summary);
  }

  /** Prints one line of JSON that starts with the keys {@code names} and {@code distances}. */
  public void printJson(PrintWriter out) {
    Report report = new Report();
    entries.forEach(report::add);
    report.print(out, true);
  }

  /**
   * Prints the result for a person, with distances to four digits.
   *
   * @param withDistances whether to print the table, or only the figures that follow it
   */
  public void printText(PrintWriter out, boolean withDistances) {
    Report below = new Report();
    List<String> keys = summary.stream().filter(entries::containsKey).toList();
    keys.forEach(key -> below.add(key, Objects.requireNonNull(entries.get(key))));
    if (withDistances) {
      printDistances(out);
      out.print(keys.isEmpty() ? "" : "\n");
    }
    below.print(out, false);
  }

  private void printDistances(PrintWriter out) {
    List<String> labels = shown(names);
    List<String> titles = shown(headings);
    int[] widths =
        IntStream.concat(
                IntStream.of(labels.stream().mapToInt(TextLayout::widthOf).max().orElse(0)),
                titles.stream()
                    .mapToInt(title -> Math.max(WIDEST_NUMBER, TextLayout.widthOf(title))))
            .toArray();
    printLine(out, "", titles, widths);
    for (int line = 0; line < names.size(); line++) {
      List<String> cells =
          Arrays.stream(lines.apply(line)).mapToObj(each -> Words.rounded(each, DIGITS)).toList();
      printLine(out, labels.get(line), cells, widths);
    }
  }

  private static List<String> shown(List<String> names) {
    return names.stream().map(name -> Words.plain(Words.label(name))).toList();
  }

  private static void printLine(PrintWriter out, String label, List<String> cells, int[] widths) {
    StringBuilder line =
        new StringBuilder(label).repeat(' ', widths[0] - TextLayout.widthOf(label));
    for (int i = 0; i < cells.size(); i++) {
      line.repeat(' ', 2 + Math.max(0, widths[i + 1] - TextLayout.widthOf(cells.get(i))));
      line.append(cells.get(i));
    }
    out.println(line);
  }

  /**
   * Writes CSV with a header, whose first column is {@code name}. Distances have all their digits.
   * A name that a spreadsheet would run as a formula starts with an apostrophe.
   *
   * @throws IOException if the writer does
   */
  public void writeCsv(Writer out) throws IOException {
    out.write(CsvOutput.unusedName("name", headings) + "," + CsvOutput.line(headings) + "\n");
    for (int line = 0; line < names.size(); line++) {
      out.write(
          Arrays.stream(lines.apply(line))
              .mapToObj(Double::toString)
              .collect(Collectors.joining(",", CsvOutput.text(names.get(line)) + ",", "\n")));
    }
  }
}
