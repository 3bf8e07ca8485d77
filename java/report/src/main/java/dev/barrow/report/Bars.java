package dev.barrow.report;

import java.util.Locale;

/**
 * Pairs of level bars, the reference's above the current table's. Their labels wrap as text does.
 */
final class Bars {
  static final String[] STYLES = {"reference", "current"};

  private final StringBuilder rows = new StringBuilder();

  /** Adds both sides' shares, of which {@code largest} fills the width. NaN stands for no rows. */
  Bars shares(String label, double[] shares, double largest) {
    label(label);
    for (int side = 0; side < 2; side++) {
      boolean isKnown = !Double.isNaN(shares[side]);
      bar(
          side,
          isKnown && shares[side] > 0 ? span("i", 0, shares[side] / largest) : "",
          isKnown ? Words.percent(shares[side]) : "none");
    }
    return this;
  }

  /** Adds the middle half and the median of both sides' sorted values. */
  Bars ranges(String label, double[][] sorted, Plot.Axis axis) {
    label(label);
    for (int side = 0; side < 2; side++) {
      double[] values = sorted[side];
      if (values.length == 0) {
        bar(side, "", "no rows");
        continue;
      }
      double median = values[(values.length - 1) / 2] / 2 + values[values.length / 2] / 2;
      bar(
          side,
          span(
                  "i class='range'",
                  axis.share(values[values.length / 4]),
                  axis.share(values[3 * values.length / 4]))
              + span("i class='median'", axis.share(median), axis.share(median)),
          Words.rounded(median, 4));
    }
    return this;
  }

  private void label(String label) {
    rows.append(Html.text("b", label));
  }

  private void bar(int side, String marks, String figure) {
    String tag = "span class='" + STYLES[side];
    rows.append(Html.markup(tag + " track'", marks)).append(Html.text(tag + " number'", figure));
  }

  private static String span(String tag, double from, double to) {
    return Html.markup(
        String.format(
            Locale.ROOT, "%s style='left:%.1f%%;width:%.1f%%'", tag, 100 * from, 100 * (to - from)),
        "");
  }

  String html() {
    return Html.markup("div class='pairs'", rows.toString());
  }
}
