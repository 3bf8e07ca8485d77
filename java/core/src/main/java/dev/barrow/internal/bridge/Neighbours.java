package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Objects;

/** Distances from rows to their neighbours, on a CPU. */
public final class Neighbours {
  private Neighbours() {}

  /** Returns each row's distance from the other sample, for the first's and then the second's. */
  public static double[] nearest(RowPair pair, Caller caller) {
    double[] lengths = Heap.allocate(() -> new double[pair.rows()]);
    NativeCall.run(
        caller,
        pair.work(),
        (cpu, control, scratch, message) ->
            CpuNative.findNearestLengths(cpu, control, pair.fields(scratch), lengths, message));
    return lengths;
  }

  /** Returns each row's distance from the anchor that {@code rank} others are nearer than. */
  public static double[] ranked(HeldRows sample, HeldRows anchors, int rank, Caller caller) {
    Objects.checkIndex(rank, anchors.size());
    RowPair pair = new RowPair(sample, anchors).checked();
    double[] lengths = Heap.allocate(() -> new double[sample.size()]);
    NativeCall.run(
        caller,
        pair.work(),
        (cpu, control, scratch, message) ->
            CpuNative.findRankedLengths(
                cpu, control, pair.fields(scratch), rank, lengths, message));
    return lengths;
  }

  /** Returns each row's distance from one point. */
  public static double[] from(double[] point, HeldRows sample, Caller caller) {
    return ranked(sample, HeldRows.copyOf(point, point.length), 0, caller);
  }
}
