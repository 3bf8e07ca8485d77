package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import dev.barrow.spi.CriticKernel;

/**
 * The arrays of one native reduction of a critic's scores. Each has a row for each batch, and all
 * are on the host or all on a GPU.
 */
public record CriticCall(
    Points real, Points fake, Points realGradients, Points fakeGradients, Points results) {
  /** The doubles in one batch's results. */
  public static final int RESULT_COLUMNS = CpuNative.kCriticFields;

  /** The trimmed objective leaves out the extreme scores, and the other penalises them. */
  public void run(Caller caller, Measure measure, boolean isTrimmed) {
    CriticKernel kernel = caller.device().backend().critic();
    int objective = isTrimmed ? CpuNative.kTrimmedObjective : CpuNative.kDualObjective;
    // On a GPU's own arrays the call only queues the work.
    double work =
        real instanceof DevicePoints ? 0 : (double) real.rows() * (real.columns() + fake.columns());
    NativeCall.run(
        caller,
        work,
        (device, control, scratch, message) -> {
          long[] scores = new long[2 * CpuNative.kSampleFields];
          real.describe(scores, 0, scratch);
          fake.describe(scores, 1, scratch);
          long[] outputs = {
            realGradients.outputAddress(scratch),
            fakeGradients.outputAddress(scratch),
            results.outputAddress(scratch)
          };
          return kernel.reduce(
              device, control, measure.fields(), objective, scores, outputs, message);
        });
  }

  public double value(int batch) {
    return results.get(batch, CpuNative.kCriticValue);
  }

  /** Returns −1, or the place of a score that is not finite, counting the real ones first. */
  public int fault(int batch) {
    return (int) results.get(batch, CpuNative.kCriticFault);
  }
}
