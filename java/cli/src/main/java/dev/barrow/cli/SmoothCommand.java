package dev.barrow.cli;

import dev.barrow.ConfidenceInterval;
import dev.barrow.SmoothEstimate;
import dev.barrow.SmoothWasserstein;
import dev.barrow.report.Report;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "smooth",
    description =
        "Measures the Wasserstein distance after Gaussian smoothing, and can add a confidence"
            + " interval.",
    footer = "%nExample:%n  barrow smooth x.csv y.csv --bootstrap 199")
final class SmoothCommand extends PairCommand {
  @Mixin private SigmaOption sigma;

  @Option(
      names = "--tolerance",
      paramLabel = "SHARE",
      description =
          "The relative error to aim for (default: 0.001 in two dimensions, and 0.01 in more).")
  private @Nullable Double tolerance;

  @Mixin private BootstrapOptions bootstrap;

  @Override
  Report report(Inputs inputs) {
    SmoothWasserstein smooth = sigma.distance(inputs);
    if (tolerance != null) {
      smooth = smooth.withTolerance(tolerance);
    }
    if (!bootstrap.isAsked()) {
      return reportOf(smooth.estimate(inputs.first(), inputs.second()));
    }
    ConfidenceInterval interval =
        smooth
            .inference(bootstrap.replicates())
            .interval(inputs.first(), inputs.second(), bootstrap.level());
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
