package dev.barrow;

import dev.barrow.internal.Seeds;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sample alone, or with a second sample or a mixture, and the native calls on them. */
record SmoothProblem(Sample first, @Nullable Sample second, @Nullable GaussianMixture mixture) {
  static SmoothProblem of(SamplePair pair) {
    return new SmoothProblem(pair.first(), pair.second(), null);
  }

  SmoothProblem checked(Settings settings) {
    new SamplePair(first, second == null ? first : second).check(settings.device());
    if (mixture != null && mixture.dimension != first.dimension()) {
      throw new IllegalArgumentException(
          "the sample has "
              + first.dimension()
              + " columns, but the mixture has "
              + mixture.dimension);
    }
    return this;
  }

  List<Sample> samples() {
    return second == null ? List.of(first) : List.of(first, second);
  }

  int rows() {
    return first.size() + (second == null ? 0 : second.size());
  }

  /** Returns the fields of a result. {@code gradient} is filled if it is given. */
  double[] measure(Settings settings, SmoothOptions options, @Nullable DoubleBuffer gradient) {
    double[] result = new double[CpuNative.kSmoothFields];
    long address = gradient == null ? 0 : NativeMemory.addressOf(gradient);
    settings.call(
        first.dimension() == 1 ? 1e3 * rows() : Double.POSITIVE_INFINITY,
        gradient == null ? this : List.of(this, gradient),
        (cpu, control) ->
            Statuses.check(
                message ->
                    CpuNative.measureSmooth(
                        cpu,
                        control,
                        describe(options, 0),
                        sampleFields(),
                        mixtureFields(),
                        address,
                        result,
                        message)));
    return result;
  }

  /** Each replicate has a weight for each row, and then one for the mixture. */
  double[] norms(
      Settings settings, SmoothOptions options, int nodes, DoubleBuffer weights, int count) {
    double[] norms = new double[count];
    settings.call(
        first.dimension() == 1 ? count * (1e5 + 20.0 * rows()) : Double.POSITIVE_INFINITY,
        List.of(this, weights),
        (cpu, control) ->
            Statuses.check(
                message ->
                    CpuNative.measureSmoothReplicates(
                        cpu,
                        control,
                        describe(options, nodes),
                        sampleFields(),
                        mixtureFields(),
                        count,
                        NativeMemory.addressOf(weights),
                        norms,
                        message)));
    return norms;
  }

  /** Each measure has a weight for each row of the second sample. Also fills {@code nodes}. */
  double[] spread(
      Settings settings, SmoothOptions options, double[] nodes, DoubleBuffer weights, int count) {
    int nodeCount = nodes.length / first.dimension();
    double[] onNodes = new double[count * nodeCount];
    settings.call(
        (double) nodeCount * rows() * (first.dimension() + count),
        List.of(this, weights),
        (cpu, control) ->
            Statuses.check(
                message ->
                    CpuNative.spreadOnNodes(
                        cpu,
                        control,
                        describe(options, nodeCount),
                        sampleFields(),
                        count,
                        NativeMemory.addressOf(weights),
                        nodes,
                        onNodes,
                        message)));
    return onNodes;
  }

  private double[] describe(SmoothOptions options, int nodes) {
    double[] fields = new double[CpuNative.kSmoothOptions];
    fields[CpuNative.kSmoothSigma] = options.sigma();
    fields[CpuNative.kSmoothTolerance] = options.tolerance();
    fields[CpuNative.kSmoothSeed] = Seeds.random(options.seed(), 0).nextInt();
    fields[CpuNative.kSmoothComponents] = mixture == null ? 0 : mixture.components;
    fields[CpuNative.kSmoothNodes] = nodes;
    return fields;
  }

  private long[] sampleFields() {
    long[] fields = new long[2 * CpuNative.kSampleFields];
    first.describe(fields, 0);
    if (second != null) {
      second.describe(fields, 1);
    }
    return fields;
  }

  private double[] mixtureFields() {
    return mixture == null ? new double[1] : mixture.fields;
  }
}
