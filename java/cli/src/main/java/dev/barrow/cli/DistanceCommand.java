package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.Plan;
import dev.barrow.RowScore;
import dev.barrow.Score;
import dev.barrow.Transport;
import dev.barrow.cli.report.OutputFiles;
import dev.barrow.cli.report.Report;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "distance", description = "Measures how far apart two files of rows are.")
final class DistanceCommand extends PairCommand {

  @Mixin private MethodOptions method;

  @Option(names = "--plan", paramLabel = "FILE", description = "Write the plan there, as CSV.")
  private @Nullable Path planFile;

  @Option(
      names = "--trimmed",
      paramLabel = "FILE",
      description = "List the trimmed rows there, as CSV.")
  private @Nullable Path trimmedFile;

  @Override
  Report report(Inputs inputs) {
    Distance<?> distance =
        method.distance(inputs.seed()).on(inputs.device()).withProgress(inputs.progress());
    method.requireMethod(planFile != null, "--plan", "exact");
    method.requireMethod(trimmedFile != null, "--trimmed", "exact", "sinkhorn");
    try (OutputFiles outputs = new OutputFiles(firstFile, secondFile)) {
      OutputFiles.Draft plan = planFile == null ? null : outputs.claim(planFile);
      OutputFiles.Draft trimmed = trimmedFile == null ? null : outputs.claim(trimmedFile);
      Score score = distance.solve(inputs.first(), inputs.second());
      if (plan != null && score instanceof Transport transport) {
        plan.write(out -> writePlan(out, transport.plan(), inputs));
      }
      if (trimmed != null && score instanceof RowScore transport) {
        trimmed.write(
            out -> {
              out.write("file,row,mass,share\n");
              writeTrimmed(out, 0, inputs, transport.trimmedFromFirst());
              writeTrimmed(out, 1, inputs, transport.trimmedFromSecond());
            });
      }
      outputs.commit();
      return new Report().addScore(score, inputs.columns());
    }
  }

  private static void writePlan(Writer out, Plan plan, Inputs inputs) throws IOException {
    out.write("x_row,y_row,mass\n");
    for (int move = 0; move < plan.size(); move++) {
      out.write(
          inputs.rowNumber(0, plan.firstRow(move))
              + ","
              + inputs.rowNumber(1, plan.secondRow(move))
              + ","
              + plan.mass(move)
              + "\n");
    }
  }

  private static void writeTrimmed(Writer out, int side, Inputs inputs, double[] trimmed)
      throws IOException {
    for (int row = 0; row < trimmed.length; row++) {
      if (trimmed[row] > 0) {
        String share = Report.rounded(trimmed[row] / inputs.sample(side).mass(row), 10);
        out.write(
            (side == 0 ? "x," : "y,")
                + inputs.rowNumber(side, row)
                + ","
                + trimmed[row]
                + ","
                + share
                + "\n");
      }
    }
  }
}
