package dev.barrow.cli;

import dev.barrow.drift.Comparison;
import picocli.CommandLine.Option;

/** The options that say what counts as drift, and whether it fails the command. */
final class GateOptions {
  @Option(
      names = "--fail-on-drift",
      description = "Exit with status 3 if there is drift, or too little data to decide.")
  private boolean failsOnDrift;

  @Option(
      names = "--tolerance",
      paramLabel = "SIZE",
      description =
          "The smallest effect size that counts as drift. For numbers it is in robust standard"
              + " deviations (default: 0.1).")
  private double tolerance = 0.1;

  @Option(
      names = "--max-unmatched",
      paramLabel = "SHARE",
      description =
          "The share of a file that may be junk before it counts as drift (default: 0.01).")
  private double maxUnmatched = 0.01;

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      description =
          "The significance level, which is the accepted rate of false alarms (default: 0.05).")
  private double level = 0.05;

  @Option(
      names = "--replicates",
      paramLabel = "B",
      description = "The number of permutations for testing a column of vectors (default: 999).")
  private int replicates = 999;

  Comparison comparison(long seed) {
    return Comparison.standard()
        .withLevel(level)
        .withTolerance(tolerance)
        .withMaxUnmatched(maxUnmatched)
        .withReplicates(replicates)
        .withSeed(seed);
  }

  boolean failsOnDrift() {
    return failsOnDrift;
  }

  int statusOf(boolean passes) {
    return failsOnDrift && !passes ? Main.DRIFT : 0;
  }
}
