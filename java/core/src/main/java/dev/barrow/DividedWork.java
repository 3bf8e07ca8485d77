package dev.barrow;

import dev.barrow.internal.Flat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A computation that is split into parts, so that it can be distributed. The parts can run in any
 * order, and in any JVM that divides the same problem. However they are grouped, the result equals
 * that of the undivided call.
 *
 * @param <R> the type of the result
 */
public final class DividedWork<R> {
  interface Parts {
    double[] compute(int from, int to);
  }

  private final int count;
  private final Parts parts;
  private final Function<double[], R> combiner;

  DividedWork(int count, Parts parts, Function<double[], R> combiner) {
    this.count = count;
    this.parts = parts;
    this.combiner = combiner;
  }

  /** {@return the number of parts} */
  public int parts() {
    return count;
  }

  /**
   * Computes the parts from {@code from}, inclusive, to {@code to}, exclusive.
   *
   * @return a partial result for {@link #combine}
   * @throws IndexOutOfBoundsException unless 0 ≤ from ≤ to ≤ {@link #parts()}
   */
  public double[] compute(int from, int to) {
    Objects.checkFromToIndex(from, to, count);
    return from == to ? new double[0] : parts.compute(from, to);
  }

  /**
   * {@return the result of the whole computation}
   *
   * @param computed the results of {@link #compute} for consecutive ranges that cover all parts, in
   *     order
   */
  public R combine(List<double[]> computed) {
    return combiner.apply(Flat.join(computed));
  }

  R run() {
    return combine(List.of(compute(0, count)));
  }
}
