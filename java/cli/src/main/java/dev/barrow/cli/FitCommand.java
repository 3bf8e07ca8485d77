package dev.barrow.cli;

import dev.barrow.GaussianMixture;
import dev.barrow.TrimmedDistance;
import dev.barrow.estimate.CleanedSample;
import dev.barrow.estimate.Family;
import dev.barrow.estimate.Fit;
import dev.barrow.estimate.FitInference;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.MinimumSmoothDistance;
import dev.barrow.estimate.Model;
import dev.barrow.estimate.SmoothFit;
import dev.barrow.report.CsvOutput;
import dev.barrow.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    name = "fit",
    description =
        "Fits a Gaussian or a mixture to a file that may have junk rows, or cleans the file so that"
            + " it meets a bound on its moments.",
    footer = "%nExample:%n  barrow fit x.csv --model mixture --components 3 --eps 0.1",
    modelTransformer = FitCommand.OneFile.class)
final class FitCommand extends ReportCommand {
  @Option(
      names = "--model",
      paramLabel = "NAME",
      description =
          "gaussian (the default), diagonal, mixture, or a nonparametric family: bounded-moment,"
              + " bounded-covariance or sub-gaussian.")
  private String model = "gaussian";

  @Option(
      names = "--components",
      paramLabel = "K",
      description = "The number of components of a mixture (default: 2).")
  private @Nullable Integer components;

  @Option(
      names = "--q",
      paramLabel = "Q",
      description = "For bounded-moment, the order of the moment (default: 4).")
  private @Nullable Double moment;

  @Option(
      names = "--sigma",
      paramLabel = "SIGMA",
      description =
          "For a nonparametric family, its scale. For the other models, fit by the smooth distance,"
              + " with Gaussian smoothing of this standard deviation.")
  private @Nullable Double sigma;

  @Option(
      names = "--raw",
      description =
          "Print the minimum-distance estimate itself, without the reweighting step that corrects"
              + " its variance.")
  private boolean isRaw;

  @Option(
      names = "--cleaned",
      paramLabel = "FILE",
      description =
          "For a nonparametric family, write the cleaned rows and their weights to this file, as"
              + " CSV.")
  private @Nullable Path cleanedFile;

  @Mixin private BootstrapOptions bootstrap;
  @Mixin private MethodOptions method;

  /** The options for two files stay out of the help. --eps-x still works, as --eps does. */
  static final class OneFile implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      for (String name : List.of("--eps-x", "--eps-y")) {
        OptionSpec option = spec.findOption(name);
        spec.remove(option).addOption(option.toBuilder().hidden(true).build());
      }
      return spec;
    }
  }

  @Override
  Report report(Inputs inputs) {
    String name = model.toLowerCase(Locale.ROOT);
    require(components == null || name.equals("mixture"), "--components needs --model mixture");
    require(moment == null || name.equals("bounded-moment"), "--q needs --model bounded-moment");
    return switch (name) {
      case "gaussian" -> fit(Model.gaussian(), inputs);
      case "diagonal" -> fit(Model.diagonalGaussian(), inputs);
      case "mixture" -> fit(Model.gaussianMixture(components == null ? 2 : components), inputs);
      case "bounded-moment" -> clean(Family.boundedMoment(moment == null ? 4 : moment), inputs);
      case "bounded-covariance" -> clean(Family.boundedCovariance(), inputs);
      case "sub-gaussian" -> clean(Family.subGaussian(), inputs);
      default ->
          throw new IllegalArgumentException(
              "there is no model '" + model + "'; see barrow fit --help");
    };
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  private Report fit(Model<GaussianMixture> gaussians, Inputs inputs) {
    require(
        cleanedFile == null,
        "--cleaned needs --model bounded-moment, bounded-covariance or sub-gaussian");
    TrimmedDistance<?, ?> distance = method.distanceToModel(inputs.seed());
    if (sigma == null && !bootstrap.isAsked()) {
      boolean isDefault = method.isPlain() && distance.order() == 1;
      MinimumDistance estimator =
          (isDefault
                  ? MinimumDistance.trimming(distance.trimming().first())
                  : MinimumDistance.of(distance))
              .withSeed(inputs.seed())
              .on(inputs.device())
              .withProgress(inputs.progress());
      return reportOf((isRaw ? estimator.raw() : estimator).fit(inputs.first(), gaussians), inputs);
    }
    require(
        method.isPlain() && distance.order() == 1 && distance.trimming().first() == 0 && !isRaw,
        "--sigma and --bootstrap choose the smooth fit, which is not robust and takes no --eps,"
            + " --p, --method or --raw");
    SmoothFit<GaussianMixture> smooth =
        MinimumSmoothDistance.of(SigmaOption.distance(sigma, inputs))
            .fit(inputs.first(), gaussians);
    Report report = reportOf(smooth.fit(), inputs).add("sigma", smooth.sigma());
    if (bootstrap.isAsked()) {
      FitInference<GaussianMixture> inference = smooth.bootstrap(bootstrap.replicates());
      report
          .add("intervals", inference.intervals(bootstrap.level()))
          .add("pValue", inference.modelTest().pValue());
    }
    return report;
  }

  private Report reportOf(Fit<GaussianMixture> fit, Inputs inputs) {
    GaussianMixture found = fit.parameters();
    Report report = new Report().add("columns", inputs.columns());
    if (model.equalsIgnoreCase("mixture")) {
      int count = found.weights().length;
      report
          .add("weights", found.weights())
          .add("means", IntStream.range(0, count).mapToObj(found::mean).toList())
          .add("covariances", IntStream.range(0, count).mapToObj(found::covariance).toList());
    } else {
      report.add("mean", found.mean(0)).add("covariance", found.covariance(0));
    }
    status = fit.converged() ? 0 : Main.FAILED;
    return report
        .add("distance", fit.distance())
        .add("converged", fit.converged())
        .add("trimmedRows", inputs.rowNumbers(0, fit.trimmedRows()));
  }

  private Report clean(Family family, Inputs inputs) {
    TrimmedDistance<?, ?> distance = method.distanceToModel(inputs.seed());
    require(
        method.isPlain() && !isRaw && !bootstrap.isAsked(),
        "a nonparametric family takes no --method, --metric, --raw or --bootstrap");
    Family ofOrder = (sigma == null ? family : family.withScale(sigma)).withOrder(distance.order());
    try (OutputFiles outputs = new OutputFiles(firstFile)) {
      OutputFiles.Draft draft = cleanedFile == null ? null : outputs.claim(cleanedFile);
      CleanedSample cleaned =
          ofOrder.on(inputs.device()).clean(inputs.first(), distance.trimming().first());
      if (draft != null) {
        draft.write(out -> CsvOutput.writeWeighted(out, inputs.columns(), cleaned.sample()));
      }
      outputs.commit();
      double[] trimmed = cleaned.trimmed();
      return new Report()
          .add("columns", inputs.columns())
          .add("mean", cleaned.mean())
          .add("scale", cleaned.scale())
          .add("distance", cleaned.distance())
          .add(
              "trimmedRows",
              inputs.rowNumbers(
                  0, IntStream.range(0, trimmed.length).filter(row -> trimmed[row] > 0).toArray()));
    }
  }
}
