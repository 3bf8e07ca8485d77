package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.table.ColumnMatch;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.util.List;
import java.util.Map;

/** Compares two tables as wholes and segment by segment. The whole has half the level. */
final class Segments {
  private static final int MOST_SEGMENTS = 1000;

  private Segments() {}

  static SegmentedReport compare(
      Table reference, Table current, String column, ComparisonOptions options) {
    int place = Names.require(reference.names(), column);
    String name = reference.column(place).name();
    int partner =
        ColumnMatch.of(reference, current)
            .inCurrent(place)
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "the current table has no column "
                        + Words.quoted(name)
                        + " to make segments of"));
    List<Map<String, int[]>> groups =
        List.of(groupsOf(reference, place), groupsOf(current, partner));
    List<String> names =
        groups.stream().flatMap(each -> each.keySet().stream()).distinct().toList();
    if (names.size() > MOST_SEGMENTS) {
      throw new IllegalArgumentException(
          "column %s has %d values, and at most %d segments are compared"
              .formatted(Words.quoted(name), names.size(), MOST_SEGMENTS));
    }

    Run run = options.run();
    Alignment alignment =
        new Alignment(FittedReference.forOneTable(reference, options.choice()), current);
    DriftReport whole =
        new Analysis(alignment, List.of(), options.asOneOf(2, run.step(0, 0.5))).report();
    long shared =
        names.stream()
            .filter(each -> groups.stream().allMatch(side -> side.containsKey(each)))
            .count();
    SegmentedReport.Segment[] segments = new SegmentedReport.Segment[names.size()];
    run.forEach(
        segments.length,
        i -> {
          int[] before = groups.get(0).getOrDefault(names.get(i), new int[0]);
          int[] after = groups.get(1).getOrDefault(names.get(i), new int[0]);
          ComparisonOptions own = options.asOneOf(2.0 * Math.max(1, shared), run.fork(i).quiet());
          List<Finding> junk =
              whole.findings().stream()
                  .flatMap(finding -> finding.within(new int[][] {before, after}).stream())
                  .toList();
          DriftReport report = new Analysis(alignment.rows(before, after), junk, own).report();
          segments[i] = new SegmentedReport.Segment(names.get(i), report, before, after);
        });
    run.progress().advancedTo(1);
    return new SegmentedReport(name, whole, List.of(segments));
  }

  private static Map<String, int[]> groupsOf(Table table, int place) {
    return Table.of(table.column(place).named("segment")).rowsByGroup("segment");
  }
}
