package dev.barrow.report;

import dev.barrow.drift.Finding;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** How two columns go together in each table: as points, or one within the groups of the other. */
final class LinkPicture {
  private static final int MOST_POINTS = 500;
  private static final int MOST_VALUES = 5000;
  private static final int MOST_GROUPS = 5;

  private record Group(String label, BiPredicate<Column, Integer> holds) {}

  private final ColumnPictures pictures;
  private final Finding link;
  private final int[] places;

  LinkPicture(ColumnPictures pictures, Finding link) {
    this.pictures = pictures;
    this.link = link;
    this.places = link.places();
  }

  String html() {
    if (isNumber(0) && isNumber(1)) {
      return points();
    }
    return isNumber(0) ? ranges(0, 1) : isNumber(1) ? ranges(1, 0) : shares();
  }

  private boolean isNumber(int index) {
    return !link.isAboutAbsence(index) && column(0, index) instanceof NumberColumn;
  }

  private Column column(int side, int index) {
    return pictures.column(side, places[index]);
  }

  private String name(int index) {
    return Words.column(link.columns().get(index));
  }

  private IntPredicate hasNumber(int side, int index) {
    NumberColumn numbers = column(side, index).asNumbers();
    return row -> Double.isFinite(numbers.get(row));
  }

  private String points() {
    List<List<double[]>> points = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      NumberColumn across = column(side, 0).asNumbers();
      NumberColumn up = column(side, 1).asNumbers();
      int[] rows =
          pictures.sides().get(side).some(MOST_POINTS, hasNumber(side, 0).and(hasNumber(side, 1)));
      points.add(
          Arrays.stream(rows)
              .mapToObj(row -> new double[] {across.get(row), up.get(row)})
              .toList());
    }
    return Html.markup(
        "div class='twins'",
        IntStream.range(0, 2)
            .mapToObj(side ->
                Html.markup(
                    "div",
                    Html.text("b class='" + Bars.STYLES[side] + "'", Part.SIDES.get(side))
                        + new Plot(
                                ColumnPictures.WIDTH,
                                ColumnPictures.HEIGHT,
                                axisOf(points, 0),
                                axisOf(points, 1))
                            .dots(Bars.STYLES[side], points.get(side))
                            .svg(name(1) + " against " + name(0)))));
  }

  private Plot.Axis axisOf(List<List<double[]>> points, int index) {
    return ColumnPictures.axisOf(
        name(index),
        points.stream()
            .map(side -> side.stream().mapToDouble(point -> point[index]).sorted().toArray())
            .toArray(double[][]::new));
  }

  /** The group that the finding means comes first, and then the most frequent. */
  private List<Group> groupsOf(int index) {
    if (link.isAboutAbsence(index)) {
      return List.of(
          new Group("missing", Column::isMissing),
          new Group("not missing", (column, row) -> !column.isMissing(row)));
    }
    String meant = link.category(index).orElse("");
    return pictures.sharesOf(places[index]).entrySet().stream()
        .sorted(
            Comparator.comparingDouble(each ->
                each.getKey().equals(meant)
                    ? Double.NEGATIVE_INFINITY
                    : -Arrays.stream(each.getValue()).sum()))
        .limit(MOST_GROUPS)
        .map(each ->
            new Group(
                Words.label(each.getKey()),
                (column, row) -> column.text(row).equals(each.getKey())))
        .toList();
  }

  private IntPredicate isIn(Group group, int side, int index) {
    Column column = column(side, index);
    return row -> group.holds().test(column, row);
  }

  private String ranges(int number, int grouped) {
    List<Group> groups = groupsOf(grouped);
    List<double[][]> sorted =
        groups.stream()
            .map(group ->
                IntStream.range(0, 2)
                    .mapToObj(side -> valuesOf(side, number, isIn(group, side, grouped)))
                    .toArray(double[][]::new))
            .toList();
    Plot.Axis axis =
        Plot.Axis.around(
            "",
            sorted.stream()
                .flatMap(Arrays::stream)
                .filter(values -> values.length > 0)
                .flatMapToDouble(values ->
                    Arrays.stream(values, values.length / 8, values.length - values.length / 8)));
    Bars bars = new Bars();
    IntStream.range(0, groups.size())
        .forEach(i -> bars.ranges(groups.get(i).label(), sorted.get(i), axis));
    return bars.html()
        + Html.hint(
            "The median and the middle half of " + name(number) + ", by " + name(grouped) + ".");
  }

  private double[] valuesOf(int side, int index, IntPredicate test) {
    int[] rows = pictures.sides().get(side).some(MOST_VALUES, hasNumber(side, index).and(test));
    return Arrays.stream(rows).mapToDouble(column(side, index).asNumbers()::get).sorted().toArray();
  }

  private String shares() {
    List<Group> counted = groupsOf(0);
    if (counted.isEmpty()) {
      return "";
    }
    Bars bars = new Bars();
    for (Group group : groupsOf(1)) {
      double[] shares = new double[2];
      Arrays.setAll(
          shares,
          side ->
              pictures
                  .sides()
                  .get(side)
                  .share(isIn(counted.get(0), side, 0), isIn(group, side, 1)));
      bars.shares(group.label(), shares, 1);
    }
    return bars.html()
        + Html.hint(
            "The share of rows in which %s is %s, by %s."
                .formatted(name(0), counted.get(0).label(), name(1)));
  }
}
