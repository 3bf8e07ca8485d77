package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import dev.barrow.spi.SinkhornKernel;
import java.util.ArrayList;
import java.util.List;

/**
 * One native call that solves entropic problems whose pairs have been checked.
 *
 * @param options each pair's own
 * @param gradientsOnGpu none, or the two arrays that take the first problem's gradient
 */
public record SinkhornCall(
    List<RowPair> pairs, List<Entropy> options, List<DevicePoints> gradientsOnGpu) {
  private static final int USUAL_ITERATIONS = 50;

  /** Returns the default λ for a first sample, or 0 if it is on a GPU or is one repeated point. */
  public static double suggestRegularisation(Measure measure, HeldRows rows) {
    double[] lambda = new double[1];
    if (!rows.isOnDevice()) {
      NativeCall.runHere((scratch, message) ->
          CpuNative.suggestRegularisation(measure.fields(), rows.fields(scratch), lambda, message));
    }
    return lambda[0];
  }

  public BatchResults<EntropicSolution> run(Caller caller, Measure measure) {
    double[] fields = new double[CpuNative.kEntropyFields * pairs.size()];
    PointGradient[] gradients = new PointGradient[pairs.size()];
    for (int i = 0; i < pairs.size(); i++) {
      options.get(i).describe(pairs.get(i), fields, i);
      if (options.get(i).withGradient()) {
        gradients[i] = pairs.get(i).zeroGradient();
      }
    }
    double[] values =
        Heap.allocate(
            () -> new double[CpuNative.kSinkhornFields * pairs.size() + 2 * RowPair.rowsOf(pairs)]);
    Statuses statuses = new Statuses(pairs.size());
    Entropy usual = options.get(0);
    SinkhornKernel kernel = caller.device().backend().sinkhorn();
    NativeCall.runBatch(
        caller,
        RowPair.workOf(pairs)
            * (usual.isFixed() ? 1 + usual.iterations() / 20.0 : USUAL_ITERATIONS),
        (device, control, scratch) ->
            kernel.solve(
                device,
                control,
                measure.fields(),
                fields,
                pairs.size(),
                RowPair.fieldsOf(pairs, scratch),
                addressesOf(gradients, scratch),
                values,
                statuses.codes(),
                statuses.messages()));

    List<EntropicSolution> solutions = new ArrayList<>(pairs.size());
    int at = 0;
    for (int i = 0; i < pairs.size(); i++) {
      solutions.add(
          EntropicSolution.read(values, at, pairs.get(i).marginals(), measure, gradients[i]));
      at += CpuNative.kSinkhornFields + 2 * pairs.get(i).rows();
    }
    return new BatchResults<>(
        solutions,
        i -> statuses.failure(i, solutions.get(i).lowerBound(), solutions.get(i).upperBound()));
  }

  private long[] addressesOf(PointGradient[] gradients, Scratch scratch) {
    long[] addresses = new long[2 * gradients.length];
    for (int i = 0; i < gradients.length; i++) {
      if (gradients[i] != null) {
        gradients[i].describe(addresses, 2 * i, scratch);
      }
    }
    for (int side = 0; side < gradientsOnGpu.size(); side++) {
      addresses[side] = gradientsOnGpu.get(side).outputAddress(scratch);
    }
    return addresses;
  }
}
