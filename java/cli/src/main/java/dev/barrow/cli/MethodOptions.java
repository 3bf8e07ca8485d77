package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.Metric;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sinkhorn;
import dev.barrow.TrimmedDistance;
import dev.barrow.Trimming;
import java.util.List;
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

  @Option(names = "--method", paramLabel = "NAME", description = "exact (the default) or sinkhorn.")
  private String method = "exact";

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "euclidean (the default), manhattan, chebyshev or cosine.")
  private Metric metric = Metric.EUCLIDEAN;

  @Option(
      names = "--reg",
      paramLabel = "LAMBDA",
      description = "Sinkhorn's regularisation, in units of cost. By default it follows X.")
  private @Nullable Double regularisation;

  private Trimming trimming() {
    if (epsX == null && epsY == null) {
      return Trimming.symmetric(eps == null ? 0 : eps);
    }
    if (eps != null) {
      throw new IllegalArgumentException("give either --eps, or --eps-x and --eps-y");
    }
    return Trimming.asymmetric(epsX == null ? 0 : epsX, epsY == null ? 0 : epsY);
  }

  Distance<?> distance() {
    TrimmedDistance<?, ?> distance =
        switch (method) {
          case "exact" -> RobustWasserstein.ofOrder(order).withMetric(metric);
          case "sinkhorn" -> sinkhorn();
          default -> throw new IllegalArgumentException("there is no method '" + method + "'");
        };
    requireMethod(metric != Metric.EUCLIDEAN, "--metric", "exact");
    requireMethod(regularisation != null, "--reg", "sinkhorn");
    return distance.trimming(trimming());
  }

  private Sinkhorn sinkhorn() {
    Sinkhorn sinkhorn = Sinkhorn.ofOrder(order);
    return regularisation == null ? sinkhorn : sinkhorn.withRegularisation(regularisation);
  }

  /** An option that the method would ignore is an error. */
  void requireMethod(boolean isGiven, String option, String... methods) {
    if (isGiven && !List.of(methods).contains(method)) {
      throw new IllegalArgumentException(
          option + " needs --method " + String.join(" or ", methods));
    }
  }
}
