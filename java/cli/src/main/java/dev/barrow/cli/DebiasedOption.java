package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.Sinkhorn;
import picocli.CommandLine.Option;

/** The option that turns Sinkhorn's distance into its divergence. A fit cannot take it. */
final class DebiasedOption {
  @Option(
      names = "--debiased",
      description = "Use Sinkhorn's debiased divergence, which is 0 for equal files.")
  private boolean isGiven;

  boolean isGiven() {
    return isGiven;
  }

  Distance<?> applyTo(Distance<?> distance, MethodOptions method) {
    method.requireMethod(isGiven, "--debiased", "sinkhorn");
    return isGiven && distance instanceof Sinkhorn sinkhorn ? sinkhorn.debiased() : distance;
  }
}
