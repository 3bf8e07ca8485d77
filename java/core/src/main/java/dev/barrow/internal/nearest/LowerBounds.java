package dev.barrow.internal.nearest;

import dev.barrow.internal.Run;
import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.ExactCalls;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Measure;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.bridge.RowMetric;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.sliced.Frames;
import java.util.Arrays;
import java.util.List;

/**
 * Two lower bounds on the exact distance that hold under any trimming and weights. The proofs are
 * in docs/matrix.md. Each bound is lowered by what rounding could have added, so it never exceeds
 * the distance that the solver returns.
 */
public final class LowerBounds {
  /** This covers relative rounding errors here and the solvers' tolerances, many times over. */
  private static final double MARGIN = 1e-8;

  /** Coordinates are clamped at so many times the distance in question, to limit their rounding. */
  private static final double CLAMP = 1e6;

  private static final double ROUNDING = 0x1p-49;

  private static final int MOST_QUICK_PAIRS = 16_000;
  private static final int MOST_ASSIGNED_ROWS = 256;

  private final Measure measure;
  private final Measure onLine;

  /** The cosine distance is half the squared Euclidean distance between the rows' directions. */
  private final boolean isCosine;

  private final double order;

  /** The order of the norm that joins the bounds from orthogonal parts of the rows. */
  private final double joiningOrder;

  /** What the bounds keep of one sample. */
  public static final class Summary {
    private final HeldRows rows;
    private final QuantileSketch sketch;

    private Summary(HeldRows rows, QuantileSketch sketch) {
      this.rows = rows;
      this.sketch = sketch;
    }
  }

  /** The measure must move some mass. */
  public LowerBounds(Measure measure) {
    this.measure = measure;
    isCosine = measure.metric() == RowMetric.COSINE;
    order = isCosine ? 2 * measure.order() : measure.order();
    onLine =
        new Measure(
            RowMetric.EUCLIDEAN,
            order,
            measure.trimFirst(),
            measure.trimSecond(),
            measure.isSymmetric(),
            measure.movedMass());
    joiningOrder =
        switch (measure.metric()) {
          case MANHATTAN -> order;
          case EUCLIDEAN, COSINE -> Math.max(order, 2);
          case CHEBYSHEV -> Double.POSITIVE_INFINITY;
        };
  }

  public Summary ofFirst(HeldRows rows) {
    return new Summary(rows, new QuantileSketch(embedded(rows), measure.trimFirst()));
  }

  public Summary ofSecond(HeldRows rows) {
    return new Summary(rows, new QuantileSketch(embedded(rows), measure.trimSecond()));
  }

  private HeldRows embedded(HeldRows rows) {
    if (!isCosine) {
      return rows;
    }
    double[] directions = rows.toArray();
    for (int begin = 0; begin < directions.length; begin += rows.dimension()) {
      Frames.normalise(directions, begin, rows.dimension());
    }
    return rows.withRows(directions);
  }

  /** Turns a bound between embedded rows into one on the distance. */
  private double distanceOf(double length, int dimension) {
    double safe = length * (1 - MARGIN) - (isCosine ? ROUNDING * (dimension + 4) : 0);
    // An overflow proves nothing, and subnormal numbers have lost their digits.
    double bound = isCosine ? safe * safe / 2 : safe;
    return safe > 0 && bound > 1e-290 && bound < Double.POSITIVE_INFINITY ? bound : 0;
  }

  /** Compares the columns' quantiles. The time does not depend on the number of rows. */
  public double byQuantiles(Summary first, Summary second) {
    double[] gaps = first.sketch.gapsFrom(second.sketch, order);
    double massOfBin = measure.movedMass() / QuantileSketch.BINS;
    return distanceOf(Norms.of(gaps, joiningOrder) * Norms.root(massOfBin, order), gaps.length);
  }

  /** Returns whether {@link #byNeighbours} applies. On the line it would be the solve itself. */
  public boolean hasNeighbourBound(int dimension) {
    return dimension > 1 && (isCosine || measure.metric() == RowMetric.EUCLIDEAN);
  }

  /** A small solve beats {@link #byNeighbours}, and so does a somewhat larger assignment. */
  public boolean isQuickerToSolve(Summary first, Summary second) {
    int rows = first.rows.size();
    if ((long) rows * second.rows.size() <= MOST_QUICK_PAIRS) {
      return true;
    }
    double trimmed = rows * measure.trimFirst();
    return rows == second.rows.size()
        && rows <= MOST_ASSIGNED_ROWS
        && !first.rows.isWeighted()
        && !second.rows.isWeighted()
        && measure.trimFirst() == measure.trimSecond()
        && Math.abs(trimmed - Math.rint(trimmed)) < 1e-9;
  }

