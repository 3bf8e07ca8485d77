package dev.barrow.internal.bridge;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.internal.Run;
import dev.barrow.presets.cpu.CpuNative;
import java.util.Objects;

/** Distances from rows to their neighbours, on a CPU. */
public final class Neighbours {
  private Neighbours() {}

  /** Returns each row's distance from the other sample, for the first's and then the second's. */
  public static double[] nearest(SamplePair pair, Run run) {
    double[] lengths = Batch.results(() -> new double[Pairs.rows(pair)]);
    NativeCall.run(
        run,
        Pairs.work(pair),
        pair,
        (cpu, control, message) ->
            CpuNative.findNearestLengths(cpu, control, Pairs.fieldsOf(pair), lengths, message));
    return lengths;
  }

  /** Returns each row's distance from the anchor that {@code rank} others are nearer than. */
  public static double[] ranked(Sample sample, Sample anchors, int rank, Run run) {
    Objects.checkIndex(rank, anchors.size());
    SamplePair pair = new SamplePair(sample, anchors);
    Pairs.check(pair);
    double[] lengths = Batch.results(() -> new double[sample.size()]);
    NativeCall.run(
        run,
        Pairs.work(pair),
        pair,
        (cpu, control, message) ->
            CpuNative.findRankedLengths(
                cpu, control, Pairs.fieldsOf(pair), rank, lengths, message));
    return lengths;
  }

  /** Returns each row's distance from one point. */
  public static double[] from(double[] point, Sample sample, Run run) {
    return ranked(sample, Sample.of(point, point.length), 0, run);
  }
}
