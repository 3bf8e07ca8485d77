package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Sizes;
import dev.barrow.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

/** Compares some rows of two aligned tables: first duplicates, then junk, and then the rest. */
final class Analysis {
  private final Alignment alignment;
  private final Split all;
  private final ComparisonOptions options;
  private final Thresholds thresholds;
  private final Junk junk;
  private final boolean areEqual;
  private final Examination examination;
  private final Changes changes;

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
    examination = search.examination();
    changes = search.changes();
    run.progress().advancedTo(1);
  }

  /** Compares a whole table with a reference. */
  static DriftReport of(FittedReference reference, Table current, ComparisonOptions options) {
    return new Analysis(new Alignment(reference, current), List.of(), options).report();
  }

  DriftReport report() {
    return new Conclusion(
            alignment, all, examination, changes, List.of(sideOf(0), sideOf(1)), areEqual)
        .report(junk.findings(), thresholds.remarks(), options);
  }

  private Conclusion.Side sideOf(int side) {
    int[] listed = junk.rows(side);
    return new Conclusion.Side(
        all.size(side),
        examination.split().size(side),
        listed,
        listed.length,
        junkShare(side),
        mostJunk(side));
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
    Map<Measure, Double> largest = new HashMap<>(changes.sizes());
    Map<Measure, Double> shifts = new HashMap<>();
    for (ColumnProfile profile : examination.profiles()) {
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
}
