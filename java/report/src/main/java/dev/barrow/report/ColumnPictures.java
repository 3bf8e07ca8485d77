package dev.barrow.report;

import dev.barrow.Sample;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Finding;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.VectorColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The pictures of one comparison's columns and findings, as markup. Junk rows are left out. */
final class ColumnPictures {
  static final int WIDTH = 340;
  static final int HEIGHT = 210;

  private static final int MOST_BINS = 20;
  private static final int MOST_CATEGORIES = 7;

  /** A histogram of so many rows is as smooth as one of all. */
  private static final int MOST_VALUES = 50_000;

  private final Part part;
  private final List<DrawnRows> sides;

  ColumnPictures(Part part) {
    this.part = part;
    sides = List.of(new DrawnRows(part, 0), new DrawnRows(part, 1));
  }

  List<DrawnRows> sides() {
    return sides;
  }

  Column column(int side, int place) {
    return sides.get(side).table().column(place);
  }

  /** The finding must be about columns that both tables have. */
  String of(Finding finding) {
    int[] places = finding.places();
    if (places.length > 1) {
      return new LinkPicture(this, finding).html();
    }
    return finding.kind() == Finding.Kind.MISSING
        ? missing(places[0])
        : of(part.report().columns().get(places[0]));
  }

  String of(ColumnChange column) {
    return switch (column.kind()) {
      case NUMBER -> histogram(column.column());
      case CATEGORY -> categories(column.column());
      case VECTOR -> vectors(column);
      default -> missing(column.column());
    };
  }

  private String missing(int place) {
    ColumnChange column = part.report().columns().get(place);
    double before = column.referenceMissingShare();
    double after = column.currentMissingShare();
    return new Bars()
        .shares("missing", new double[] {before, after}, 1)
        .shares("has a value", new double[] {1 - before, 1 - after}, 1)
        .html();
  }

  /** Returns each label's share of both sides' values. */
  Map<String, double[]> sharesOf(int place) {
    Map<String, double[]> shares = new LinkedHashMap<>();
    for (int side = 0; side < 2; side++) {
      CategoryColumn column = column(side, place).asCategories();
      DrawnRows rows = sides.get(side);
      double[] masses = new double[column.labels().size()];
      rows.stream()
          .filter(row -> !column.isMissing(row))
          .forEach(row -> masses[column.code(row)] += rows.weight(row));
      double total = Arrays.stream(masses).sum();
      for (int code = 0; code < masses.length; code++) {
        if (masses[code] > 0) {
          shares.computeIfAbsent(column.labels().get(code), _ -> new double[2])[side] +=
              masses[code] / total;
        }
      }
    }
    return shares;
  }

  /** Of many categories, those that changed most are shown. */
  private String categories(int place) {
    List<Map.Entry<String, double[]>> all = new ArrayList<>(sharesOf(place).entrySet());
    all.sort(
        Comparator.comparingDouble(each -> -Math.abs(each.getValue()[1] - each.getValue()[0])));
    int kept = all.size() <= MOST_CATEGORIES ? all.size() : MOST_CATEGORIES - 1;
    List<Map.Entry<String, double[]>> shown = new ArrayList<>(all.subList(0, kept));
    shown.sort(Comparator.comparingDouble(each -> -each.getValue()[0]));
    if (kept < all.size()) {
      double[] rest = new double[2];
      all.stream()
          .skip(kept)
          .forEach(each -> Arrays.setAll(rest, side -> rest[side] + each.getValue()[side]));
      shown.add(Map.entry("(" + Words.count(all.size() - kept, "other") + ")", rest));
    }
    double largest =
        shown.stream().flatMapToDouble(each -> Arrays.stream(each.getValue())).max().orElse(1);
    Bars bars = new Bars();
    shown.forEach(each -> bars.shares(Words.label(each.getKey()), each.getValue(), largest));
    return bars.html();
  }

  /** Returns a range without the most extreme values of each side, which would squeeze the rest. */
  static Plot.Axis axisOf(String label, double[][] sorted) {
    return Plot.Axis.around(
        label,
        Arrays.stream(sorted)
            .filter(values -> values.length > 0)
            .flatMapToDouble(ColumnPictures::endsOf));
  }

