package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One look at some rows of both tables: each column's profile, the links, and what could be junk.
 */
final class Examination {
  private final List<SharedColumn> columns;
  private final Split split;
  private final ComparisonOptions options;
  private final List<ColumnProfile> profiles;
  private final JunkCandidates ofColumns = new JunkCandidates();
  private final Supplier<Links> links;

  Examination(List<SharedColumn> columns, Split split, ComparisonOptions options) {
    this.columns = columns;
    this.split = split;
    this.options = options;
    ColumnProfile[] made = new ColumnProfile[columns.size()];
    List<JunkCandidates> found = Stream.generate(JunkCandidates::new).limit(made.length).toList();
    options
        .run()
        .forEach(made.length, i -> made[i] = columns.get(i).profile(split, found.get(i), options));
    found.forEach(ofColumns::addAll);
    profiles = List.of(made);
    links = new Lazy<>(() -> Links.of(columns, split, options.run().fork(-1).quiet()));
  }

  private Examination(Examination sample, List<ColumnProfile> profiles) {
    this.columns = sample.columns;
    this.split = sample.split;
    this.options = sample.options;
    this.profiles = profiles;
    this.links = sample.links;
  }

  /** Returns the links of these rows beside the profiles of all that they are a sample of. */
  Examination withProfiles(List<ColumnProfile> ofAll) {
    return new Examination(this, ofAll);
  }

  List<SharedColumn> columns() {
    return columns;
  }

  Split split() {
    return split;
  }

  List<ColumnProfile> profiles() {
    return profiles;
  }

  Links links() {
    return links.get();
  }

  /** Returns the sets that stand out in one column. */
  List<JunkCandidates.Significant> junkInColumns() {
    return ofColumns.significant(options);
  }

  /**
   * Returns the sets that stand out only in several columns together, but for those that changed.
   */
  List<JunkCandidates.Significant> junkInCombinations(Set<Integer> changed, RowHashes hashes) {
    if (!split.hasBothSides()) {
      return List.of();
    }
    JunkCandidates all =
        new JointJunk(
                split,
                links().without(changed),
                profiles.stream().filter(each -> !changed.contains(each.column().place())).toList(),
                options.run().fork(-2).quiet())
            .candidates();
    if (changed.isEmpty()) {
      RepeatedRows.offerTo(all, hashes, split);
    }
    all.countAll(ofColumns);
    return all.significant(options);
  }
}
