package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Data and checks that the tests of maps and of barycentres share. */
final class Contaminated {
  private Contaminated() {}

  /** Returns each column times its gain, plus its shift. */
  static double[][] affine(double[][] rows, double[] gains, double... shifts) {
    return Arrays.stream(rows)
        .map(row ->
            IntStream.range(0, row.length)
                .mapToDouble(i -> gains[i] * row[i] + shifts[i])
                .toArray())
        .toArray(double[][]::new);
  }

  static double[][] shifted(double[][] rows, double... shifts) {
    return affine(rows, Arrays.stream(shifts).map(_ -> 1).toArray(), shifts);
  }

  static Sample joined(double[][]... parts) {
    return Sample.of(Stream.of(parts).flatMap(Stream::of).toArray(double[][]::new));
  }

  static int[] range(int begin, int end) {
    return IntStream.range(begin, end).toArray();
  }

  /** The job takes a device and a listener, and must be long enough to report. */
  static void assertWellBehaved(BiFunction<Device, ProgressListener, Sample> job) {
    List<Double> heard = new ArrayList<>();
    Thread caller = Thread.currentThread();
    try (Device one = Device.openCpu(1);
        Device three = Device.openCpu(3)) {
      Sample parallel =
          job.apply(
              three,
              fraction -> {
                assertThat(Thread.currentThread()).isSameAs(caller);
                heard.add(fraction);
              });
      assertThat(parallel.toArray()).isEqualTo(job.apply(one, ProgressListener.NONE).toArray());
      assertThat(heard).isSorted().endsWith(1.0);
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> job.apply(three, ProgressListener.NONE))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
