package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.EntropicTransport;
import dev.barrow.Plan;
import dev.barrow.ProgressListener;
import dev.barrow.RowScore;
import dev.barrow.SamplePair;
import dev.barrow.Score;
import dev.barrow.Sinkhorn;
import dev.barrow.Transport;
import dev.barrow.report.CsvOutput;
import dev.barrow.report.Report;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "distance",
    description = "Measures the distance between the distributions of two files' rows.",
    footer = "%nExample:%n  barrow distance before.csv after.csv --eps-y 0.05 --trimmed junk.csv")
final class DistanceCommand extends PairCommand {

  @Mixin private MethodOptions method;
  @Mixin private DebiasedOption debiased;

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "Write the transport plan to this file, as CSV.")
  private @Nullable Path planFile;

  @Option(
      names = "--threshold",
      paramLabel = "MASS",
      description = "Write only the entries of Sinkhorn's plan above this mass (default: 0).")
  private @Nullable Double threshold;

  @Option(
      names = "--trimmed",
      paramLabel = "FILE",
      description = "Write the trimmed rows to this file, as CSV.")
  private @Nullable Path trimmedFile;

  @Override
  Report report(Inputs inputs) {
    Distance<?> distance =
        debiased.applyTo(method.distance(inputs.seed()), method).on(inputs.device());
    checkOutputOptions();
    try (OutputFiles outputs = new OutputFiles(firstFile, secondFile)) {
      OutputFiles.Draft planDraft = planFile == null ? null : outputs.claim(planFile);
      OutputFiles.Draft trimmed = trimmedFile == null ? null : outputs.claim(trimmedFile);
      SamplePair samples = new SamplePair(inputs.first(), inputs.second());
      if (planDraft != null && distance instanceof Sinkhorn && leastMass() == 0) {
        requireWholePlanFits(samples);
      }
      ProgressListener progress =
          new TimeEstimate(inputs.progress(), System::nanoTime, method.fasterWay(), this::note);
      Score score = distance.withProgress(progress).solve(samples.first(), samples.second());
      Report report = new Report().addScore(score, inputs.columns());
      if (planDraft != null) {
        Plan plan = planOf(score, report);
        planDraft.write(out -> CsvOutput.writePlan(out, plan, inputs::rowNumber));
      }
      if (trimmed != null && score instanceof RowScore transport) {
        trimmed.write(out -> CsvOutput.writeTrimmed(out, transport, samples, inputs::rowNumber));
      }
      outputs.commit();
      return report;
    }
  }

  private double leastMass() {
    return threshold == null ? 0 : threshold;
  }

  private void checkOutputOptions() {
    method.requireMethod(planFile != null, "--plan", "exact", "sinkhorn");
    method.requireMethod(trimmedFile != null, "--trimmed", "exact", "sinkhorn");
    method.requireMethod(threshold != null, "--threshold", "sinkhorn");
    if (threshold != null && planFile == null) {
      throw new IllegalArgumentException("--threshold needs --plan");
    }
    if (!(leastMass() >= 0 && leastMass() <= 1)) {
      throw new IllegalArgumentException(
          "--threshold must be a mass from 0 to 1, but is " + threshold);
    }
    if (debiased.isGiven() && (planFile != null || trimmedFile != null)) {
      throw new IllegalArgumentException(
          "--debiased combines three plans, so leave it out for --plan or --trimmed");
    }
  }

  /** The refusal must not wait for the solve. */
  private static void requireWholePlanFits(SamplePair samples) {
    long pairs = (long) samples.first().size() * samples.second().size();
    if (pairs > Plan.MOST_MOVES) {
      throw new IllegalArgumentException(
          "the whole plan has %d entries, and the limit is %d; give --threshold"
              .formatted(pairs, Plan.MOST_MOVES));
    }
  }

  /** For Sinkhorn, the report also says how much of the plan the threshold has left. */
  private Plan planOf(Score score, Report report) {
    if (score instanceof EntropicTransport entropic) {
      Plan plan = entropic.planAbove(leastMass());
      report.add("planEntries", plan.size());
      report.add("planMass", IntStream.range(0, plan.size()).mapToDouble(plan::mass).sum());
      return plan;
    }
    return ((Transport) score).plan();
  }
}
