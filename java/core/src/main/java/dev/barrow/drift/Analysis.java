package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.List;

/** Compares some rows of two aligned tables: first duplicates, then junk, and then the rest. */
final class Analysis {
  /** The value of 1/n + 1/m from which a shift of one standard deviation would often be missed. */
  private static final double TOO_NOISY = 0.1;

  /** A current table of less than this share of the reference's length is worth a mention. */
  private static final double FAR_SHORTER = 0.1;

  private final Alignment alignment;
  private final Split all;
  private final ComparisonOptions options;
  private final Junk junk;
  private final boolean areEqual;
  private final Split rest;
  private final List<ColumnProfile> profiles;
  private final List<ColumnChange> columns;
  private final List<Finding> findings = new ArrayList<>();
  private final DriftTest test;

  /** {@code knownJunk} has what the whole tables showed, if these are a segment. */
  Analysis(
      Alignment alignment,
      Table reference,
      Table current,
      List<Finding> knownJunk,
      ComparisonOptions options) {
    this.alignment = alignment;
    this.options = options;
    Run run = options.run();
    List<SharedColumn> shared = alignment.shared();
    all = Split.of(reference, current);
    RowHashes hashes =
        new RowHashes(shared, new int[] {reference.size(), current.size()}, all, run);
    areEqual = alignment.hasComparable() && all.hasBothSides() && hashes.areTablesEqual();
    junk = new Junk(hashes);
    knownJunk.forEach(junk::addKnown);
    junk.addInvalid(shared, junk.rest(all), run);
    run.progress().advancedTo(0.15);
    JunkSearch search = new JunkSearch(shared, all, hashes, junk, options);
    Examination examination = search.examination();
    Changes changes = search.changes();
    rest = examination.split();
    profiles = examination.profiles();
    columns = changes.columns();
    findings.addAll(alignment.findings());
    findings.addAll(changes.findings());
    findings.addAll(junk.findings());
    findings.sort(Finding.largestFirst());
    test =
        new DriftTest(
            alignment.findings().isEmpty() ? changes.pValue() : 0, rest.size(), changes.tests());
    run.progress().advancedTo(1);
  }

  DriftReport report(Table reference, Table current) {
    WholeRows rows = new WholeRows(profiles, all, rest, options);
    List<UnmatchedRows> unmatched = new ArrayList<>();
    for (int each = 0; each < 2; each++) {
      int side = each;
      int[] listed = junk.rows(side);
      double share =
          listed.length == 0 ? 0 : all.massOf(side, listed) / all.massOf(side, all.rows(side));
      unmatched.add(new UnmatchedRows(listed, share, chosen -> rows.reaches(side, chosen)));
    }
    return new DriftReport(
        new DriftReport.Answer(verdict(), List.copyOf(findings), remarks(), test, columns),
        new DriftReport.Side(reference, alignment, 0, unmatched.get(0)),
        new DriftReport.Side(current, alignment, 1, unmatched.get(1)),
        rows,
        options);
  }

  private boolean hasTooFewRows() {
    return !areEqual && rest.noise() > TOO_NOISY;
  }

  private Verdict verdict() {
    if (findings.stream().anyMatch(Finding::isChange)) {
      return Verdict.CHANGED;
    }
    if (hasTooFewRows() || !alignment.hasComparable()) {
      return Verdict.UNDECIDED;
    }
    return junk.rows(0).length + junk.rows(1).length > 0 ? Verdict.JUNK : Verdict.UNCHANGED;
  }

  private List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    if (areEqual) {
      remarks.add("The current table has the same values as the reference, row for row.");
    }
    if (hasTooFewRows()) {
      remarks.add(
          ("The reference has %s and the current table %s, so even a large change could be missed."
                  + " It takes 20 rows a side, or a few more than 10 against many.")
              .formatted(Words.rows(rest.size(0)), Words.rows(rest.size(1))));
    }
    if (!alignment.hasComparable()) {
      remarks.add("The tables share no column of numbers, categories or vectors.");
    }
    if (all.size(1) < FAR_SHORTER * all.size(0)) {
      remarks.add(
          "The current table is far shorter: it has %s, and the reference has %s."
              .formatted(Words.rows(all.size(1)), Words.rows(all.size(0))));
    }
    remarks.addAll(alignment.remarks());
    return List.copyOf(remarks);
  }
}
