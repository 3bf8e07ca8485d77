package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/** The native exact solvers, on pairs that have been checked. */
public record ExactCalls(Caller caller, Measure measure, boolean usesLemon) {
  /** A solution on the line, without its plan. */
  public record Value(double cost, double distance) {}

  public BatchResults<ExactSolution> solve(List<RowPair> pairs) {
    ExactSolution.Output output = new ExactSolution.Output(pairs.size(), RowPair.rowsOf(pairs));
    Statuses statuses = new Statuses(pairs.size());
    NativeCall.runBatch(
        caller,
        RowPair.workOf(pairs),
        (cpu, control, scratch) ->
            CpuNative.solveExactPoints(
                cpu,
                control,
                measure.fields(),
                solver(),
                pairs.size(),
                RowPair.fieldsOf(pairs, scratch),
                output.values,
                output.indices,
                statuses.codes(),
                statuses.messages()));
    List<ExactSolution> solutions = new ArrayList<>(pairs.size());
    for (RowPair pair : pairs) {
      solutions.add(output.next(pair.marginals(), measure));
    }
    return new BatchResults<>(solutions, statuses::failure);
  }

  /** For samples of one column, and a metric other than the cosine. */
  public BatchResults<Value> measureLines(List<RowPair> pairs) {
    double[] fields = new double[CpuNative.kTransportFields * pairs.size()];
    Statuses statuses = new Statuses(pairs.size());
    NativeCall.runBatch(
        caller,
        Slices.WORK_PER_ROW * RowPair.rowsOf(pairs),
        (cpu, control, scratch) ->
            CpuNative.measureLines(
                cpu,
                control,
                measure.fields(),
                pairs.size(),
                RowPair.fieldsOf(pairs, scratch),
                fields,
                statuses.codes(),
                statuses.messages()));
    List<Value> values = new ArrayList<>(pairs.size());
    for (int at = 0; at < fields.length; at += CpuNative.kTransportFields) {
      values.add(
          new Value(
              fields[at + CpuNative.kTransportCost], fields[at + CpuNative.kTransportDistance]));
    }
    return new BatchResults<>(values, statuses::failure);
  }

  public ExactSolution solveMatrix(Marginals marginals, Numbers costs) {
    ExactSolution.Output output = new ExactSolution.Output(1, marginals.rows());
    NativeCall.run(
        caller,
        16.0 * costs.rows() * costs.columns(),
        (cpu, control, scratch, message) -> {
          long[] matrix = new long[CpuNative.kSampleFields];
          costs.describe(matrix, 0, scratch);
          return CpuNative.solveExactMatrix(
              cpu,
              control,
              measure.fields(),
              solver(),
              marginals.fields(scratch),
              matrix,
              output.values,
              output.indices,
              message);
        });
    return output.next(marginals, measure);
  }

  public ExactSolution solveSparse(
      Marginals marginals, int[] firstRows, int[] secondRows, double[] costs) {
    ExactSolution.Output output = new ExactSolution.Output(1, marginals.rows());
    NativeCall.run(
        caller,
        1e3 * ((double) costs.length + marginals.rows()),
        (cpu, control, scratch, message) ->
            CpuNative.solveExactSparse(
                cpu,
                control,
                measure.fields(),
                marginals.fields(scratch),
                costs.length,
                firstRows,
                secondRows,
                costs,
                output.values,
                output.indices,
                message));
    return output.next(marginals, measure);
  }

  /** Returns the rows with their spatial order, which later solves need not find again. */
  public HeldRows ordered(HeldRows rows) {
    HostArray ordering = new HostArray(IntBuffer.wrap(Heap.allocate(() -> new int[rows.size()])));
    NativeCall.run(
        caller,
        100.0 * rows.size() * rows.dimension(),
        (cpu, control, scratch, message) ->
            CpuNative.orderSample(
                cpu,
                control,
                measure.fields(),
                rows.fields(scratch),
                scratch.output(ordering),
                message));
    return rows.withOrdering(ordering);
  }

  private int solver() {
    return usesLemon ? CpuNative.kLemonSolver : CpuNative.kTunedSolver;
  }
}
