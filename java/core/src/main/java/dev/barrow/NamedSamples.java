package dev.barrow;

import dev.barrow.internal.Loops;
import dev.barrow.internal.Run;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Samples with the same columns, and the names by which a failure refers to them. */
record NamedSamples(List<Sample> samples, List<String> names) {
  /** Without names, a sample is called by its index. */
  NamedSamples {
    samples = List.copyOf(samples);
    if (samples.isEmpty()) {
      throw new IllegalArgumentException("the list of samples is empty");
    }
    if (!names.isEmpty() && names.size() != samples.size()) {
      throw new IllegalArgumentException(
          "there are " + names.size() + " names for " + samples.size() + " samples");
    }
  }

  int size() {
    return samples.size();
  }

  Sample get(int index) {
    return samples.get(index);
  }

  String label(int index) {
    return names.isEmpty() ? "the sample at index " + index : "'" + names.get(index) + "'";
  }

  /** Throws unless every sample has as many columns as {@code model}. */
  NamedSamples requireColumnsOf(Sample model, String modelLabel) {
    for (int index = 0; index < size(); index++) {
      if (get(index).dimension() != model.dimension()) {
        throw new IllegalArgumentException(
            "%s has %d columns, but %s has %d"
                .formatted(label(index), get(index).dimension(), modelLabel, model.dimension()));
      }
    }
    return this;
  }

  /** Returns the changed samples under the same names. A failure names its sample. */
  NamedSamples map(UnaryOperator<Sample> change) {
    return new NamedSamples(
        IntStream.range(0, size()).mapToObj(index -> changed(index, change)).toList(), names);
  }

  /** Returns the samples with their rows ordered for an exact distance, and for no other. */
  NamedSamples preparedFor(RobustWasserstein exact, ProgressListener progress) {
    RobustWasserstein quiet = exact.withProgress(ProgressListener.NONE);
    Run run = exact.settings.withProgress(progress).run(0);
    return new NamedSamples(
        Loops.map(run, size(), index -> changed(index, sample -> quiet.prepare(sample).held())),
        names);
  }

  private Sample changed(int index, UnaryOperator<Sample> change) {
    try {
      return change.apply(get(index));
    } catch (IllegalArgumentException | BarrowException e) {
      throw about(label(index), e);
    }
  }

  /** Returns a failure of the same type whose message starts with its subject. */
  static RuntimeException about(String subject, RuntimeException failure) {
    String message = subject + ": " + failure.getMessage();
    RuntimeException named =
        switch (failure) {
          case NotConvergedException stopped ->
              new NotConvergedException(message, stopped.lowerBound(), stopped.upperBound());
          case InsufficientMemoryException _ -> new InsufficientMemoryException(message);
          case DeviceException _ -> new DeviceException(message);
          case IllegalArgumentException _ -> new IllegalArgumentException(message);
          default -> new BarrowException(message);
        };
    named.initCause(failure);
    return named;
  }
}
