package dev.barrow.cli;

import dev.barrow.Curve;
import dev.barrow.TrimmingCurve;
import dev.barrow.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "curve",
    description =
        "Shows how the cost falls as more is trimmed, and estimates the share of outliers.")
final class CurveCommand extends PairCommand {
  @Option(names = "--p", paramLabel = "P", description = "The order, 1 or more (default: 1).")
  private double order = 1;

  @Option(
      names = "--up-to",
      paramLabel = "SHARE",
      description = "The most to trim (default: 0.35).")
  private double mostEps = 0.35;

  @Override
  Report report(Inputs inputs) {
    Curve curve =
        TrimmingCurve.ofOrder(order)
            .upTo(mostEps)
            .withSeed(inputs.seed())
            .on(inputs.device())
            .withProgress(inputs.progress())
            .trace(inputs.first(), inputs.second());
    return new Report()
        .addTable("eps", curve.eps(), "cost", curve.cost())
        .add("elbow", curve.elbow().eps())
        .add("shareX", curve.elbow().firstShare())
        .add("shareY", curve.elbow().secondShare());
  }
}
