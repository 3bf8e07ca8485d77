package dev.barrow.cli;

import dev.barrow.ConfidenceInterval;
import dev.barrow.SmoothEstimate;
import dev.barrow.SmoothWasserstein;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "smooth",
    description = "Measures the distance after Gaussian smoothing, with bounds.")
final class SmoothCommand extends PairCommand {
  @Mixin private SigmaOption sigma;

  @Option(
      names = "--tolerance",
      paramLabel = "SHARE",
      description = "The relative error to aim for (default: 0.001 in the plane, else 0.01).")
  private @Nullable Double tolerance;

  @Option(
      names = "--bootstrap",
      paramLabel = "B",
      description = "Add a confidence interval from B replicates.")
  private @Nullable Integer replicates;

  @Option(names = "--level", paramLabel = "SHARE", description = "Its confidence (default: 0.95).")
  private @Nullable Double level;

  @Override
  Report compare(Inputs inputs) {
    if (level != null && replicates == null) {
      throw new IllegalArgumentException("--level needs --bootstrap");
    }
    SmoothWasserstein smooth = sigma.distance(inputs);
    if (tolerance != null) {
      smooth = smooth.withTolerance(tolerance);
    }
    if (replicates == null) {
      return reportOf(smooth.estimate(inputs.first(), inputs.second()));
    }
    ConfidenceInterval interval =
        smooth
            .inference(replicates)
            .interval(inputs.first(), inputs.second(), level == null ? 0.95 : level);
    return reportOf(interval.estimate())
        .add("interval", List.of(interval.lower(), interval.upper()));
  }

  private static Report reportOf(SmoothEstimate estimate) {
    return new Report()
        .add("distance", estimate.distance())
        .add("lower", estimate.lower())
        .add("upper", estimate.upper())
        .add("sigma", estimate.sigma())
        .add("method", estimate.method().name().toLowerCase(Locale.ROOT));
  }
}
