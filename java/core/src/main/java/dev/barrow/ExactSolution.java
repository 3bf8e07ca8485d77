package dev.barrow;

import dev.barrow.internal.bridge.Batch;
import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.RowValues;
import dev.barrow.presets.cpu.CpuNative;
import java.util.Arrays;

/** One solution of the native exact solvers. */
record ExactSolution(double cost, double distance, double gap, RowValues rows, Plan plan) {

  /** The arrays that a native call fills, read back one solution after another. */
  static final class Output {
    final double[] values;
    final int[] indices;
    private int value;
    private int index;

    Output(int problems, int rows) {
      values = Batch.results(() -> new double[CpuNative.kTransportFields * problems + 3 * rows]);
      indices = Batch.results(() -> new int[2 * rows]);
    }

    ExactSolution next(Marginals marginals, Trimming trimming) {
      int rows = marginals.rows();
      int moves = (int) values[value + CpuNative.kTransportPlanSize];
      int masses = value + CpuNative.kTransportFields + 2 * rows;
      ExactSolution solution =
          new ExactSolution(
              values[value + CpuNative.kTransportCost],
              values[value + CpuNative.kTransportDistance],
              values[value + CpuNative.kTransportGap],
              new RowValues(values, value + CpuNative.kTransportFields, marginals, trimming),
              new Plan(
                  Arrays.copyOfRange(indices, index, index + moves),
                  Arrays.copyOfRange(indices, index + rows, index + rows + moves),
                  Arrays.copyOfRange(values, masses, masses + moves)));
      value = masses + rows;
      index += 2 * rows;
      return solution;
    }
  }
}
