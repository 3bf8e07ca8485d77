package dev.barrow.cli;

import dev.barrow.Curve;
import dev.barrow.Device;
import dev.barrow.Elbow;
import dev.barrow.TrimmingCurve;
import dev.barrow.cli.input.Table;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "curve",
    description =
        "Shows how the cost falls as more is trimmed, and estimates the share of outliers.")
final class CurveCommand implements Runnable {
  @Mixin private TwoFiles files;

  @Option(names = "--p", paramLabel = "P", description = "The order, 1 or more (default: 1).")
  private double order = 1;

  @Option(
      names = "--up-to",
      paramLabel = "SHARE",
      description = "The most to trim (default: 0.35).")
  private double mostEps = 0.35;

  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    TrimmingCurve method = TrimmingCurve.ofOrder(order).upTo(mostEps).withSeed(run.seed);
    Curve curve;
    Elbow elbow;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      List<Table> tables = input.readBoth(files.first, files.second, err);
      Table reference = tables.get(0);
      curve =
          method
              .on(device)
              .withProgress(progress)
              .trace(reference.sampleLike(reference), tables.get(1).sampleLike(reference));
      elbow = curve.elbow();
    }
    PrintWriter out = spec.commandLine().getOut();
    Report report = new Report();
    if (run.json) {
      report.add("eps", Report.listOf(curve.eps())).add("cost", Report.listOf(curve.cost()));
    } else {
      printTable(out, curve.eps(), curve.cost());
    }
    report
        .add("elbow", elbow.eps())
        .add("shareX", elbow.firstShare())
        .add("shareY", elbow.secondShare())
        .print(out, run.json);
  }

  private static void printTable(PrintWriter out, double[] eps, double[] cost) {
    out.printf("%-20s %s%n", "eps", "cost");
    for (int i = 0; i < eps.length; i++) {
      out.printf("%-20s %s%n", Report.rounded(eps[i], 6), Report.rounded(cost[i], 6));
    }
    out.println();
  }
}
