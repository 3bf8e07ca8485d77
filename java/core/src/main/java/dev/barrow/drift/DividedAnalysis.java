package dev.barrow.drift;

import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Bins;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two divided tables. A junk row leaves the tests of all columns, so the parts are counted
 * again whenever more junk is known.
 */
final class DividedAnalysis {
  /** A set from the samples stays if it is so many times commoner in its own whole table. */
  private static final double LEAST_EXCESS = 5;

  private final List<DividedTable> tables;
  private final SampledPair pair;
  private final AlignedSamples samples;
  private final long[] sizes;
  private final List<JunkSet> sets = new ArrayList<>();
  private List<Tally> tallies;

  /** Of the sets that became findings, by their index and the largest first. */
  private final Map<Integer, String> sentences = new LinkedHashMap<>();

  private final DriftReport report;

  DividedAnalysis(List<DividedTable> tables, ComparisonOptions options) {
    Run run = options.run();
    this.tables = tables;
    sizes = tables.stream().mapToLong(DividedTable::size).toArray();
    pair = new SampledPair(tables, options);
    samples = pair.on(Internals.deviceOf(run));
    run.progress().advancedTo(0.2);
    addInvalid();
    tallies = count();
    if (junkInColumns().stream().map(set -> set.subjects().getFirst().place()).distinct().count()
        >= JunkSearch.MANY_COLUMNS) {
      addSampled(samples.searchBeside(rules()).commonCause());
    }
    for (int round = 0; round < JunkSearch.MOST_ROUNDS && sets.addAll(junkInColumns()); round++) {
      run.progress().advancedTo(0.4 + 0.1 * round);
      tallies = count();
    }
    JointSearch search = samples.searchBeside(rules());
    addSampled(search.sets());
    run.progress().advancedTo(0.8);
    report = conclude(search.examination());
    run.progress().advancedTo(1);
  }

  DriftReport report() {
    return report;
  }

  private List<JunkRule> rules() {
    return sets.stream().map(JunkSet::rule).toList();
  }

  private List<Tally> count() {
    return List.of(count(0), count(1));
  }

  private Tally count(int side) {
    PartReader reader = new PartReader(pair, rules(), side);
    return tables
        .get(side)
        .reduce(reader::tally, Tally::add)
        .orElseGet(() -> new Tally(samples, samples.marked(side, rules()), sets.size()));
  }

  /** These need no test, so they are set aside from the first count on. */
  private void addInvalid() {
    for (SharedColumn column : samples.columns()) {
      if (column instanceof SharedNumbers || column instanceof SharedVectors) {
        sets.add(invalidIn(column, 0));
        sets.add(invalidIn(column, 1));
      }
    }
  }

  private JunkSet invalidIn(SharedColumn column, int side) {
    int twin = sets.size() ^ 1;
    return new JunkSet(
        new JunkRule.Invalid(side, column.place()),
        List.of(column.subject()),
        Double.NaN,
        (rows, _) ->
            Junk.invalidWording(
                column,
                side,
                tallies.get(side).words(column.place()),
                rows,
                tallies.get(1 - side).members(twin)));
  }

  private Map<Integer, CountedColumn> countedColumns() {
    Map<Integer, CountedColumn> counted = new TreeMap<>();
    for (SharedColumn column : samples.columns()) {
      if (column instanceof SharedNumbers numbers) {
        counted.put(column.place(), new CountedNumbers(numbers, samples.all(), tallies));
      } else if (column instanceof SharedCategories categories) {
        counted.put(column.place(), new CountedCategories(categories, samples.all(), tallies));
      }
    }
    return counted;
  }

  private List<JunkSet> junkInColumns() {
    Map<Integer, CountedColumn> counted = countedColumns();
    JunkCandidates candidates = new JunkCandidates();
    counted.values().forEach(column -> column.profile(candidates));
    for (JunkCandidates.Significant found : candidates.significant(samples.options())) {
      Objects.requireNonNull(counted.get(found.candidate().subjects().getFirst().place()))
          .consider(found);
    }
    return counted.values().stream().flatMap(each -> each.sets().stream()).toList();
  }

  /** A far row of one sample may have its like in both whole tables. */
  private void addSampled(List<JunkSet> found) {
    int first = sets.size();
    if (!sets.addAll(found)) {
      return;
    }
    tallies = count();
    List<JunkSet> byChance =
        IntStream.range(first, sets.size())
            .filter(set -> {
              int side = sets.get(set).rule().side();
              return shareOf(side, set) < LEAST_EXCESS * shareOf(1 - side, set);
            })
            .mapToObj(sets::get)
            .toList();
    if (sets.removeAll(byChance)) {
      tallies = count();
    }
  }

