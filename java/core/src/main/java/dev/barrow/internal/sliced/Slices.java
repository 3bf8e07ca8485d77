package dev.barrow.internal.sliced;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.internal.bridge.NativeMemory;
import dev.barrow.internal.bridge.Pairs;
import dev.barrow.internal.bridge.Settings;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The native calls that project a checked pair of samples and solve each projection. */
public record Slices(Settings settings, SamplePair pair) {
  /** A rough count of the arithmetic in sorting and solving one row on the line. */
  public static final double WORK_PER_ROW = 200;

  public double[] ofColumns() {
    return call(0, pair.first().dimension(), new double[1], new long[CpuNative.kSliceFields], pair);
  }

  /** {@code reference} is what {@link #project} made of the first sample and the same frames. */
  public double[] distances(int width, double[] frames, @Nullable DoubleBuffer reference) {
    long[] fields = new long[CpuNative.kSliceFields];
    fields[CpuNative.kSliceReference] = reference == null ? 0 : NativeMemory.addressOf(reference);
    return call(width, count(width, frames), frames, fields, reference == null ? pair : reference);
  }

  /** Also writes the gradient of each distance with respect to its frame. */
  double[] distancesAndSlopes(int width, double[] frames, double[] slopes) {
    DoubleBuffer written = NativeMemory.doubles(frames.length);
    long[] fields = new long[CpuNative.kSliceFields];
    fields[CpuNative.kSliceFrameGradients] = NativeMemory.addressOf(written);
    double[] distances = call(width, count(width, frames), frames, fields, written);
    written.get(slopes);
    return distances;
  }

  /** Returns the gradient of the mean cost over the frames. */
  public DoubleBuffer meanGradient(int width, double[] frames) {
    Pairs.check(pair, settings.device());
    DoubleBuffer total = Pairs.zeroGradient(pair);
    long[] fields = new long[CpuNative.kSliceFields];
    Pairs.describeGradient(pair, total, fields, CpuNative.kSliceFirstGradient);
    int count = count(width, frames);
    call(width, count, frames, fields, total);
    for (int i = 0; i < total.limit(); i++) {
      total.put(i, total.get(i) / count);
    }
    return total;
  }

  /**
   * Returns the first sample's sorted projections, or null if they would pass a quarter of the
   * heap's size.
   */
  public @Nullable DoubleBuffer project(double[] frames) {
    Sample reference = pair.first();
    int count = count(1, frames);
    long doubles = (long) count * reference.size() * (reference.isWeighted() ? 2 : 1);
    if (doubles * Double.BYTES
        > Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4)) {
      return null;
    }
    DoubleBuffer projections = NativeMemory.doubles(doubles);
    settings.call(
        WORK_PER_ROW * (double) doubles,
        List.of(reference, projections),
        (cpu, control, message) ->
            CpuNative.projectReference(
                cpu,
                control,
                Inside.of(reference).fields(),
                count,
                frames,
                NativeMemory.addressOf(projections),
                message));
    return projections;
  }

  private int count(int width, double[] frames) {
    return frames.length / width / pair.first().dimension();
  }

  private double[] call(int width, int count, double[] frames, long[] fields, Object owner) {
    double[] distances = new double[count];
    settings.call(
        count
            * (width > 1
                ? Pairs.work(pair)
                : (WORK_PER_ROW + pair.first().dimension()) * Pairs.rows(pair)),
        List.of(pair, owner),
        (cpu, control, message) ->
            CpuNative.scoreSlices(
                cpu,
                control,
                settings.measure(),
                Pairs.fieldsOf(pair),
                width,
                count,
                frames,
                fields,
                distances,
                message));
    return distances;
  }
}
