package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.Plan;
import dev.barrow.RowScore;
import dev.barrow.Sample;
import dev.barrow.Score;
import dev.barrow.Transport;
import dev.barrow.cli.input.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "distance", description = "Measures how far apart two files of rows are.")
final class DistanceCommand implements Runnable {
  @Mixin private TwoFiles files;

  @Mixin private MethodOptions method;

  @Option(names = "--plan", paramLabel = "FILE", description = "Write the plan there, as CSV.")
  private @Nullable Path planFile;

  @Option(
      names = "--trimmed",
      paramLabel = "FILE",
      description = "List the trimmed rows there, as CSV.")
  private @Nullable Path trimmedFile;

  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    Distance<?> distance = method.distance(run.seed);
    method.requireMethod(planFile != null, "--plan", "exact");
    method.requireMethod(trimmedFile != null, "--trimmed", "exact", "sinkhorn");
    Report report = new Report();
    try (OutputFiles outputs = new OutputFiles(files.first, files.second);
        Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      OutputFiles.Draft plan = planFile == null ? null : outputs.claim(planFile);
      OutputFiles.Draft trimmed = trimmedFile == null ? null : outputs.claim(trimmedFile);
      List<Table> tables = input.readBoth(files.first, files.second, err);
      Sample first = tables.get(0).sampleLike(tables.get(0));
      Sample second = tables.get(1).sampleLike(tables.get(0));
      Score score = distance.on(device).withProgress(progress).solve(first, second);
      if (plan != null && score instanceof Transport transport) {
        plan.write(out -> writePlan(out, transport.plan()));
      }
      if (trimmed != null && score instanceof RowScore transport) {
        trimmed.write(
            out -> {
              out.write("file,row,mass,share\n");
              writeTrimmed(out, "x", first, transport.trimmedFromFirst());
              writeTrimmed(out, "y", second, transport.trimmedFromSecond());
            });
      }
      outputs.commit();
      report.addScore(score, tables.get(0).names());
    }
    report.print(spec.commandLine().getOut(), run.json);
  }

  private static void writePlan(Writer out, Plan plan) throws IOException {
    out.write("x_row,y_row,mass\n");
    for (int move = 0; move < plan.size(); move++) {
      out.write(
          (plan.firstRow(move) + 1)
              + ","
              + (plan.secondRow(move) + 1)
              + ","
              + plan.mass(move)
              + "\n");
    }
  }

  private static void writeTrimmed(Writer out, String file, Sample sample, double[] trimmed)
      throws IOException {
    for (int row = 0; row < trimmed.length; row++) {
      if (trimmed[row] > 0) {
        String share = Report.rounded(trimmed[row] / sample.mass(row), 10);
        out.write(file + "," + (row + 1) + "," + trimmed[row] + "," + share + "\n");
      }
    }
  }
}
