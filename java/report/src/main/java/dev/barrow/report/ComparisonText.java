package dev.barrow.report;

import dev.barrow.drift.Finding;
import java.util.List;

/** A comparison as text. Long lists are cut, so that the verdict stays near the screen. */
final class ComparisonText {
  private static final int MOST_ROWS = 30;
  private static final int MOST_OF_LESSER_LIST = 10;

  private ComparisonText() {}

  static String of(Summary summary) {
    TextLayout text = new TextLayout().paragraph(summary.headline());
    addFindings(text, summary.whole(), MOST_ROWS);
    List<Finding> small = summary.whole().smallFindings();
    if (!small.isEmpty()) {
      text.blank().paragraph("Small changes, which are significant but do not count as drift:");
      text.blank().table(Listing.ofFindings(small, MOST_OF_LESSER_LIST));
    }
    if (summary.segmented() != null) {
      addSegments(text, summary);
    }
    text.blank()
        .line("Reference: " + summary.describe(0))
        .line("Current:   " + summary.describe(1));
    summary.remarks().forEach(remark -> text.item("- ", remark));
    if (summary.hasSizes()) {
      text.blank().paragraph(summary.meaningOfSize());
    }
    return text.toString();
  }

  private static void addFindings(TextLayout text, Part part, int most) {
    if (!part.findings().isEmpty()) {
      text.blank().table(Listing.ofFindings(part.findings(), most));
    }
    List<Finding> junk = part.junkFindings();
    if (!junk.isEmpty()) {
      text.blank().paragraph("Junk rows, numbered from 1 without the header:");
      junk.stream()
          .limit(MOST_OF_LESSER_LIST)
          .forEach(finding -> text.item("- ", Listing.junkSentence(part, finding)));
    }
    if (junk.size() > MOST_OF_LESSER_LIST) {
      text.item("- ", "And " + Words.count(junk.size() - MOST_OF_LESSER_LIST, "more group") + ".");
    }
  }

  private static void addSegments(TextLayout text, Summary summary) {
    text.blank().table(Listing.ofSegments(summary, MOST_ROWS));
    List<Part> segments = summary.segmentsWithFindings();
    for (Part segment : segments.stream().limit(MOST_OF_LESSER_LIST).toList()) {
      text.blank().paragraph(summary.titleOf(segment) + ":");
      addFindings(text, segment, MOST_OF_LESSER_LIST);
    }
    if (segments.size() > MOST_OF_LESSER_LIST) {
      text.blank()
          .paragraph(
              "The JSON report has the findings of "
                  + Words.count(segments.size() - MOST_OF_LESSER_LIST, "more segment")
                  + ".");
    }
  }
}
