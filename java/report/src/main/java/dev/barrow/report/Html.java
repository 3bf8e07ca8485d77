package dev.barrow.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of a page. What a method calls text is escaped, and what it calls markup is not. */
final class Html {
  private Html() {}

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
