package dev.barrow.internal.mapping;

import java.util.Arrays;

/** A k-d tree that finds nearest points. With many columns it becomes a vectorised scan. */
final class PointTree {
  /** A cell has either two halves, or its points column by column. */
  private sealed interface Cell {
    Box box();
  }

  private record Fork(Box box, Cell lower, Cell upper) implements Cell {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Leaf(Box box, int first, double[][] columns) implements Cell {
    int indexOf(double[] rows, int at) {
      for (int point = 0; point < columns[0].length; point++) {
        int column = 0;
        while (column < columns.length && columns[column][point] == rows[at + column]) {
          column++;
        }
        if (column == columns.length) {
          return first + point;
        }
      }
      return -1;
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Box(double[] lows, double[] highs) {
    Box joinedWith(Box other) {
      Box both = new Box(lows.clone(), highs.clone());
      Arrays.setAll(both.lows, column -> Math.min(lows[column], other.lows[column]));
      Arrays.setAll(both.highs, column -> Math.max(highs[column], other.highs[column]));
      return both;
    }

    double squaredDistance(double[] rows, int at) {
      double squares = 0;
      for (int column = 0; column < lows.length; column++) {
        double below = lows[column] - rows[at + column];
        double above = rows[at + column] - highs[column];
        // Twice the positive part of each, without a branch.
        double gap = (below + Math.abs(below)) + (above + Math.abs(above));
        squares += gap * gap;
      }
      return squares / 4;
    }
  }

  private static final int MOST_NARROW = 8;

  private final int width;
  private final int leafSize;
  private final Cell root;

  /** Takes the points of {@link DistinctRows}, one after another. */
  PointTree(double[] points, int width) {
    this.width = width;
    // Boxes rule out less as the columns grow, and long leaves then scan faster.
    leafSize = width <= 4 ? 16 : width <= MOST_NARROW ? 64 : 512;
    root = cellOf(points, 0, points.length / width);
  }

  private Cell cellOf(double[] points, int first, int size) {
    if (size > leafSize) {
      int half = Integer.highestOneBit(size - 1);
      Cell lower = cellOf(points, first, half);
      Cell upper = cellOf(points, first + half, size - half);
      return new Fork(lower.box().joinedWith(upper.box()), lower, upper);
    }
    double[][] columns = new double[width][size];
    Box box = new Box(new double[width], new double[width]);
    for (int column = 0; column < width; column++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int point = 0; point < size; point++) {
        double value = points[(first + point) * width + column];
        columns[column][point] = value;
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      box.lows()[column] = low;
      box.highs()[column] = high;
    }
    return new Leaf(box, first, columns);
  }

  /** Returns the point that equals one of some rows, or -1. */
  int indexOf(double[] rows, int row) {
    return indexIn(root, rows, row * width);
  }

  private int indexIn(Cell cell, double[] rows, int at) {
    if (cell.box().squaredDistance(rows, at) > 0) {
      return -1;
    }
    return switch (cell) {
      case Leaf leaf -> leaf.indexOf(rows, at);
      case Fork(Box _, Cell lower, Cell upper) -> {
        int found = indexIn(lower, rows, at);
        yield found >= 0 ? found : indexIn(upper, rows, at);
      }
    };
  }

  /** One thread's searches for a number of nearest points, which the tree must have. */
  final class Search {
    private final int[] points;
    private final double[] squares;
    private final double[] inLeaf = new double[leafSize];

    Search(int count) {
      points = new int[count];
      squares = new double[count];
    }

    /** Returns the points nearest to one of some rows, the nearest first, until the next call. */
    int[] nearestTo(double[] rows, int row) {
      // Even one leaf of wide points takes long to scan.
      if (points.length == 1 && width > MOST_NARROW) {
        points[0] = indexOf(rows, row);
        if (points[0] >= 0) {
          return points;
        }
      }
      Arrays.fill(squares, Double.POSITIVE_INFINITY);
      visit(root, rows, row * width);
      return points;
    }

    private double worst() {
      return squares[squares.length - 1];
    }

    private void visit(Cell cell, double[] rows, int at) {
      switch (cell) {
        case Leaf leaf -> scan(leaf, rows, at);
        case Fork(Box _, Cell lower, Cell upper) -> {
          double toLower = lower.box().squaredDistance(rows, at);
          double toUpper = upper.box().squaredDistance(rows, at);
          if (Math.min(toLower, toUpper) < worst()) {
            visit(toLower <= toUpper ? lower : upper, rows, at);
          }
          if (Math.max(toLower, toUpper) < worst()) {
            visit(toLower <= toUpper ? upper : lower, rows, at);
          }
        }
      }
    }

    private void scan(Leaf leaf, double[] rows, int at) {
      double[] sums = inLeaf;
      int size = leaf.columns()[0].length;
      Arrays.fill(sums, 0);
      for (int column = 0; column < width; column++) {
        double[] values = leaf.columns()[column];
        double own = rows[at + column];
        for (int point = 0; point < size; point++) {
          sums[point] += (values[point] - own) * (values[point] - own);
        }
      }
      for (int point = 0; point < size; point++) {
        if (sums[point] < worst()) {
          insert(leaf.first() + point, sums[point]);
        }
      }
    }

    private void insert(int point, double square) {
      int place = squares.length - 1;
      for (; place > 0 && squares[place - 1] > square; place--) {
        squares[place] = squares[place - 1];
        points[place] = points[place - 1];
      }
      squares[place] = square;
      points[place] = point;
    }
  }
}
