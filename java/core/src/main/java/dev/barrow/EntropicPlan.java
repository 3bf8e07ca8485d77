package dev.barrow;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Heap;
import dev.barrow.internal.bridge.OpenDevice;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;

/**
 * Turns Sinkhorn's potentials into the entries of its plan. A first pass over all pairs counts the
 * entries above a threshold, so that the second needs no memory but that of the result.
 */
final class EntropicPlan {
  /** A task visits about so many coordinates of pairs, which takes a fraction of a millisecond. */
  private static final long WORK_PER_TASK = 1 << 19;

  /** An entry's logarithm is a difference of such numbers. Past this, it errs by over 1e-4. */
  private static final double LARGEST_LOG = 1e-4 * 0x1p51;

  private final double[] firstRows;
  private final double[][] secondColumns;
  private final double[] firstLogs;
  private final double[] secondLogs;
  private final double order;

  /** Lengths times this, to the power p, are costs in units of λ. */
  private final double inverseUnit;

  /** The logarithm of the entry (i, j) is firstLogs[i] + secondLogs[j] − cost / λ. */
  EntropicPlan(
      SamplePair pair, double[] firstLogs, double[] secondLogs, double order, double lambda) {
    if (DoubleStream.concat(Arrays.stream(firstLogs), Arrays.stream(secondLogs))
        .anyMatch(log -> log != Double.NEGATIVE_INFINITY && Math.abs(log) > LARGEST_LOG)) {
      throw new BarrowException(
          "some rows move so far that the plan would be lost in rounding at a regularisation of "
              + lambda
              + "; trim those rows, regularise more, or use the exact method");
    }
    firstRows = pair.first().toArray();
    secondColumns =
        Flat.split(
            Flat.transposed(pair.second().toArray(), pair.second().dimension()), secondLogs.length);
    this.firstLogs = firstLogs;
    this.secondLogs = secondLogs;
    this.order = order;
    inverseUnit = Math.pow(lambda, -1 / order);
  }

  /** Receives a row's logarithms, in an array that the next row overwrites. */
  private interface RowVisitor {
    void visit(int row, double[] logs);
  }

  Plan above(double threshold, OpenDevice device) {
    // An entry below the least normal number has hardly any digits, and is slow to compute.
    double least = Math.log(Math.max(threshold, Double.MIN_NORMAL));
    int[] starts = startsOfRows(least, device);
    int size = starts[firstLogs.length];
    int[] from = Heap.allocate(() -> new int[size]);
    int[] to = Heap.allocate(() -> new int[size]);
    double[] masses = Heap.allocate(() -> new double[size]);
    forEachRow(
        device,
        (row, logs) -> {
          int move = starts[row];
          for (int column = 0; column < logs.length; column++) {
            if (logs[column] > least) {
              to[move] = column;
              masses[move++] = Math.exp(logs[column]);
            }
          }
          Arrays.fill(from, starts[row], move, row);
        });
    return new Plan(from, to, masses);
  }

  private int[] startsOfRows(double least, OpenDevice device) {
    int[] starts = new int[firstLogs.length + 1];
    AtomicLong total = new AtomicLong();
    forEachRow(
        device,
        (row, logs) -> {
          int count = 0;
          for (double log : logs) {
            count += log > least ? 1 : 0;
          }
          starts[row + 1] = count;
          if (total.addAndGet(count) > Plan.MOST_MOVES) {
            throw new InsufficientMemoryException(
                "the plan has over " + Plan.MOST_MOVES + " entries; raise the threshold");
          }
        });
    for (int row = 0; row < firstLogs.length; row++) {
      starts[row + 1] += starts[row];
    }
    return starts;
  }

  private void forEachRow(OpenDevice device, RowVisitor visitor) {
    long workPerRow = (long) secondLogs.length * (secondColumns.length + 4);
    int rowsPerTask = Math.clamp(WORK_PER_TASK / workPerRow, 8, 1 << 12);
    device.forEach(
        Math.ceilDiv(firstLogs.length, rowsPerTask),
        task -> {
          double[] logs = new double[secondLogs.length];
          int end = Math.min(firstLogs.length, (task + 1) * rowsPerTask);
          for (int row = task * rowsPerTask; row < end; row++) {
            Run.checkInterrupted();
            fillLogs(row, logs);
            visitor.visit(row, logs);
          }
        });
  }

  /** Differences keep their digits under a common offset. Each loop is simple enough for SIMD. */
  private void fillLogs(int row, double[] logs) {
    Arrays.fill(logs, 0);
    for (int axis = 0; axis < secondColumns.length; axis++) {
      addSquares(firstRows[row * secondColumns.length + axis], secondColumns[axis], logs);
    }
    if (order == 1) {
      for (int j = 0; j < logs.length; j++) {
        logs[j] = Math.sqrt(logs[j]);
      }
    } else if (order != 2) {
      for (int j = 0; j < logs.length; j++) {
        logs[j] = Math.pow(logs[j], order / 2);
      }
    }
    double own = firstLogs[row];
    for (int j = 0; j < logs.length; j++) {
      logs[j] = own + secondLogs[j] - logs[j];
    }
  }

  private void addSquares(double coordinate, double[] column, double[] squares) {
    double factor = inverseUnit;
    for (int j = 0; j < squares.length; j++) {
      double difference = (coordinate - column[j]) * factor;
      squares[j] += difference * difference;
    }
  }
}
