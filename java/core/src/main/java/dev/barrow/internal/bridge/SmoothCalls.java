package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The native smooth distance of a sample alone, or with a second sample or a mixture. */
public record SmoothCalls(
    HeldRows first,
    @Nullable HeldRows second,
    @Nullable Mixture mixture,
    double sigma,
    double tolerance,
    int seed) {
  /** A distance, its bounds, and whether they come from the line, a grid or neither. */
  public record Value(
      double distance, double lower, double upper, boolean isOnLine, boolean isOnGrid) {}

  public Value measure(Caller caller) {
    return measure(caller, _ -> 0);
  }

  /** Against a mixture, the second part is empty. */
  public PointGradient gradient(Caller caller) {
    double[] both = Heap.doubles((long) rows() * first.dimension());
    measure(caller, scratch -> scratch.output(both));
    int split = first.size() * first.dimension();
    return Heap.allocate(() ->
        new PointGradient(
            Arrays.copyOf(both, split), Arrays.copyOfRange(both, split, both.length)));
  }

  private Value measure(Caller caller, ToLongFunction<Scratch> gradient) {
    double[] result = new double[CpuNative.kSmoothFields];
    NativeCall.run(
        caller,
        first.dimension() == 1 ? 1e3 * rows() : Double.POSITIVE_INFINITY,
        (cpu, control, scratch, message) ->
            CpuNative.measureSmooth(
                cpu,
                control,
                options(0),
                samples(scratch),
                mixtureFields(),
                gradient.applyAsLong(scratch),
                result,
                message));
    int method = (int) result[CpuNative.kSmoothMethod];
    return new Value(
        result[CpuNative.kSmoothDistance],
        result[CpuNative.kSmoothLower],
        result[CpuNative.kSmoothUpper],
        method == CpuNative.kSmoothOnLine,
        method == CpuNative.kSmoothOnGrid);
  }

  /**
   * Returns the norms of signed measures. Each has a weight for each row, and then one for the
   * mixture.
   */
  public double[] norms(Caller caller, int nodes, int count, IntFunction<double[]> weightsOf) {
    double[] norms = new double[count];
    try (Scratch held = new Scratch()) {
      long weights = gather(caller, count, rows() + 1, weightsOf, held);
      NativeCall.run(
          caller,
          first.dimension() == 1 ? count * (1e5 + 20.0 * rows()) : Double.POSITIVE_INFINITY,
          (cpu, control, scratch, message) ->
              CpuNative.measureSmoothReplicates(
                  cpu,
                  control,
                  options(nodes),
                  samples(scratch),
                  mixtureFields(),
                  count,
                  weights,
                  norms,
                  message));
    }
    return norms;
  }

  /**
   * Returns the measures' mass on each node, and fills {@code nodes}. Each has a weight for each
   * row of the second sample.
   */
  public double[] spread(Caller caller, double[] nodes, List<double[]> measures) {
    int count = measures.size();
    int nodeCount = nodes.length / first.dimension();
    double[] onNodes = new double[count * nodeCount];
    try (Scratch held = new Scratch()) {
      long weights = gather(caller, count, rows() - first.size(), measures::get, held);
      NativeCall.run(
          caller,
          (double) nodeCount * rows() * (first.dimension() + count),
          (cpu, control, scratch, message) ->
              CpuNative.spreadOnNodes(
                  cpu,
                  control,
                  options(nodeCount),
                  samples(scratch),
                  count,
                  weights,
                  nodes,
                  onNodes,
                  message));
    }
    return onNodes;
  }

  /** Lays the measures end to end, on the device's threads, and returns their address. */
  private static long gather(
      Caller caller, int count, int size, IntFunction<double[]> weightsOf, Scratch scratch) {
    Region region = scratch.take((long) count * size, Double.BYTES);
    DoubleBuffer all = region.bytes().asDoubleBuffer();
    caller.device().forEach(count, i -> all.put(i * size, weightsOf.apply(i)));
    return region.address();
  }

  private int rows() {
    return first.size() + (second == null ? 0 : second.size());
  }

  private double[] options(int nodes) {
    double[] fields = new double[CpuNative.kSmoothOptions];
    fields[CpuNative.kSmoothSigma] = sigma;
    fields[CpuNative.kSmoothTolerance] = tolerance;
    fields[CpuNative.kSmoothSeed] = seed;
    fields[CpuNative.kSmoothComponents] = mixture == null ? 0 : mixture.components();
    fields[CpuNative.kSmoothNodes] = nodes;
    return fields;
  }

  private long[] samples(Scratch scratch) {
    long[] fields = new long[2 * CpuNative.kSampleFields];
    first.describe(fields, 0, scratch);
    if (second != null) {
      second.describe(fields, 1, scratch);
    }
    return fields;
  }

  private double[] mixtureFields() {
    return mixture == null ? new double[1] : mixture.fields();
  }
}
