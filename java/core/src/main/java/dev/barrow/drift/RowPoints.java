package dev.barrow.drift;

import dev.barrow.Sample;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Whole rows as points. Numbers are in the reference's robust standard deviations, a vector's
 * coordinates share one scale, and any two categories are 1 apart. No point can be 1 from every
 * value of a number, so a missing one lies at the median, 1 away on an axis of its own. {@link
 * #costs} has the distances without that compromise.
 */
final class RowPoints {
  /** Rarer categories share one axis. */
  private static final int MOST_LEVELS = 64;

  /** The solvers need the distances within a range that doubles can add up. */
  private static final double FARTHEST = 1e50;

  private static final double NEAREST = 1e-20;

  /** Points this far along different axes are 1 apart. */
  private static final double CORNER = Math.sqrt(0.5);

  /** One number of a row, which is NaN if it is missing, or a level, of which -1 is. */
  private record Cell(Split.RowValue value, boolean isLevel, double costOfAbsence) {}

  /** Writes some coordinates of a row, which start as 0. */
  private interface Writer {
    void write(int side, int row, double[] points, int begin);
  }

  private final List<Cell> cells = new ArrayList<>();
  private final List<Writer> writers = new ArrayList<>();
  private int dimension;
  private boolean isFaithful = true;

  RowPoints(List<ColumnProfile> profiles, Split split) {
    for (ColumnProfile profile : profiles) {
      SharedColumn column = profile.column();
      boolean hasGaps = profile.missingShare(0) + profile.missingShare(1) > 0;
      if (column instanceof SharedCategories categories) {
        addCategories(categories, split, hasGaps);
        continue;
      }
      if (column instanceof SharedNumbers numbers) {
        double median = profile.quantile(Double.isNaN(profile.quantile(0, 0.5)) ? 1 : 0, 0.5);
        addNumber(numbers::value, median, profile.unit(), 1);
      } else if (column instanceof SharedVectors vectors
          && profile instanceof VectorProfile scale) {
        for (int each = 0; each < vectors.dimension(); each++) {
          int axis = each;
          addNumber(
              (side, row) -> vectors.coordinate(side, row, axis),
              scale.centre(axis),
              scale.unit(),
              1.0 / vectors.dimension());
        }
      }
      if (hasGaps && column.kind().isComparable()) {
        isFaithful = false;
        int at = dimension++;
        writers.add(
            (side, row, points, begin) -> points[begin + at] = column.isMissing(side, row) ? 1 : 0);
      }
    }
  }

  private void addNumber(Split.RowValue raw, double centre, double unit, double costOfAbsence) {
    Split.RowValue scaled =
        (side, row) -> {
          double value = (raw.of(side, row) - centre) / unit;
          return Math.abs(value) < NEAREST ? 0 : Math.clamp(value, -FARTHEST, FARTHEST);
        };
    cells.add(new Cell(scaled, false, costOfAbsence));
    int at = dimension++;
    writers.add((side, row, points, begin) -> {
      double value = scaled.of(side, row);
      points[begin + at] = Double.isNaN(value) ? 0 : value;
    });
  }

  private void addCategories(SharedCategories column, Split split, boolean hasGaps) {
    cells.add(new Cell(column::level, true, 1));
    int[] common = SharedCategories.commonest(column.binned(split), MOST_LEVELS);
    boolean hasOthers = common.length < column.levels();
    isFaithful &= common.length < MOST_LEVELS || !hasOthers;
    // The axis of a level is found one place later, since a missing one is -1.
    int[] axes = new int[column.levels() + 1];
    Arrays.fill(axes, dimension + common.length);
    for (int level : common) {
      axes[level + 1] = dimension++;
    }
    dimension += hasOthers || !hasGaps ? 1 : 0;
    axes[0] = hasGaps ? dimension++ : dimension - 1;
    writers.add(
        (side, row, points, begin) -> points[begin + axes[column.level(side, row) + 1]] = CORNER);
  }

  int dimension() {
    return dimension;
  }

  /** Returns whether the points are exactly as far apart as their rows. */
  boolean isFaithful() {
    return isFaithful;
  }

  Sample of(int side, int[] rows) {
    double[] points = Heap.doubles((long) rows.length * dimension);
    for (int i = 0; i < rows.length; i++) {
      for (Writer writer : writers) {
        writer.write(side, rows[i], points, i * dimension);
      }
    }
    return Sample.of(points, dimension);
  }

  /**
   * Returns the distances from some pooled rows to others, in which a value and its absence are
   * exactly 1 apart.
   */
  double[] costs(Split split, int[] from, int[] to, Run run) {
    double[] costs = Heap.doubles((long) from.length * to.length);
    double[][] starts = new double[cells.size()][];
    double[][] ends = new double[cells.size()][];
    double[][] presence = new double[cells.size()][];
    for (int cell = 0; cell < starts.length; cell++) {
      double[] values = split.pooled(cells.get(cell).value());
      starts[cell] = Arrays.stream(from).mapToDouble(row -> values[row]).toArray();
      presence[cell] =
          Arrays.stream(to).mapToDouble(row -> Double.isNaN(values[row]) ? 0 : 1).toArray();
      ends[cell] =
          Arrays.stream(to)
              .mapToDouble(row -> Double.isNaN(values[row]) ? 0 : values[row])
              .toArray();
    }
    run.forEach(
        from.length,
        row -> {
          double[] squares = new double[to.length];
          for (int cell = 0; cell < starts.length; cell++) {
            addSquares(cells.get(cell), starts[cell][row], ends[cell], presence[cell], squares);
          }
          for (int i = 0; i < squares.length; i++) {
            squares[i] = Math.sqrt(squares[i]);
          }
          System.arraycopy(squares, 0, costs, row * to.length, to.length);
        });
    return costs;
  }

  /** The loops have no branches, so that they are vectorised. */
  private static void addSquares(
      Cell cell, double start, double[] ends, double[] presence, double[] squares) {
    double absence = cell.costOfAbsence();
    if (cell.isLevel()) {
      for (int i = 0; i < ends.length; i++) {
        squares[i] += Math.min(1, Math.abs(ends[i] - start));
      }
    } else if (Double.isNaN(start)) {
      for (int i = 0; i < ends.length; i++) {
        squares[i] += presence[i] * absence;
      }
    } else {
      for (int i = 0; i < ends.length; i++) {
        squares[i] +=
            presence[i] * (ends[i] - start) * (ends[i] - start) + (1 - presence[i]) * absence;
      }
    }
  }
}
