package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.Metric;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import dev.barrow.TrimmedDistance;
import dev.barrow.Trimming;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a distance. */
final class MethodOptions {
  @Option(
      names = "--p",
      paramLabel = "P",
      description = "The order of the Wasserstein distance, 1 or more (default: 1).")
  private double order = 1;

  @Option(
      names = "--eps",
      paramLabel = "SHARE",
      description = "Trim this share of each sample, from 0 to 1 (default: 0).")
  private @Nullable Double eps;

  @Option(names = "--eps-x", paramLabel = "SHARE", description = "Trim this share of X.")
  private @Nullable Double epsX;

  @Option(names = "--eps-y", paramLabel = "SHARE", description = "Trim this share of Y.")
  private @Nullable Double epsY;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "exact (the default), sinkhorn, sliced or max-sliced.")
  private String method = "exact";

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "euclidean (the default), manhattan, chebyshev or cosine.")
  private Metric metric = Metric.EUCLIDEAN;

  @Option(
      names = "--reg",
      paramLabel = "LAMBDA",
      description =
          "Sinkhorn's regularisation, in units of cost. The default is chosen from the rows.")
  private @Nullable Double regularisation;

  @Option(
      names = "--projections",
      paramLabel = "N",
      description =
          "The number of slices (default: 256), or of starts for max-sliced (default: 16).")
  private @Nullable Integer projections;

  @Option(
      names = "--relative-error",
      paramLabel = "SHARE",
      description = "Add slices until the standard error is this share of the distance.")
  private @Nullable Double relativeError;

  @Option(names = "--k", paramLabel = "K", description = "The dimension of a slice (default: 1).")
  private @Nullable Integer width;

  private Trimming trimming() {
    if (epsX == null && epsY == null) {
      return Trimming.symmetric(eps == null ? 0 : eps);
    }
    if (eps != null) {
      throw new IllegalArgumentException("give either --eps, or --eps-x and --eps-y");
    }
    return Trimming.asymmetric(epsX == null ? 0 : epsX, epsY == null ? 0 : epsY);
  }

  /** A model has no junk, so --eps trims the file alone. */
  TrimmedDistance<?, ?> distanceToModel(long seed) {
    if (epsY != null && epsY != 0) {
      throw new IllegalArgumentException("a fit has no Y for --eps-y to trim; give --eps");
    }
    return distance(seed).trimming(Trimming.oneSided(trimming().first()));
  }

  /** Returns a sentence for a solve that is going to be long. */
  String fasterWay() {
    return method.equals("sliced")
        ? "Fewer --projections are faster."
        : "With --method sliced, the time grows only as fast as the rows, but the distance is"
            + " another one.";
  }

  boolean isPlain() {
    return method.equals("exact") && metric == Metric.EUCLIDEAN;
  }

  TrimmedDistance<?, ?> distance(long seed) {
    TrimmedDistance<?, ?> distance =
        switch (method) {
          case "exact" -> RobustWasserstein.ofOrder(order).withMetric(metric);
          case "sinkhorn" -> sinkhorn();
          case "sliced" -> sliced().withDimension(width == null ? 1 : width).withSeed(seed);
          case "max-sliced" -> maxSliced().withDimension(width == null ? 1 : width).withSeed(seed);
          default ->
              throw new IllegalArgumentException(
                  "there is no --method '" + method + "'; --help lists them");
        };
    requireOwnOptions();
    return distance.trimming(trimming());
  }

  /** For the commands that take the smooth distance as one more method. */
  Distance<?> distanceOrSmooth(SigmaOption sigma, long seed) {
    requireMethod(sigma.isGiven(), "--sigma", "smooth");
    if (!method.equals("smooth")) {
      return distance(seed);
    }
    requireOwnOptions();
    if (order != 1 || trimming().movedMass() < 1) {
      throw new IllegalArgumentException("the smooth distance has --p 1, and takes no --eps");
    }
    return sigma.distance(seed);
  }

  private void requireOwnOptions() {
    requireMethod(metric != Metric.EUCLIDEAN, "--metric", "exact");
    requireMethod(regularisation != null, "--reg", "sinkhorn");
    requireMethod(projections != null, "--projections", "sliced", "max-sliced");
    requireMethod(width != null, "--k", "sliced", "max-sliced");
    requireMethod(relativeError != null, "--relative-error", "sliced");
  }

  private SlicedWasserstein sliced() {
    SlicedWasserstein sliced = SlicedWasserstein.ofOrder(order);
    if (relativeError == null) {
      return projections == null ? sliced : sliced.withProjections(projections);
    }
    if (projections != null) {
      throw new IllegalArgumentException("give either --projections or --relative-error");
    }
    return sliced.withRelativeError(relativeError);
  }

  private MaxSlicedWasserstein maxSliced() {
    MaxSlicedWasserstein maxSliced = MaxSlicedWasserstein.ofOrder(order);
    return projections == null ? maxSliced : maxSliced.withRestarts(projections);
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
