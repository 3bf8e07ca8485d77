package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Sizes;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

/** Compares some rows of two aligned tables: first duplicates, then junk, and then the rest. */
final class Analysis {
  /** The value of 1/n + 1/m from which a shift of one standard deviation would often be missed. */
  private static final double TOO_NOISY = 0.1;

  /** A current table of less than this share of the reference's length is worth a mention. */
  private static final double FAR_SHORTER = 0.1;

  private final Alignment alignment;
  private final Split all;
  private final ComparisonOptions options;
  private final Thresholds thresholds;
  private final Junk junk;
  private final boolean areEqual;
  private final Split rest;
  private final List<ColumnProfile> profiles;
  private final List<ColumnChange> columns;
  private final List<Finding> findings = new ArrayList<>();
  private final Map<Measure, Double> sizes;
  private final DriftTest test;

  /** {@code knownJunk} has what the whole tables showed, if these are a segment. */
  Analysis(Alignment alignment, List<Finding> knownJunk, ComparisonOptions options) {
    this(alignment, knownJunk, options, _ -> Thresholds.NONE);
  }

  /** {@code ofNoise} gives the thresholds for tables whose 1/n + 1/m is its argument. */
  Analysis(
      Alignment alignment,
      List<Finding> knownJunk,
      ComparisonOptions options,
      DoubleFunction<Thresholds> ofNoise) {
    this.alignment = alignment;
    this.options = options;
    Run run = options.run();
    List<SharedColumn> shared = alignment.shared();
    all = alignment.reference().splitWith(alignment.given(1));
    thresholds = ofNoise.apply(all.noise());
    RowHashes hashes = new RowHashes(alignment, all, run);
    areEqual = alignment.hasComparable() && all.hasBothSides() && hashes.areTablesEqual();
    junk = new Junk(hashes);
    knownJunk.forEach(junk::addKnown);
    junk.addInvalid(shared, junk.rest(all), run);
    run.progress().advancedTo(0.15);
    JunkSearch search = new JunkSearch(shared, all, hashes, junk, options, thresholds);
    Examination examination = search.examination();
    Changes changes = search.changes();
    rest = examination.split();
    profiles = examination.profiles();
    columns = changes.columns();
    findings.addAll(alignment.findings());
    sizes = changes.sizes();
    findings.addAll(changes.unusualFindings());
    findings.addAll(junk.findings());
    findings.sort(Finding.largestFirst());
    test =
        new DriftTest(
            alignment.findings().isEmpty() ? changes.pValue() : 0, rest.size(), changes.tests());
    run.progress().advancedTo(1);
  }

  /** Compares a whole table with a reference. */
  static DriftReport of(FittedReference reference, Table current, ComparisonOptions options) {
    return new Analysis(new Alignment(reference, current), List.of(), options).report();
  }

  DriftReport report() {
    WholeRows rows = new WholeRows(profiles, all, rest, options);
    List<UnmatchedRows> unmatched = new ArrayList<>();
    for (int each = 0; each < 2; each++) {
      int side = each;
      unmatched.add(
          new UnmatchedRows(
              junk.rows(side),
              junkShare(side),
              mostJunk(side),
              chosen -> rows.reaches(side, chosen)));
    }
    return new DriftReport(
        new DriftReport.Answer(verdict(), List.copyOf(findings), remarks(), test, columns),
        alignment,
        List.copyOf(unmatched),
        rows,
        options);
  }

  private double junkShare(int side) {
    int[] listed = junk.rows(side);
    return listed.length == 0 ? 0 : all.massOf(side, listed) / all.massOf(side, all.rows(side));
  }

  /** One period lacks the rare rows of others, so a calibrated reference's own junk is no drift. */
  private double mostJunk(int side) {
    if (thresholds.equals(Thresholds.NONE)) {
      return options.maxUnmatched();
    }
    return side == 0
        ? 1
        : Math.max(options.maxUnmatched(), Sizes.shareAt(thresholds.of(Measure.JUNK)));
  }

  /** Returns every size of the current table, as one of the reference's own periods. */
  Calibrator.Period asPeriod() {
    Map<Measure, Double> largest = new HashMap<>(sizes);
    Map<Measure, Double> shifts = new HashMap<>();
    for (ColumnProfile profile : profiles) {
      Measure values = Measure.of(Measure.Aspect.VALUES, profile.column());
      Measure missing = Measure.of(Measure.Aspect.MISSING, profile.column());
      largest.merge(values, profile.size(), Math::max);
      largest.merge(missing, profile.missingSize(), Math::max);
      shifts.put(values, profile.shift());
      shifts.put(missing, profile.missingShare(1) - profile.missingShare(0));
    }
    largest.put(Measure.JUNK, junk.rows(1).length > 1 ? Sizes.angleOf(junkShare(1)) : 0);
    return new Calibrator.Period(all.noise(), largest, shifts);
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
    remarks.addAll(thresholds.remarks());
    remarks.addAll(alignment.remarks());
    return List.copyOf(remarks);
  }
}
