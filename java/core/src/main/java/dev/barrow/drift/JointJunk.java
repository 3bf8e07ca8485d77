package dev.barrow.drift;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Rounding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** Offers the rows that are odd only in the combination of their columns. */
final class JointJunk {
  /** The rows beyond this quantile of a column set no scale, so that they can stand out. */
  private static final double USUAL = 0.999;

  private final Split split;
  private final Links links;
  private final List<ColumnProfile> profiles;
  private final Run run;

  JointJunk(Split split, Links links, List<ColumnProfile> profiles, Run run) {
    this.split = split;
    this.links = links;
    this.profiles = profiles;
    this.run = run;
  }

  JunkCandidates candidates() {
    List<Consumer<JunkCandidates>> searches = new ArrayList<>();
    searches.add(this::offerIsolated);
    searches.add(this::offerFarInManyColumns);
    for (LinkModel model : links.models()) {

      for (int feature : Indices.where(model.size(), model::isPredicted)) {
        searches.add(junk -> offerMisfits(model, feature, junk));
      }
    }
    List<JunkCandidates> found =
        Stream.generate(JunkCandidates::new).limit(searches.size()).toList();
    run.forEach(searches.size(), i -> searches.get(i).accept(found.get(i)));
    JunkCandidates all = new JunkCandidates();
    found.forEach(all::addAll);
    return all;
  }

  /** The rows in which one column is far from what the others predict. */
  private void offerMisfits(LinkModel model, int feature, JunkCandidates junk) {
    SharedColumn column = model.feature(feature).column();
    SharedColumn partner = model.feature(model.strongestPredictor(feature)).column();
    new ScoreJunk(
            split,
            links.sample(),
            rows -> sizesOf(model.residuals(feature, rows)),
            List.of(column.subject(), partner.subject()),
            "odd combination",
            other ->
                "a combination of %s and %s that does not fit %s"
                    .formatted(column.shown(), partner.shown(), other),
            false)
        .offerTo(junk, sizesOf(model.residuals(feature)), 1, false);
  }

  private static double[] sizesOf(double[] residuals) {
    double[] sizes = new double[residuals.length];
    Arrays.setAll(sizes, row -> Rounding.TO_FLOAT.apply(Math.abs(residuals[row])));
    return sizes;
  }

  private void offerIsolated(JunkCandidates junk) {
    List<LinkFeature> numbers =
        links.models().stream()
            .flatMap(model -> IntStream.range(0, model.size()).mapToObj(model::feature))
            .filter(LinkFeature::isNumber)
            .toList();
    if (numbers.size() < 2) {
      return;
    }
    Function<Split, double[]> pointsOf =
        rows ->
            Flat.transposed(
                Flat.join(numbers.stream().map(feature -> feature.valuesOf(rows)).toList()),
                rows.size());
    PointCloud cloud = new PointCloud(pointsOf, numbers.size(), true, links.sample(), run);
    new CloudJunk(cloud, split, List.of(), "numbers that together are", false).offerTo(junk);
  }

  /**
   * A sample would miss a few rows among millions, so this one cheap score is taken of all rows,
   * unless the sample has every current one.
   */
  private void offerFarInManyColumns(JunkCandidates junk) {
    List<ColumnProfile> numbers =
        profiles.stream().filter(NumberProfile.class::isInstance).toList();
    if (numbers.size() < 2 || links.sample().size(1) == split.size(1)) {
      return;
    }
    List<Split> parts = split.inParts(Split.BLOCK);
    List<UsualRange> ranges = numbers.stream().map(UsualRange::of).toList();
    double[][] ofParts = new double[parts.size()][];
    run.forEach(parts.size(), part -> ofParts[part] = lengthsOf(parts.get(part), ranges));
    double[] lengths = MathArrays.concatenate(ofParts);
    new ScoreJunk(
            split,
            split,
            rows -> rows.equals(split) ? lengths : lengthsOf(rows, ranges),
            List.of(),
            "far in several columns",
            other -> "numbers that together lie farther out than those of " + other,
            true)
        .offerTo(junk, lengths, 1, false);
  }

  /** How far a column's usual values reach on each side of its centre, on the wider table. */
  private record UsualRange(SharedNumbers column, double centre, double below, double above) {
    /** An offset counts by one rate above the centre and another below, here without a branch. */
    void addSquares(double[] values, double[] sums) {
      double odd = (1 / above - 1 / below) / 2;
      double even = (1 / above + 1 / below) / 2;
      for (int i = 0; i < values.length; i++) {
        double scaled = odd * (values[i] - centre) + even * Math.abs(values[i] - centre);
        sums[i] += Double.isNaN(scaled) ? 0 : scaled * scaled;
      }
    }

    static UsualRange of(ColumnProfile profile) {
      double centre = profile.quantile(0, 0.5) / 2 + profile.quantile(1, 0.5) / 2;
      double low = Math.min(profile.quantile(0, 1 - USUAL), profile.quantile(1, 1 - USUAL));
      double high = Math.max(profile.quantile(0, USUAL), profile.quantile(1, USUAL));
      return new UsualRange(
          (SharedNumbers) profile.column(),
          centre,
          Math.max(centre - low, profile.unit()),
          Math.max(high - centre, profile.unit()));
    }
  }

  private static double[] lengthsOf(Split part, List<UsualRange> ranges) {
    int side = part.size(0) > 0 ? 0 : 1;
    int[] rows = part.rows(side);
    double[] lengths = new double[rows.length];
    double[] values = new double[rows.length];
    for (UsualRange range : ranges) {
      ((SharedNumbers) part.sourceOf(range.column())).copy(side, rows, 0, rows.length, values);
      range.addSquares(values, lengths);
    }
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = Math.sqrt(Math.min(Double.MAX_VALUE, lengths[i]));
    }
    return lengths;
  }
}
