package dev.barrow.internal.smooth;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.internal.bridge.NativeMemory;
import dev.barrow.internal.bridge.Pairs;
import dev.barrow.internal.bridge.Settings;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sample alone, or with a second sample or a mixture, and the native calls on them. */
public record SmoothProblem(
    Sample first, @Nullable Sample second, @Nullable GaussianMixture mixture) {
  public static SmoothProblem of(SamplePair pair) {
    return new SmoothProblem(pair.first(), pair.second(), null);
  }

  public SmoothProblem checked(Settings settings) {
    Pairs.check(new SamplePair(first, second == null ? first : second), settings.device());
    if (mixture != null && mixture.dimension() != first.dimension()) {
      throw new IllegalArgumentException(
          "the sample has "
              + first.dimension()
              + " columns, but the mixture has "
              + mixture.dimension());
    }
    return this;
  }

  public List<Sample> samples() {
    return second == null ? List.of(first) : List.of(first, second);
  }

  public int rows() {
    return first.size() + (second == null ? 0 : second.size());
  }

  /** Returns the fields of a result. {@code gradient} is filled if it is given. */
  public double[] measure(
      Settings settings, SmoothOptions options, @Nullable DoubleBuffer gradient) {
    double[] result = new double[CpuNative.kSmoothFields];
    long address = gradient == null ? 0 : NativeMemory.addressOf(gradient);
    settings.call(
        first.dimension() == 1 ? 1e3 * rows() : Double.POSITIVE_INFINITY,
        gradient == null ? this : List.of(this, gradient),
        (cpu, control, message) ->
            CpuNative.measureSmooth(
                cpu,
                control,
                describe(options, 0),
                sampleFields(),
                mixtureFields(),
                address,
                result,
                message));
    return result;
  }

  /** Each replicate has a weight for each row, and then one for the mixture. */
  public double[] norms(
      Settings settings, SmoothOptions options, int nodes, DoubleBuffer weights, int count) {
    double[] norms = new double[count];
    settings.call(
        first.dimension() == 1 ? count * (1e5 + 20.0 * rows()) : Double.POSITIVE_INFINITY,
        List.of(this, weights),
        (cpu, control, message) ->
            CpuNative.measureSmoothReplicates(
                cpu,
                control,
                describe(options, nodes),
                sampleFields(),
                mixtureFields(),
                count,
                NativeMemory.addressOf(weights),
                norms,
                message));
    return norms;
  }

  /** Each measure has a weight for each row of the second sample. Also fills {@code nodes}. */
  public double[] spread(
      Settings settings, SmoothOptions options, double[] nodes, DoubleBuffer weights, int count) {
    int nodeCount = nodes.length / first.dimension();
    double[] onNodes = new double[count * nodeCount];
    settings.call(
        (double) nodeCount * rows() * (first.dimension() + count),
        List.of(this, weights),
        (cpu, control, message) ->
            CpuNative.spreadOnNodes(
                cpu,
                control,
                describe(options, nodeCount),
                sampleFields(),
                count,
                NativeMemory.addressOf(weights),
                nodes,
                onNodes,
                message));
    return onNodes;
  }

  private double[] describe(SmoothOptions options, int nodes) {
    double[] fields = new double[CpuNative.kSmoothOptions];
    fields[CpuNative.kSmoothSigma] = options.sigma();
    fields[CpuNative.kSmoothTolerance] = options.tolerance();
    fields[CpuNative.kSmoothSeed] = Seeds.random(options.seed(), 0).nextInt();
    fields[CpuNative.kSmoothComponents] = mixture == null ? 0 : mixture.weights().length;
    fields[CpuNative.kSmoothNodes] = nodes;
    return fields;
  }

  private long[] sampleFields() {
    long[] fields = new long[2 * CpuNative.kSampleFields];
    Inside.of(first).describe(fields, 0);
    if (second != null) {
      Inside.of(second).describe(fields, 1);
    }
    return fields;
  }

  private double[] mixtureFields() {
    return mixture == null ? new double[1] : Inside.of(mixture);
  }
}
