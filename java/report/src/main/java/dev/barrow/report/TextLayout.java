package dev.barrow.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Paragraphs and tables for a terminal. What is too wide goes on in the next line. */
final class TextLayout {
  private static final int WIDTH = 100;
  private static final String GAP = "  ";

  private final StringBuilder text = new StringBuilder();

  TextLayout blank() {
    text.append('\n');
    return this;
  }

  TextLayout paragraph(String words) {
    return item("", words);
  }

  /** Indents the later lines by the width of the start. */
  TextLayout item(String start, String words) {
    List<String> lines = wrapped(words, WIDTH - start.length());
    for (int i = 0; i < lines.size(); i++) {
      line((i == 0 ? start : " ".repeat(start.length())) + lines.get(i));
    }
    return this;
  }

  /** Never breaks the line, so that a path can be copied. */
  TextLayout line(String words) {
    text.append(Words.plain(words).stripTrailing()).append('\n');
    return this;
  }

  TextLayout table(Listing listing) {
    int[] widths = widthsOf(listing);
    row(listing.header(), widths, listing.firstNumber());
    row(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths, listing.firstNumber());
    listing.rows().forEach(cells -> row(cells, widths, listing.firstNumber()));
    return listing.rest().isEmpty() ? this : paragraph(listing.rest());
  }

  /** The widest column gives way until all fit. */
  private static int[] widthsOf(Listing listing) {
    int[] widths = listing.header().stream().mapToInt(TextLayout::widthOf).toArray();
    listing
        .rows()
        .forEach(cells -> Arrays.setAll(widths, i -> Math.max(widths[i], widthOf(cells.get(i)))));
    while (Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1) > WIDTH) {
      widths[
          IntStream.range(0, widths.length)
              .reduce((a, b) -> widths[a] > widths[b] ? a : b)
              .orElseThrow()]--;
    }
    return widths;
  }

  private void row(List<String> cells, int[] widths, int firstNumber) {
    List<List<String>> lines =
        IntStream.range(0, widths.length)
            .mapToObj(i -> cellLines(cells.get(i), widths[i]))
            .toList();
    int height = lines.stream().mapToInt(List::size).max().orElseThrow();
    for (int at = 0; at < height; at++) {
      StringBuilder row = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = at < lines.get(i).size() ? lines.get(i).get(at) : "";
        String padding = " ".repeat(Math.max(0, widths[i] - widthOf(cell)));
        row.append(i < firstNumber ? cell + padding : padding + cell).append(GAP);
      }
      line(row.toString());
    }
  }

  /** A cell's later lines are indented, so that they are not taken for another row. */
  private static List<String> cellLines(String cell, int width) {
    if (widthOf(cell) <= width) {
      return List.of(Words.plain(cell));
    }
    List<String> lines = wrapped(cell, width - GAP.length());
    lines.subList(1, lines.size()).replaceAll(line -> GAP + line);
    return lines;
  }

  /** Breaks at a space, or else after an underscore, or else anywhere. */
  private static List<String> wrapped(String words, int width) {
    List<String> lines = new ArrayList<>();
    String rest = Words.plain(words);
    for (int fits = fitting(rest, width); fits < rest.length(); fits = fitting(rest, width)) {
      int space = rest.lastIndexOf(' ', fits);
      int joint = rest.lastIndexOf('_', fits - 1);
      int end = space > 0 ? space : joint > fits / 2 ? joint + 1 : fits;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).stripLeading();
    }
    lines.add(rest);
    return lines;
  }

  /** Returns the length of the longest start that fits, which has at least one character. */
  private static int fitting(String words, int width) {
    int end = 0;
    for (int used = 0; end < words.length(); end = words.offsetByCodePoints(end, 1)) {
      used += cellsOf(words.codePointAt(end));
      if (used > width && end > 0) {
        break;
      }
    }
    return end;
  }

  static int widthOf(String words) {
    return Words.plain(words).codePoints().map(TextLayout::cellsOf).sum();
  }

  /** A terminal gives an accent no cell, and a Chinese, Japanese or Korean character two. */
  private static int cellsOf(int character) {
    if (character < 0x80) {
      return 1;
    }
    return switch (Character.UnicodeScript.of(character)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
      default -> Character.getType(character) == Character.NON_SPACING_MARK ? 0 : 1;
    };
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