  /**
   * Solves exactly along the line between the samples' centres. Across that line, it lets each row
   * go to its nearest neighbour in the other sample. Where the centres are close, the neighbours of
   * the whole rows give more.
   *
   * @param scale a distance near which the bound has to be accurate
   */
  public double byNeighbours(Summary first, Summary second, double scale, Run run) {
    double unit = isCosine ? Math.sqrt(2 * scale) : scale;
    double[] centre = first.sketch.centre();
    double[] line = second.sketch.centre();
    int dimension = line.length;
    Arrays.setAll(line, axis -> line[axis] - centre[axis]);
    if (!Double.isFinite(1 / unit) || !Double.isFinite(unit + Norms.of(centre, 1))) {
      return 0;
    }
    HeldRows x = clamped(embedded(first.rows), centre, 1 / unit);
    HeldRows y = clamped(embedded(second.rows), centre, 1 / unit);
    double along = 0;
    double across = 0;
    if (Frames.normalise(line, 0, dimension)) {
      Parts xParts = Parts.of(x, line);
      Parts yParts = Parts.of(y, line);
      along = solveLine(xParts.along, yParts.along, run);
      across = toNeighbours(xParts.across, yParts.across, run);
    }
    double length = Norms.of(new double[] {along, across}, joiningOrder);
    if (along <= 2 * across) {
      length = Math.max(length, toNeighbours(x, y, run));
    }
    double rounding = ROUNDING * (dimension + 4) * Math.sqrt(dimension) * CLAMP;
    return distanceOf((length - rounding) * unit, dimension);
  }

  /** Clamping brings no two rows further apart, so the bound stays valid. */
  private static HeldRows clamped(HeldRows rows, double[] centre, double factor) {
    double[] values = rows.toArray();
    for (int begin = 0; begin < values.length; begin += centre.length) {
      for (int axis = 0; axis < centre.length; axis++) {
        double value = (values[begin + axis] - centre[axis]) * factor;
        values[begin + axis] = value > CLAMP ? CLAMP : value < -CLAMP ? -CLAMP : value;
      }
    }
    return rows.withRows(values);
  }

  /** Returns the distance if either sample's rows could all go to their nearest neighbours. */
  private double toNeighbours(HeldRows x, HeldRows y, Run run) {
    double[] lengths = Neighbours.nearest(new RowPair(x, y), run);
    return Math.max(
        ofShortest(Arrays.copyOf(lengths, x.size()), x, measure.trimFirst()),
        ofShortest(Arrays.copyOfRange(lengths, x.size(), lengths.length), y, measure.trimSecond()));
  }

  /** Returns the distance if each row moves by its length, and the longest moves are trimmed. */
  private double ofShortest(double[] lengths, HeldRows rows, double trimmed) {
    SortedColumn sorted = new SortedColumn(lengths, rows.masses(), !rows.isWeighted());
    double[] parts = new double[sorted.size()];
    double left = 1 - trimmed - QuantileSketch.driftOf(sorted.size());
    for (int place = 0; place < parts.length && left > 0; place++) {
      parts[place] = sorted.value(place) * Norms.root(Math.min(left, sorted.mass(place)), order);
      left -= sorted.mass(place);
    }
    return Norms.of(parts, order) * Norms.root(measure.movedMass() / (1 - trimmed), order);
  }

  private double solveLine(HeldRows x, HeldRows y, Run run) {
    BatchResults<ExactCalls.Value> values =
        new ExactCalls(run, onLine, false).measureLines(List.of(new RowPair(x, y)));
    values
        .failure(0)
        .ifPresent(failure -> {
          throw failure;
        });
    return values.result(0).distance();
  }

  /** Each row's coordinate along a line, and the rest of the row. */
  private record Parts(HeldRows along, HeldRows across) {
    static Parts of(HeldRows rows, double[] line) {
      double[] rest = rows.toArray();
      double[] along = new double[rows.size()];
      for (int row = 0, begin = 0; row < along.length; row++, begin += line.length) {
        double sum = 0;
        for (int axis = 0; axis < line.length; axis++) {
          sum += rest[begin + axis] * line[axis];
        }
        for (int axis = 0; axis < line.length; axis++) {
          rest[begin + axis] -= sum * line[axis];
        }
        along[row] = sum;
      }
      return new Parts(rows.withRows(along), rows.withRows(rest));
    }
  }
}
