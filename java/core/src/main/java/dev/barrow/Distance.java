package dev.barrow;

import java.util.List;

/**
 * A method that measures how far apart the distributions of two samples are. Implementations are
 * immutable and safe to share between threads, so each method that sets an option returns a copy.
 *
 * <p>If the calling thread is interrupted, a call throws {@link
 * java.util.concurrent.CancellationException} and leaves the thread's interrupt status set.
 *
 * @param <R> the type of the method's result
 */
public interface Distance<R extends Score> {
  /**
   * {@return the distance between two samples, with the method's other results}
   *
   * @throws IllegalArgumentException if the samples differ in their number of columns, or are not
   *     valid input for the method or its device
   * @throws BarrowException if the problem needs too much memory, the solver does not converge, or
   *     the device fails
   */
  default R solve(Sample first, Sample second) {
    return solveAll(List.of(new SamplePair(first, second))).get(0).get();
  }

  /**
   * Compares many pairs of samples in parallel. A pair that fails does not affect the others.
   *
   * @return an outcome for each pair, in the same order
   */
  List<Outcome<R>> solveAll(List<SamplePair> pairs);

  /**
   * Prepares a reference for comparison with many samples. This does the work that depends on the
   * reference alone. It also fixes any default that is chosen from the data, so that the distances
   * can be compared with each other.
   *
   * @return this distance with the reference as its first sample
   * @throws IllegalArgumentException if the reference is not valid input for the method or its
   *     device
   */
  Prepared<R> prepare(Sample reference);

  /**
   * {@return a copy that runs on a device} The default is {@link Device#cpu()}.
   *
   * @throws IllegalArgumentException if the device is a GPU and the method runs only on the CPU
   */
  Distance<R> on(Device device);

  /** {@return a copy that reports the progress of each call to a listener} */
  Distance<R> withProgress(ProgressListener listener);
}
