package dev.barrow;

import dev.barrow.internal.Flat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A computation in parts that can run in any order and in any JVM. However the parts are grouped,
 * the result is that of the undivided call.
 *
 * @param <R> the result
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

  /** Returns the number of parts. */
  public int parts() {
    return count;
  }

  /** Computes the parts from {@code from} to before {@code to}. */
  public double[] compute(int from, int to) {
    Objects.checkFromToIndex(from, to, count);
    return from == to ? new double[0] : parts.compute(from, to);
  }

  /** Makes the result from what {@link #compute} gave for ranges that cover the parts, in order. */
  public R combine(List<double[]> computed) {
    return combiner.apply(Flat.join(computed));
  }

  R run() {
    return combine(List.of(compute(0, count)));
  }
}
