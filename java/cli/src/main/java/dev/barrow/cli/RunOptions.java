package dev.barrow.cli;

import dev.barrow.Device;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command has. */
final class RunOptions {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed for permutations, projections and other random choices (default: 0).")
  long seed;

  @Option(names = "--threads", paramLabel = "N", description = "Use at most N threads.")
  private @Nullable Integer threads;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Where to compute: cpu (the default), or for Sinkhorn cuda or cuda:N.")
  private String device = "cpu";

  Device openDevice() {
    return threads != null && device.equalsIgnoreCase("cpu")
        ? Device.openCpu(threads)
        : Device.open(device);
  }
}
