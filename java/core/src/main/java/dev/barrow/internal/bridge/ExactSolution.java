package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Arrays;

/** One solution of the native exact solvers. The three arrays are the moves of its plan. */
@SuppressWarnings("ArrayRecordComponent")
public record ExactSolution(
    double cost,
    double distance,
    double gap,
    RowValues rows,
    int[] firstRows,
    int[] secondRows,
    double[] masses) {

  /** Returns the gradient of the plan's cost with respect to the points. */
  public PointGradient gradient(Measure measure, RowPair pair) {
    PointGradient gradient = pair.zeroGradient();
    NativeCall.runHere((scratch, message) ->
        CpuNative.addPlanGradient(
            measure.fields(),
            pair.fields(scratch),
            masses.length,
            firstRows,
            secondRows,
            masses,
            gradient.first(),
            gradient.second(),
            message));
    return gradient;
  }

  /** The arrays that a native call fills, read back one solution after another. */
  static final class Output {
    final double[] values;
    final int[] indices;
    private int value;
    private int index;

    Output(int problems, int rows) {
      values = Heap.allocate(() -> new double[CpuNative.kTransportFields * problems + 3 * rows]);
      indices = Heap.allocate(() -> new int[2 * rows]);
    }

    ExactSolution next(Marginals marginals, Measure measure) {
      int rows = marginals.rows();
      int moves = (int) values[value + CpuNative.kTransportPlanSize];
      int masses = value + CpuNative.kTransportFields + 2 * rows;
      ExactSolution solution =
          new ExactSolution(
              values[value + CpuNative.kTransportCost],
              values[value + CpuNative.kTransportDistance],
              values[value + CpuNative.kTransportGap],
              new RowValues(values, value + CpuNative.kTransportFields, marginals, measure),
              Arrays.copyOfRange(indices, index, index + moves),
              Arrays.copyOfRange(indices, index + rows, index + rows + moves),
              Arrays.copyOfRange(values, masses, masses + moves));
      value = masses + rows;
      index += 2 * rows;
      return solution;
    }
  }
}
