package dev.barrow;

import java.util.Objects;

/** One problem of a batch. */
public record SamplePair(Sample first, Sample second) {
  /** Pairs two samples. A solver reports it if their dimensions differ. */
  public SamplePair {
    Objects.requireNonNull(first, "first");
    Objects.requireNonNull(second, "second");
  }
}
