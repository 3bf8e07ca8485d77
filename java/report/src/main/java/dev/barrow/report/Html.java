package dev.barrow.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of a page. What a method calls text is escaped, and what it calls markup is not. */
final class Html {
  private Html() {}

  /** Returns a whole page, with no script and nothing to fetch. The title is text. */
  static String page(String title, String body) {
    return "<!DOCTYPE html>\n"
        + "<html lang='en'>\n"
        + "<head>\n"
        + "<meta charset='utf-8'>\n"
        + "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
        + "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none';"
        + " style-src 'unsafe-inline'\">\n"
        + text("title", title)
        + markup("style", styleSheet())
        + "\n</head>\n"
        + markup("body", body)
        + "\n</html>\n";
  }

  private static String styleSheet() {
    try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream("page.css"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String escaped(String text) {
    return Words.plain(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /** {@code tag} may go on with attributes, as in {@code p class='hint'}. */
  static String text(String tag, String text) {
    return markup(tag, escaped(text));
  }

  static String markup(String tag, String markup) {
    return "<" + tag + ">" + markup + "</" + tag.split(" ", 2)[0] + ">";
  }

  static String markup(String tag, Stream<String> markup) {
    return markup(tag, markup.collect(Collectors.joining("\n")));
  }

  static String hint(String text) {
    return text.isEmpty() ? "" : text("p class='hint'", text);
  }

  /** Says that a list was cut, if it was. */
  static String limit(int most, int count, String things) {
    return count <= most
        ? ""
        : hint(
            "These are the first %s of %s %s."
                .formatted(Words.count(most), Words.count(count), things));
  }

  static String table(String style, Listing listing) {
    return markup(
            "div class='wide'",
            markup(
                "table class='" + style + "'",
                Stream.concat(
                    Stream.of(row("th", listing.header(), listing)),
                    listing.rows().stream().map(cells -> row("td", cells, listing)))))
        + hint(listing.rest());
  }

  private static String row(String tag, List<String> cells, Listing listing) {
    StringBuilder row = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      row.append(text(tag + (i < listing.firstNumber() ? "" : " class='number'"), cells.get(i)));
    }
    return markup("tr", row.toString());
  }
}
