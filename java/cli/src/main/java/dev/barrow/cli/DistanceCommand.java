package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.ProgressListener;
import dev.barrow.RowScore;
import dev.barrow.SamplePair;
import dev.barrow.Score;
import dev.barrow.Transport;
import dev.barrow.report.CsvOutput;
import dev.barrow.report.Report;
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
    Distance<?> distance = method.distance(inputs.seed()).on(inputs.device());
    method.requireMethod(planFile != null, "--plan", "exact");
    method.requireMethod(trimmedFile != null, "--trimmed", "exact", "sinkhorn");
    try (OutputFiles outputs = new OutputFiles(firstFile, secondFile)) {
      OutputFiles.Draft plan = planFile == null ? null : outputs.claim(planFile);
      OutputFiles.Draft trimmed = trimmedFile == null ? null : outputs.claim(trimmedFile);
      SamplePair samples = new SamplePair(inputs.first(), inputs.second());
      ProgressListener progress =
          new TimeEstimate(inputs.progress(), System::nanoTime, method.fasterWay(), this::note);
      Score score = distance.withProgress(progress).solve(samples.first(), samples.second());
      if (plan != null && score instanceof Transport transport) {
        plan.write(out -> CsvOutput.writePlan(out, transport.plan(), inputs::rowNumber));
      }
      if (trimmed != null && score instanceof RowScore transport) {
        trimmed.write(out -> CsvOutput.writeTrimmed(out, transport, samples, inputs::rowNumber));
      }
      outputs.commit();
      return new Report().addScore(score, inputs.columns());
    }
  }
}
