package dev.barrow.internal.mapping;

import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.ExactSolution;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.List;

/** Where an exact plan sends each distinct row of a source, and from that any other row. */
public final class Images {
  private final int width;
  private final double[] points;
  private final double[] masses;
  private final double[] images;
  private final PointTree tree;

  private Images(HeldRows source, DistinctRows distinct, double[] images) {
    width = source.dimension();
    points = source.select(distinct.firstRows()).toArray();
    masses = distinct.masses();
    this.images = images;
    tree = new PointTree(points, width);
  }

  /**
   * Solves between two scaled samples whose rows all have mass.
   *
   * @param targetValues the target's rows in the units that the images are to have
   */
  public static Images of(HeldRows source, HeldRows target, double[] targetValues, Run run) {
    HeldRows ordered = SquaredPlans.ordered(source, run);
    DistinctRows distinct = DistinctRows.of(ordered);
    ExactSolution plan = SquaredPlans.solve(List.of(new RowPair(ordered, target)), run).getFirst();
    Means images = new Means(distinct.size(), source.dimension());
    for (int move = 0; move < plan.masses().length; move++) {
      int point = distinct.pointOfRow()[plan.firstRows()[move]];
      images.add(point, targetValues, plan.secondRows()[move], plan.masses()[move]);
    }
    return new Images(source, distinct, images.values());
  }

  /** One thread's mapping of rows. */
  public final class Mapper {
    private final PointTree.Search search;
    private final double[] slopes;

    /**
     * Takes how many points a row follows, and how a column's image grows with its scaled value.
     */
    public Mapper(int neighbours, double[] slopes) {
      search = tree.new Search(Math.min(neighbours, masses.length));
      this.slopes = slopes;
    }

    /**
     * Writes a scaled row's image to the same row of {@code results}, and returns true, unless the
     * row is junk. A row of the source that was kept is never junk.
     */
    public boolean map(double[] rows, int row, boolean isInBulk, double[] results) {
      if (!isInBulk && tree.indexOf(rows, row) < 0) {
        return false;
      }
      Means image = new Means(1, width);
      Means origin = new Means(1, width);
      for (int point : search.nearestTo(rows, row)) {
        image.add(0, images, point, masses[point]);
        origin.add(0, points, point, masses[point]);
      }
      for (int column = 0, at = row * width; column < width; column++) {
        double offset = rows[at + column] - origin.values()[column];
        results[at + column] = image.values()[column] + slopes[column] * offset;
      }
      return true;
    }
  }
}
