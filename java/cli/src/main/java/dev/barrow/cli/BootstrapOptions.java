package dev.barrow.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that ask for confidence intervals. */
final class BootstrapOptions {
  @Option(
      names = "--bootstrap",
      paramLabel = "B",
      description = "Add confidence intervals from B bootstrap replicates.")
  private @Nullable Integer replicates;

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      description = "The confidence level of the intervals (default: 0.95).")
  private @Nullable Double level;

  boolean isAsked() {
    if (level != null && replicates == null) {
      throw new IllegalArgumentException("--level needs --bootstrap");
    }
    return replicates != null;
  }

  int replicates() {
    return Objects.requireNonNull(replicates);
  }

  double level() {
    return level == null ? 0.95 : level;
  }
}
