package dev.barrow;

import dev.barrow.internal.bridge.Batch;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.internal.bridge.Pairs;
import dev.barrow.internal.bridge.Settings;
import dev.barrow.internal.bridge.Statuses;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;

/** One native call that solves entropic problems whose pairs have been checked. */
final class SinkhornCall {
  private static final int USUAL_ITERATIONS = 50;

  private final Settings settings;
  private final List<SamplePair> pairs;
  private final List<Entropy> options;
  private final long[] gradientAddresses;
  private final List<Object> gradientOwners = new ArrayList<>();

  /** Each pair has its own options. */
  SinkhornCall(Settings settings, List<SamplePair> pairs, List<Entropy> options) {
    this.settings = settings;
    this.pairs = pairs;
    this.options = options;
    this.gradientAddresses = new long[2 * pairs.size()];
  }

  /** Has the first problem's gradient written on the GPU. */
  SinkhornCall writingGradientsTo(DeviceArray first, DeviceArray second) {
    gradientAddresses[0] = Inside.of(first).address();
    gradientAddresses[1] = Inside.of(second).address();
    gradientOwners.addAll(List.of(first, second));
    return this;
  }

  List<Outcome<EntropicTransport>> run() {
    double[] fields = new double[CpuNative.kEntropyFields * pairs.size()];
    DoubleBuffer[] gradients = new DoubleBuffer[pairs.size()];
    for (int i = 0; i < pairs.size(); i++) {
      options.get(i).describe(pairs.get(i), fields, i);
      if (options.get(i).withGradient()) {
        gradients[i] = Pairs.zeroGradient(pairs.get(i));
        Pairs.describeGradient(pairs.get(i), gradients[i], gradientAddresses, 2 * i);
      }
    }
    double[] values =
        Batch.results(
            () -> new double[CpuNative.kSinkhornFields * pairs.size() + 2 * Batch.rowsOf(pairs)]);
    Statuses statuses = new Statuses(pairs.size());
    Entropy usual = options.get(0);
    settings.call(
        Batch.workOf(pairs) * (usual.isFixed() ? 1 + usual.iterations() / 20.0 : USUAL_ITERATIONS),
        List.of(pairs, gradients, gradientOwners),
        (device, control) ->
            settings
                .backend()
                .solveSinkhorn(
                    device,
                    control,
                    settings.measure(),
                    fields,
                    pairs.size(),
                    Pairs.fieldsOf(pairs),
                    gradientAddresses,
                    values,
                    statuses.codes(),
                    statuses.messages()));

    List<Outcome<EntropicTransport>> outcomes = new ArrayList<>(pairs.size());
    int at = 0;
    for (int i = 0; i < pairs.size(); i++) {
      outcomes.add(
          statuses.succeeded(i)
              ? Outcome.of(
                  new EntropicTransport(
                      settings, options.get(i), pairs.get(i), values, at, gradients[i]))
              : Outcome.failed(
                  statuses.failure(
                      i,
                      values[at + CpuNative.kSinkhornLower],
                      values[at + CpuNative.kSinkhornUpper])));
      at += CpuNative.kSinkhornFields + 2 * Pairs.rows(pairs.get(i));
    }
    return outcomes;
  }
}
