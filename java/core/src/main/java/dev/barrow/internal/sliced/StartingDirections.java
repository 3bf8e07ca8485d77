package dev.barrow.internal.sliced;

import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.Measure;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.Slices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.hipparchus.util.MathArrays;

/**
 * The directions that a gradient ascent starts from. A trimmed distance is 0 in most directions, so
 * guesses are made and ranked without trimming, on the rows that are not far out.
 */
public final class StartingDirections {
  /** Moments are taken of so many rows, or of twice the squared columns if that is more. */
  private static final int USUAL_ROWS = 2000;

  /** A fifth more than ε is left out, since a few of the farthest rows are clean. */
  private static final double MARGIN = 1.2;

  /** Of the starts, this share are guesses and the others random. */
  private static final double GUESSED_SHARE = 0.625;

  /**
   * The untrimmed ascent only has to find the right local maximum, so it takes a quarter of the
   * starts.
   */
  private static final int UNTRIMMED_PART = 4;

  /** A sample's robust centre and unit in each column. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Bulk(double[] centres, double[] units) {}

  private StartingDirections() {}

  /** Returns so many starts. Zeros stand for a random one. */
  public static List<double[]> of(
      RowPair pair, Bulk first, Bulk second, Measure measure, int count, Random random, Run run) {
    int width = first.centres().length;
    List<double[]> starts = new ArrayList<>();
    starts.add(MathArrays.ebeSubtract(second.centres(), first.centres()));
    if (width > 1 && count > 1) {
      Matrices matrices = new Matrices(run.device());
      double share = Math.min(0.5, MARGIN * Math.max(measure.trimFirst(), measure.trimSecond()));
      RowPair cores =
          new RowPair(
              coreOf(pair.first(), first, share, matrices),
              coreOf(pair.second(), second, share, matrices));
      List<double[]> guesses = columnsOf(new Slices(run, measure, pair), count / 5);
      guesses.addAll(
          MomentDirections.of(
              new RowPair(scaled(cores.first(), first), scaled(cores.second(), first)),
              first.units(),
              matrices));
      Measure untrimmed = new Measure(measure.metric(), measure.order(), 0, 0, true, 1);
      guesses = FrameAscent.bestFirst(guesses, new Slices(run, untrimmed, cores));
      if (share > 0) {
        List<double[]> few = new ArrayList<>(starts);
        guesses.stream().limit(Math.max(1, count / UNTRIMMED_PART - 1)).forEach(few::add);
        few.add(new double[width]);
        RowPair whole =
            new RowPair(
                coreOf(pair.first(), first, 0, matrices),
                coreOf(pair.second(), second, 0, matrices));
        for (RowPair rows : count > 2 ? List.of(cores, whole) : List.of(cores)) {
          FrameAscent ascent = new FrameAscent(run, untrimmed, rows, 1, new double[0], random);
          starts.add(ascent.roughBest(few).frame());
        }
      }
      guesses.stream()
          .limit(Math.max(0, (int) Math.ceil(GUESSED_SHARE * count) - starts.size()))
          .forEach(starts::add);
    }
    while (starts.size() < count) {
      starts.add(new double[width]);
    }
    return starts;
  }

  /** Leaves out the farthest rows, and thins the others evenly from far to near. */
  private static HeldRows coreOf(HeldRows rows, Bulk bulk, double share, Matrices matrices) {
    long most = Math.max(USUAL_ROWS, 2L * rows.dimension() * rows.dimension());
    if (share == 0 && rows.size() <= most) {
      return rows.withoutEmptyRows();
    }
    int[] order =
        Indices.largestFirst(
            matrices.mappedSquares(rows, bulk.centres(), bulk.units(), new double[0]));
    if (rows.size() > most) {
      int[] even = Indices.evenlyByMass(order, rows, (int) most);
      HeldRows thinned = rows.select(Arrays.copyOfRange(even, (int) (share * most), even.length));
      return HeldRows.copyOf(thinned.toArray(), rows.dimension());
    }
    int far = Indices.upToMass(order, rows.masses(), share).length;
    return rows.select(Arrays.copyOfRange(order, far, order.length)).withoutEmptyRows();
  }

  /** Values stop at 1e100 units, so that no square overflows. */
  private static HeldRows scaled(HeldRows rows, Bulk bulk) {
    double[] values = rows.toArray();
    int width = rows.dimension();
    for (int begin = 0; begin < values.length; begin += width) {
      for (int axis = 0; axis < width; axis++) {
        double value = (values[begin + axis] - bulk.centres()[axis]) / bulk.units()[axis];
        values[begin + axis] = Math.abs(value) < 1e100 ? value : Math.copySign(1e100, value);
      }
    }
    return rows.withRows(values);
  }

  /** The columns that differ most. */
  private static List<double[]> columnsOf(Slices slices, int count) {
    int[] order = Indices.largestFirst(slices.ofColumns());
    List<double[]> columns = new ArrayList<>();
    for (int place = 0; place < Math.min(count, order.length); place++) {
      double[] unit = new double[order.length];
      unit[order[place]] = 1;
      columns.add(unit);
    }
    return columns;
  }
}
