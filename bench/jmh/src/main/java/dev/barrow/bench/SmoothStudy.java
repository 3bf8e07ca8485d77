package dev.barrow.bench;

import dev.barrow.GaussianMixture;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SmoothEstimate;
import dev.barrow.SmoothInference;
import dev.barrow.SmoothWasserstein;
import dev.barrow.report.Plot.Axis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Prints the tables of docs/smooth.md, and draws its plots. Arguments choose among them. */
public final class SmoothStudy {
  private static final double[] SIZES = {50, 200, 800, 3200};
  private static final int[] DIMENSIONS = {1, 2, 5, 10};
  private static final int LEVEL_TRIALS = Integer.getInteger("trials", 1000);
  private static final int REPLICATES = 59;

  private SmoothStudy() {}

  private static Sample normal(long seed, int rows, int dimension, double width) {
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + rows * 101L + dimension);
    return Sample.of(Draws.mapped(Draws.normal(random, rows, dimension), z -> width * z));
  }

  private static double[] over(int trials, IntToDoubleFunction trial) {
    return IntStream.range(0, trials).parallel().mapToDouble(trial).toArray();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static void widths() {
    System.out.println(
        "| Samples of 400 rows, σ = 1 | Lower | Upper | Upper / lower |\n|---|--:|--:|--:|");
    for (double width : new double[] {1.5, 1}) {
      for (int d : new int[] {5, 10}) {
        SmoothEstimate estimate =
            SmoothWasserstein.withSigma(1).estimate(normal(1, 400, d, 1), normal(2, 400, d, width));
        System.out.printf(
            "| d = %d, %s | %.3f | %.3f | %.2f |%n",
            d,
            width == 1 ? "one distribution" : "one 1.5 times as wide",
            estimate.lower(),
            estimate.upper(),
            estimate.upper() / estimate.lower());
      }
    }
  }

  /** A σ of 0 stands for the plain distance, which is taken between two samples. */
  private static double meanDistance(int rows, int d, double sigma) {
    int trials =
        sigma == 0
            ? 40 / d
            : sigma < 1 ? (d == 1 ? 200 : 4) : d == 1 ? 400 : d == 2 ? 100 : 100 / d;
    return mean(
        over(
            trials,
            trial ->
                sigma == 0
                    ? RobustWasserstein.ofOrder(1)
                        .solve(normal(trial, rows, d, 1), normal(-1 - trial, rows, d, 1))
                        .distance()
                    : SmoothWasserstein.withSigma(sigma)
                        .withTolerance(0.02)
                        .withSeed(trial)
                        .estimate(normal(trial, rows, d, 1), GaussianMixture.standard(d))
                        .distance()));
  }

  private static void rates() throws IOException {
    Chart chart =
        new Chart(
            new Axis("Rows", true, Arrays.stream(SIZES).boxed().toList()),
            new Axis("Mean distance", true, List.of(0.01, 0.03, 0.1, 0.3, 1.0, 3.0)));
    System.out.println("| d | σ = 2 | σ = 0.5 | No smoothing |\n|--:|--:|--:|--:|");
    double[] sigmas = {2, 0.5, 0};
    for (int colour = 0; colour < DIMENSIONS.length; colour++) {
      int d = DIMENSIONS[colour];
      System.out.print("| " + d + " |");
      for (int dash = 0; dash < sigmas.length; dash++) {
        double sigma = sigmas[dash];
        double[] means =
            Arrays.stream(SIZES).map(rows -> meanDistance((int) rows, d, sigma)).toArray();
        chart.line(
            "d = " + d + (sigma == 0 ? ", no smoothing" : ", σ = " + sigma),
            colour,
            dash,
            SIZES,
            means);
        System.out.printf(" %.2f |", Draws.logSlope(SIZES, means));
      }
      System.out.println();
    }
    chart.save(Path.of("docs/smooth-rates.svg"));
  }

  private static SmoothInference inference(int trial) {
    return SmoothWasserstein.withDefaultSigma().withSeed(trial).inference(REPLICATES);
  }

  private static double shareUpTo(double[] pValues, double level) {
    return mean(Arrays.stream(pValues).map(p -> p <= level + 1e-12 ? 1 : 0).toArray());
  }

  /** The 95% ball holds a distribution exactly when the test of fit accepts it. */
  private static void levels() throws IOException {
    List<Double> ticks = List.of(0.0, 0.05, 0.1, 0.15, 0.2, 0.25);
    double[] levels =
        IntStream.rangeClosed(0, 12).mapToDouble(k -> k / (REPLICATES + 1.0)).toArray();
    Chart chart =
        new Chart(
            new Axis("Level", false, ticks),
            new Axis("Share of true nulls rejected", false, ticks));
    System.out.println(
        "| d | Permutation test rejects | Test of fit rejects | 95% ball covers |\n"
            + "|--:|--:|--:|--:|");
    for (int colour = 0; colour < 3; colour++) {
      int d = DIMENSIONS[colour];
      double[] permuted =
          over(
              LEVEL_TRIALS,
              trial ->
                  inference(trial)
                      .permutationTest(normal(trial, 200, d, 1), normal(-1 - trial, 150, d, 1))
                      .pValue());
      double[] fitted =
          over(
              LEVEL_TRIALS,
              trial ->
                  inference(trial)
                      .goodnessOfFit(normal(trial, 200, d, 1), GaussianMixture.standard(d))
                      .pValue());
      chart.line(
          "d = " + d + ", permutation",
          colour,
          0,
          levels,
          Arrays.stream(levels).map(level -> shareUpTo(permuted, level)).toArray());
      chart.line(
          "d = " + d + ", fit",
          colour,
          1,
          levels,
          Arrays.stream(levels).map(level -> shareUpTo(fitted, level)).toArray());
      System.out.printf(
          "| %d | %.1f%% | %.1f%% | %.1f%% |%n",
          d,
          100 * shareUpTo(permuted, 0.05),
          100 * shareUpTo(fitted, 0.05),
          100 - 100 * shareUpTo(fitted, 0.05));
    }
    chart.line("exact", 3, 2, levels, levels);
    chart.save(Path.of("docs/smooth-levels.svg"));
  }

  /** The arguments are any of widths, rates and levels. Without any, it runs all three. */
  public static void main(String[] args) throws IOException {
    for (String part : args.length > 0 ? args : new String[] {"widths", "rates", "levels"}) {
      switch (part) {
        case "widths" -> widths();
        case "rates" -> rates();
        case "levels" -> levels();
        default -> throw new IllegalArgumentException("there is no part '" + part + "'");
      }
      System.out.println();
    }
  }
}
