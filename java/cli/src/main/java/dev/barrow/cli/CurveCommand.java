package dev.barrow.cli;

import dev.barrow.Curve;
import dev.barrow.TrimmingCurve;
import dev.barrow.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "curve",
    description =
        "Shows how the transport cost falls as more mass is trimmed, and estimates each file's"
            + " share of outliers.",
    footer = "%nExample:%n  barrow curve x.csv y.csv")
final class CurveCommand extends PairCommand {
  @Option(
      names = "--p",
      paramLabel = "P",
      description = "The order of the Wasserstein distance, 1 or more (default: 1).")
  private double order = 1;

  @Option(
      names = "--up-to",
      paramLabel = "SHARE",
      description = "The largest share to trim (default: 0.35).")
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
