package dev.barrow;

import java.util.List;

/**
 * A distance with a fixed reference, from {@link Distance#prepare}. It compares many samples with
 * the reference, which is always the first sample. Any number of threads may share it.
 *
 * @param <R> the type of the method's result
 */
public final class Prepared<R extends Score> {
  private final Distance<R> distance;
  private final Sample reference;

  /**
   * Pairs a distance with its reference, without preparing either. This is for implementations of
   * {@link Distance#prepare}, which first fix the defaults that are chosen from the data.
   */
  public Prepared(Distance<R> distance, Sample reference) {
    this.distance = distance;
    this.reference = reference;
  }

  /** {@return the reference} */
  public Sample reference() {
    return new Sample(reference.rows().unprepared());
  }

  /**
   * {@return the distance from the reference to a sample} It throws what {@link Distance#solve}
   * does.
   */
  public R solve(Sample sample) {
    return distance.solve(reference, sample);
  }

  /**
   * Compares many samples with the reference in parallel. One that fails does not affect the
   * others.
   *
   * @return an outcome for each sample, in the same order
   */
  public List<Outcome<R>> solveAll(List<Sample> samples) {
    return distance.solveAll(
        samples.stream().map(sample -> new SamplePair(reference, sample)).toList());
  }

  /** Returns the reference with what was prepared for it, for the same distance alone. */
  Sample held() {
    return reference;
  }
}
