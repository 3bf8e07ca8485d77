package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.Metric;
import dev.barrow.RobustWasserstein;
import dev.barrow.Trimming;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a distance. */
final class MethodOptions {
  @Option(names = "--p", paramLabel = "P", description = "The order, 1 or more (default: 1).")
  private double order = 1;

  @Option(
      names = "--eps",
      paramLabel = "SHARE",
      description = "Leave out this share of both files (default: 0).")
  private @Nullable Double eps;

  @Option(names = "--eps-x", paramLabel = "SHARE", description = "Leave out this share of X.")
  private @Nullable Double epsX;

  @Option(names = "--eps-y", paramLabel = "SHARE", description = "Leave out this share of Y.")
  private @Nullable Double epsY;

  @Option(names = "--method", paramLabel = "NAME", description = "exact (the default).")
  private String method = "exact";

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "euclidean (the default), manhattan, chebyshev or cosine.")
  private Metric metric = Metric.EUCLIDEAN;

  Trimming trimming() {
    if (epsX == null && epsY == null) {
      return Trimming.symmetric(eps == null ? 0 : eps);
    }
    if (eps != null) {
      throw new IllegalArgumentException("give either --eps, or --eps-x and --eps-y");
    }
    return Trimming.asymmetric(epsX == null ? 0 : epsX, epsY == null ? 0 : epsY);
  }

  Distance<?> distance() {
    if (!method.equals("exact")) {
      throw new IllegalArgumentException("there is no method '" + method + "'");
    }
    return RobustWasserstein.ofOrder(order).withMetric(metric).trimming(trimming());
  }
}
