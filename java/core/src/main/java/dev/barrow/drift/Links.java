package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Ranks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The models of how the columns go together, fitted on a sample of the pooled rows. */
final class Links {
  /** A model's time grows with the square of its features, so a wider table is cut into blocks. */
  private static final int MOST_FEATURES = 256;

  /** Any number of further reference rows for each current one would cut the noise by a tenth. */
  private static final int MOST_PER_ROW = 4;

  /** A short current table still meets so many, which the models are fitted on. */
  private static final int FEWEST_REFERENCE_ROWS = 2000;

  private final Split sample;
  private final Ranks ranks;
  private final RankCorrelations correlations;
  private final List<List<LinkFeature>> byColumn;
  private final List<LinkModel> models = new ArrayList<>();
  private final Run run;

  static Links of(List<SharedColumn> columns, Split split, Run run) {
    // A column has about two features.
    int most = PointCloud.rowsFor(2 * Math.max(1, columns.size()));
    int ofReference =
        Math.clamp(Math.max(FEWEST_REFERENCE_ROWS, MOST_PER_ROW * (long) split.size(1)), 1, most);
    Split sample = split.atMost(ofReference, most, run.random(0));
    Ranks ranks = new Ranks(sample.size());
    List<List<LinkFeature>> byColumn =
        new ArrayList<>(Collections.nCopies(columns.size(), List.of()));
    if (sample.hasBothSides()) {
      run.forEach(
          columns.size(), i -> byColumn.set(i, LinkFeature.of(columns.get(i), sample, ranks)));
    }
    return new Links(
        sample, ranks, byColumn.stream().filter(each -> !each.isEmpty()).toList(), run);
  }

  private Links(Split sample, Ranks ranks, List<List<LinkFeature>> byColumn, Run run) {
    this.sample = sample;
    this.ranks = ranks;
    this.correlations = new RankCorrelations(sample, ranks);
    this.byColumn = byColumn;
    this.run = run;
    int features = byColumn.stream().mapToInt(List::size).sum();
    int blocks = byColumn.size() < 2 ? 0 : Math.ceilDiv(features, MOST_FEATURES);
    for (int block = 0; block < blocks; block++) {
      List<List<LinkFeature>> part =
          byColumn.subList(
              block * byColumn.size() / blocks, (block + 1) * byColumn.size() / blocks);
      models.add(new LinkModel(part.stream().flatMap(List::stream).toList(), run));
    }
  }

  /** Fits the models again without the columns at some places. */
  Links without(Set<Integer> places) {
    if (places.isEmpty()) {
      return this;
    }
    return new Links(
        sample,
        ranks,
        byColumn.stream().filter(each -> !places.contains(each.get(0).column().place())).toList(),
        run);
  }

  Split sample() {
    return sample;
  }

  RankCorrelations correlations() {
    return correlations;
  }

  List<LinkModel> models() {
    return models;
  }

  List<LinkTests> tests() {
    return models.stream().map(model -> new LinkTests(model, sample, ranks, run)).toList();
  }
}