  private double shareOf(int side, int set) {
    return (double) tallies.get(side).members(set) / sizes[side];
  }

  private long rowsOf(int set) {
    return tallies.get(sets.get(set).rule().side()).members(set);
  }

  private DriftReport conclude(Examination ofSamples) {
    ComparisonOptions options = samples.options();
    Map<Integer, CountedColumn> counted = countedColumns();
    Examination examination =
        ofSamples.withProfiles(
            samples.columns().stream()
                .map(column -> profileOf(column, counted.get(column.place()), ofSamples.split()))
                .toList());
    Changes changes = new Changes(examination, duplicates(), options, Thresholds.NONE);
    List<MarkedPart> marked = List.of(samples.marked(0, rules()), samples.marked(1, rules()));
    List<Conclusion.Side> sides = List.of(sideOf(marked.get(0)), sideOf(marked.get(1)));
    String remark =
        String.format(
            Locale.ROOT,
            "Each column was tested on all rows, %,d of the reference and %,d of the current table."
                + " The tests of vectors and of dependence between columns, the distances and the"
                + " row numbers are from random samples of %,d and %,d rows.",
            sizes[0],
            sizes[1],
            samples.all().size(0),
            samples.all().size(1));
    return new Conclusion(samples.alignment(), samples.all(), examination, changes, sides, false)
        .report(junkFindings(marked), List.of(remark), options);
  }

  private ColumnProfile profileOf(
      SharedColumn column, @Nullable CountedColumn counted, Split rest) {
    if (counted != null) {
      return counted.profile(new JunkCandidates());
    }
    Bins presence = CountedColumn.presenceOf(column.place(), tallies);
    return column instanceof SharedVectors vectors
        ? vectors.profile(
            rest.where(vectors::hasValue), presence, new JunkCandidates(), samples.options())
        : new ColumnProfile(column, presence);
  }

  private Duplicates duplicates() {
    long reference = tallies.get(0).rest();
    long current = tallies.get(1).rest();
    long copies = copiesIn(1, 1);
    long thinned = Math.min(reference, current);
    return new Duplicates(
        new Duplicates.Count(reference, copiesIn(0, 1)),
        new Duplicates.Count(current, copies),
        new Duplicates.Count(
            thinned,
            copies > 0 && thinned < current
                ? Math.min(thinned, copiesIn(1, (double) thinned / current))
                : copies),
        1.0 / reference + 1.0 / current);
  }

  private long copiesIn(int side, double share) {
    PartReader reader = new PartReader(pair, rules(), side);
    return tables.get(side).repeatsAmong(part -> reader.keys(part, share));
  }

  private Conclusion.Side sideOf(MarkedPart sample) {
    int side = sample.side();
    Tally tally = tallies.get(side);
    return new Conclusion.Side(
        sizes[side],
        tally.rest(),
        IntStream.range(0, sets.size())
            .flatMap(set -> Arrays.stream(sample.junk(set)))
            .sorted()
            .distinct()
            .toArray(),
        tally.junk(),
        tally.junk() == 0 ? 0 : (double) tally.junk() / sizes[side],
        samples.options().maxUnmatched());
  }

  /** Of the sets that add no row, the largest few stay as further reasons. */
  private List<Finding> junkFindings(List<MarkedPart> marked) {
    List<Finding> kept = new ArrayList<>();
    int further = 0;
    for (int index :
        IntStream.range(0, sets.size())
            .filter(set -> rowsOf(set) > 0)
            .boxed()
            .sorted(Comparator.comparingLong(set -> -rowsOf(set)))
            .toList()) {
      int side = sets.get(index).rule().side();
      if (tallies.get(side).addsRows(index) || further++ < Junk.MOST_FURTHER_REASONS) {
        kept.add(
            sets.get(index)
                .finding(rowsOf(index), tallies.get(1 - side).members(index))
                .listing(side, marked.get(side).junk(index)));
        sentences.put(index, kept.getLast().sentence());
      }
    }
    return kept;
  }

  DividedTable.Task<List<List<String>>> reasons(int side) {
    PartReader reader = new PartReader(pair, rules(), side);
    LinkedHashMap<Integer, String> byRule = new LinkedHashMap<>(sentences);
    return part -> reader.reasons(part, byRule);
  }
}
