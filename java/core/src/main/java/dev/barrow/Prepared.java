package dev.barrow;

import java.util.List;

/**
 * A reference that is ready to be compared with many samples, from any number of threads. It is the
 * first sample of each comparison.
 *
 * @param <R> the method's result
 */
public final class Prepared<R extends Score> {
  private final Distance<R> distance;
  private final Sample reference;

  /**
   * Pairs a distance whose defaults are settled with its reference. See {@link Distance#prepare}.
   */
  public Prepared(Distance<R> distance, Sample reference) {
    this.distance = distance;
    this.reference = reference;
  }

  /** Returns the reference. */
  public Sample reference() {
    return new Sample(reference.rows().unprepared());
  }

  /** Compares one sample with the reference, and throws if that fails. */
  public R solve(Sample sample) {
    return distance.solve(reference, sample);
  }

  /** Compares many samples with the reference. One that fails does not affect the others. */
  public List<Outcome<R>> solveAll(List<Sample> samples) {
    return distance.solveAll(
        samples.stream().map(sample -> new SamplePair(reference, sample)).toList());
  }
}
