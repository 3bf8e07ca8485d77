package dev.barrow;

import dev.barrow.internal.Run;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/** The native calls behind Barrow's other packages. It is not for applications, and may change. */
public final class Kernels {
  private Kernels() {}

  /** Throws unless both samples are on the CPU, and have the same columns. */
  public static void check(SamplePair pair) {
    pair.check(Device.cpu());
  }

  /** Throws unless the device is a CPU. */
  public static Device requireCpu(Device device, String method) {
    return Settings.ofOrder(1).withDevice(device).requireCpu(method).device();
  }

  /** Returns zeros that native code can read. */
  public static ByteBuffer allocate(long bytes) {
    return NativeMemory.allocate(bytes, 1);
  }

  /** Returns spread-out unit vectors, one after another. On the line there is just one. */
  public static double[] directions(int dimension, int count, long seed) {
    FrameDesign design = new FrameDesign(1, count, 0, seed);
    return design.frames(dimension, 0, design.firstBlocks(dimension));
  }

  /** Returns each row's distance from the other sample, for the first's and then the second's. */
  public static double[] nearestLengths(SamplePair pair, Run run) {
    double[] lengths = Batch.results(() -> new double[pair.rows()]);
    call(
        run,
        pair.work(),
        pair,
        (cpu, control, message) ->
            CpuNative.findNearestLengths(
                cpu, control, SamplePair.fieldsOf(List.of(pair)), lengths, message));
    return lengths;
  }

  /** Returns each row's distance from the anchor that {@code rank} others are nearer than. */
  public static double[] rankedLengths(Sample sample, Sample anchors, int rank, Run run) {
    Objects.checkIndex(rank, anchors.size());
    SamplePair pair = new SamplePair(sample, anchors);
    check(pair);
    double[] lengths = Batch.results(() -> new double[sample.size()]);
    call(
        run,
        pair.work(),
        pair,
        (cpu, control, message) ->
            CpuNative.findRankedLengths(
                cpu, control, SamplePair.fieldsOf(List.of(pair)), rank, lengths, message));
    return lengths;
  }

  /** Returns a distance for each direction and deal. Each row has whole bytes of bits in deals. */
  public static double[] scoreDeals(
      Sample pool, double[] directions, int count, ByteBuffer deals, Run run) {
    Objects.checkFromIndexSize(0, pool.size() * ((count + 7) / 8), deals.remaining());
    int lines = directions.length / pool.dimension();
    double[] distances = Batch.results(() -> new double[lines * count]);
    call(
        run,
        (Slices.WORK_PER_ROW + count) * lines * pool.size(),
        List.of(pool, deals),
        (cpu, control, message) ->
            CpuNative.scoreDeals(
                cpu,
                control,
                pool.fields(),
                lines,
                directions,
                count,
                NativeMemory.addressOf(deals),
                distances,
                message));
    return distances;
  }

  private interface Call {
    int run(long cpu, long control, byte[] message);
  }

  private static void call(Run run, double work, Object inputs, Call call) {
    NativeCall.run(
        requireCpu(run.device(), "this method"),
        run.progress(),
        work,
        inputs,
        (cpu, control) -> Statuses.check(message -> call.run(cpu, control, message)));
  }
}
