package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The native calls that project a checked pair of samples and solve each projection. */
public record Slices(Caller caller, Measure measure, RowPair pair) {
  /** A rough count of the arithmetic in sorting and solving one row on the line. */
  static final double WORK_PER_ROW = 200;

  /** Writes the addresses of what a call reads or writes besides the samples and the distances. */
  private interface Extras {
    void describe(long[] fields, Scratch scratch);
  }

  public double[] ofColumns() {
    return call(0, pair.first().dimension(), new double[1], (_, _) -> {});
  }

  public double[] distances(int width, double[] frames) {
    return distances(width, frames, null, null);
  }

  /**
   * {@code first} and {@code second} are what {@link #project} made of each sample and the same
   * frames.
   */
  public double[] distances(
      int width, double[] frames, @Nullable HostArray first, @Nullable HostArray second) {
    return call(
        width,
        count(width, frames),
        frames,
        (fields, scratch) -> {
          fields[CpuNative.kSliceFirstProjections] = first == null ? 0 : scratch.input(first);
          fields[CpuNative.kSliceSecondProjections] = second == null ? 0 : scratch.input(second);
        });
  }

  /** Also writes the gradient of each distance with respect to its frame. */
  public double[] distancesAndSlopes(int width, double[] frames, double[] slopes) {
    return call(
        width,
        count(width, frames),
        frames,
        (fields, scratch) -> fields[CpuNative.kSliceFrameGradients] = scratch.output(slopes));
  }

  /** Returns the gradient of the mean cost over the frames. */
  public PointGradient meanGradient(int width, double[] frames) {
    PointGradient total = pair.checked().zeroGradient();
    int count = count(width, frames);
    call(
        width,
        count,
        frames,
        (fields, scratch) -> total.describe(fields, CpuNative.kSliceFirstGradient, scratch));
    for (double[] side : List.of(total.first(), total.second())) {
      Arrays.setAll(side, i -> side[i] / count);
    }
    return total;
  }

  /** Returns the bytes that {@link #project} takes. */
  public long projectedBytes(double[] frames) {
    return (long) Double.BYTES
        * count(1, frames)
        * pair.first().size()
        * (pair.first().isWeighted() ? 2 : 1);
  }

  /** Returns the first sample's sorted projections, or null if the heap has no room for them. */
  public @Nullable HostArray project(double[] frames) {
    HeldRows reference = pair.first();
    int count = count(1, frames);
    long doubles = projectedBytes(frames) / Double.BYTES;
    if (doubles * Double.BYTES > Integer.MAX_VALUE) {
      return null;
    }
    HostArray projections;
    try {
      projections = HostArray.reused(DoubleBuffer.allocate((int) doubles));
    } catch (OutOfMemoryError _) {
      return null;
    }
    NativeCall.run(
        caller,
        WORK_PER_ROW * (double) doubles,
        (cpu, control, scratch, message) ->
            CpuNative.projectReference(
                cpu,
                control,
                reference.fields(scratch),
                count,
                frames,
                scratch.output(projections),
                message));
    return projections;
  }

  private int count(int width, double[] frames) {
    return frames.length / width / pair.first().dimension();
  }

  private double[] call(int width, int count, double[] frames, Extras extras) {
    double[] distances = new double[count];
    NativeCall.run(
        caller,
        count * (width > 1 ? pair.work() : (WORK_PER_ROW + pair.first().dimension()) * pair.rows()),
        (cpu, control, scratch, message) -> {
          long[] fields = new long[CpuNative.kSliceFields];
          extras.describe(fields, scratch);
          return CpuNative.scoreSlices(
              cpu,
              control,
              measure.fields(),
              pair.fields(scratch),
              width,
              count,
              frames,
              fields,
              distances,
              message);
        });
    return distances;
  }

  /**
   * Returns, for each direction and then each of {@code count} splits of a pool in two, the
   * untrimmed distance. Bit b of {@code marks[k][row]} says that split 8k + b puts the row first.
   */
  public static double[] ofSplits(
      Caller caller, HeldRows pool, double order, double[] directions, int count, byte[][] marks) {
    int lines = directions.length / pool.dimension();
    int size = pool.size();
    double[] distances = Heap.allocate(() -> new double[lines * count]);
    NativeCall.run(
        caller,
        (WORK_PER_ROW + count * (order == 1 ? 1 : 20)) * lines * size,
        (cpu, control, scratch, message) -> {
          Region bits = scratch.take((long) size * marks.length, 1);
          ByteBuffer bytes = bits.bytes();
          for (int row = 0; row < size; row++) {
            for (byte[] column : marks) {
              bytes.put(column[row]);
            }
          }
          return CpuNative.scoreDeals(
              cpu,
              control,
              pool.fields(scratch),
              order,
              lines,
              directions,
              count,
              bits.address(),
              distances,
              message);
        });
    return distances;
  }
}