  /** Where nearly all values are the same, the others are what there is to see. */
  private static DoubleStream endsOf(double[] sorted) {
    int last = sorted.length - 1;
    int cut = sorted[last / 100] < sorted[last - last / 100] ? last / 100 : 0;
    return DoubleStream.of(sorted[cut], sorted[last - cut]);
  }

  private String histogram(int place) {
    double[][] sorted = new double[2][];
    for (int side = 0; side < 2; side++) {
      NumberColumn column = column(side, place).asNumbers();
      int[] rows = sides.get(side).some(MOST_VALUES, row -> Double.isFinite(column.get(row)));
      sorted[side] = Arrays.stream(rows).mapToDouble(column::get).sorted().toArray();
    }
    double[] distinct =
        Arrays.stream(sorted)
            .flatMapToDouble(Arrays::stream)
            .distinct()
            .limit(MOST_CATEGORIES + 1)
            .sorted()
            .toArray();
    if (distinct.length <= MOST_CATEGORIES) {
      return barsOf(distinct, sorted);
    }
    String name = Words.column(column(0, place).name());
    Plot.Axis axis = axisOf(name, sorted);
    int bins =
        (int)
            Math.max(
                8,
                Math.min(MOST_BINS, Math.sqrt(2.0 * Math.min(sorted[0].length, sorted[1].length))));
    if (axis.high() - axis.low() < Integer.MAX_VALUE
        && Arrays.stream(sorted)
            .flatMapToDouble(Arrays::stream)
            .allMatch(value -> value == Math.rint(value))) {
      // Bars that held unequally many whole numbers would look like a comb.
      double count = Math.floor(axis.high()) - Math.ceil(axis.low()) + 1;
      double step = Math.ceil(count / bins);
      double start = Math.ceil(axis.low()) - 0.5;
      bins = (int) Math.ceil(count / step);
      axis = Plot.Axis.around(name, DoubleStream.of(start, start + bins * step));
    }
    double[] before = percentages(sorted[0], axis, bins);
    double[] after = percentages(sorted[1], axis, bins);
    Plot.Axis up =
        Plot.Axis.around(
            "% of values",
            DoubleStream.concat(
                DoubleStream.of(0, 1),
                DoubleStream.concat(Arrays.stream(before), Arrays.stream(after))));
    return new Plot(WIDTH, HEIGHT, axis, up)
        .bars(Bars.STYLES[0], before)
        .bars(Bars.STYLES[1], after)
        .svg("The values of " + name + " in both tables");
  }

  private static String barsOf(double[] distinct, double[][] values) {
    Bars bars = new Bars();
    for (double value : distinct) {
      double[] shares = new double[2];
      Arrays.setAll(
          shares,
          side ->
              (double)
                      Arrays.stream(values[side])
                          .filter(each -> Double.compare(each, value) == 0)
                          .count()
                  / values[side].length);
      bars.shares(Words.rounded(value, 15), shares, 1);
    }
    return bars.html();
  }

  private static double[] percentages(double[] values, Plot.Axis axis, int bins) {
    double[] heights = new double[bins];
    for (double value : values) {
      heights[Math.min(bins - 1, (int) (bins * axis.share(value)))] += 100.0 / values.length;
    }
    return heights;
  }

  private String vectors(ColumnChange change) {
    List<Sample> samples = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      if (!(column(side, change.column()) instanceof VectorColumn column)) {
        return missing(change.column());
      }
      int[] rows =
          sides
              .get(side)
              .some(PlaneView.MOST_POINTS, row -> !column.isMissing(row) && !column.isInvalid(row));
      if (rows.length == 0) {
        return missing(change.column());
      }
      samples.add(
          Sample.of(
              Arrays.stream(rows)
                  .mapToObj(row ->
                      IntStream.range(0, column.dimension())
                          .mapToDouble(axis -> column.get(row, axis))
                          .toArray())
                  .toArray(double[][]::new)));
    }
    return PlaneView.plot(samples, List.of(Bars.STYLES), change.moved(), WIDTH, HEIGHT)
        .svg("The vectors of both tables, projected on a plane");
  }
}
