package dev.barrow.bench;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.SmoothWasserstein;
import dev.barrow.estimate.Family;
import dev.barrow.estimate.FitInference;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.MinimumSmoothDistance;
import dev.barrow.estimate.Model;
import dev.barrow.estimate.SmoothFit;
import dev.barrow.report.Plot.Axis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.correlation.Covariance;
import org.hipparchus.util.MathArrays;

/** The errors of the estimators, for docs/estimators.md. */
final class FitStudy {
  private static final int TRIALS = Integer.getInteger("trials", 1000);

  private FitStudy() {}

  /** The error of the mean, and that of the covariance in the Frobenius norm, for normal rows. */
  private static double[] errorsOf(GaussianMixture fitted) {
    RealMatrix covariance = MatrixUtils.createRealMatrix(fitted.covariance(0));
    return new double[] {
      MathArrays.safeNorm(fitted.mean(0)),
      covariance
          .subtract(MatrixUtils.createRealIdentityMatrix(fitted.dimension()))
          .getFrobeniusNorm(),
      covariance.getTrace() / fitted.dimension()
    };
  }

  private static GaussianMixture momentsOf(double[][] rows) {
    RealMatrix data = MatrixUtils.createRealMatrix(rows);
    double[] mean =
        IntStream.range(0, rows[0].length)
            .mapToDouble(axis -> StatUtils.mean(data.getColumn(axis)))
            .toArray();
    return GaussianMixture.of(mean, new Covariance(data).getCovarianceMatrix().getData());
  }

  static void gaussian() {
    Draws.printRow(List.of("Fit", "Junk at", "ε", "Mean", "Covariance", "Variance"));
    for (double[] setting :
        new double[][] {
          {10, 0.1, 0}, {1e3, 0.1, 0}, {1e12, 0.1, 0}, {1e3, 0.2, 0}, {1e3, 0.1, 1}
        }) {
      MinimumDistance estimator =
          setting[2] == 0
              ? MinimumDistance.trimming(setting[1])
              : MinimumDistance.trimming(setting[1]).raw();
      double[] ours = new double[3];
      double[] clean = new double[3];
      int trials = setting[2] == 0 ? 10 : 2;
      for (int seed = 0; seed < trials; seed++) {
        double[][] rows = Draws.moved(Draws.normal(new Random(seed), 5000, 10), 0.1, setting[0]);
        ours =
            MathArrays.ebeAdd(
                ours, errorsOf(estimator.fit(Sample.of(rows), Model.gaussian()).parameters()));
        clean = MathArrays.ebeAdd(clean, errorsOf(momentsOf(Arrays.copyOfRange(rows, 500, 5000))));
      }
      System.out.printf(
          Locale.ROOT,
          "| %s | %.0e | %s | %.2f | %.2f | %.3f |%n",
          setting[2] == 0 ? "Default" : "Raw",
          setting[0],
          setting[1],
          ours[0] / clean[0],
          ours[1] / clean[1],
          ours[2] / trials);
    }
  }

  /** Each error is the worst over some distances of the junk, near ones too. */
  static void errors() throws IOException {
    int dimension = 10;
    double[] shares = {0.01, 0.02, 0.05, 0.1, 0.2};
    Map<String, BiFunction<double[][], Double, double[]>> means = new LinkedHashMap<>();
    means.put("Sample mean", (rows, _) -> momentsOf(rows).mean(0));
    means.put(
        "Gaussian fit",
        (rows, eps) ->
            MinimumDistance.trimming(eps)
                .fit(Sample.of(rows), Model.gaussian())
                .parameters()
                .mean(0));
    means.put(
        "Bounded covariance",
        (rows, eps) ->
            Family.boundedCovariance().withScale(1.1).clean(Sample.of(rows), eps).mean());
    means.put(
        "Bounded 4th moment",
        (rows, eps) -> Family.boundedMoment(4).withScale(3.4).clean(Sample.of(rows), eps).mean());
    Chart chart =
        new Chart(
            new Axis("ε", true, List.of(0.01, 0.02, 0.05, 0.1, 0.2)),
            new Axis("error of the mean", true, List.of(0.01, 0.1, 1.0, 10.0, 100.0)));
    int colour = 0;
    for (Map.Entry<String, BiFunction<double[][], Double, double[]>> entry : means.entrySet()) {
      double[] errors =
          Arrays.stream(shares)
              .map(eps ->
                  DoubleStream.of(2, 4, 6, 10, 100)
                      .map(far ->
                          Draws.mean(
                              3,
                              random ->
                                  MathArrays.safeNorm(
                                      entry
                                          .getValue()
                                          .apply(
                                              Draws.moved(
                                                  Draws.normal(random, 10_000, dimension),
                                                  eps,
                                                  far),
                                              eps))))
                      .max()
                      .orElseThrow())
              .toArray();
      System.out.println(entry.getKey() + " " + Arrays.toString(errors));
      chart.line(entry.getKey(), colour++, 0, shares, errors);
    }
    chart.line(
        "Sub-Gaussian rate",
        1,
        1,
        shares,
        Arrays.stream(shares)
            .map(eps -> Math.sqrt(8.0 / 3 * (dimension + 1 - Math.log(eps))) * eps)
            .toArray());
    chart.line(
        "Covariance rate",
        2,
        1,
        shares,
        Arrays.stream(shares).map(eps -> 1.1 * Math.sqrt(dimension * eps)).toArray());
    chart.line(
        "4th moment rate",
        3,
        1,
        shares,
        Arrays.stream(shares).map(eps -> 3.4 * Math.pow(eps, 0.75)).toArray());
    chart.save(Path.of("docs/estimators-errors.svg"));
  }

  private static SmoothFit<GaussianMixture> smoothFit(
      SmoothWasserstein smooth, double[][] rows, Random random) {
    return MinimumSmoothDistance.of(smooth.withSeed(random.nextLong()))
        .fit(Sample.of(rows), Model.gaussian());
  }

  static void smoothRate() throws IOException {
    double[] sizes = {200, 800, 3200, 12_800};
    Chart chart =
        new Chart(
            new Axis("rows", true, List.of(200.0, 800.0, 3200.0, 12_800.0)),
            new Axis("error of mean and covariance", true, List.of(0.01, 0.1, 1.0)));
    int colour = 0;
    for (int dimension : new int[] {1, 2, 3}) {
      double[] errors =
          Arrays.stream(sizes)
              .map(size ->
                  Draws.mean(
                      TRIALS / 25,
                      random ->
                          MathArrays.safeNorm(
                              Arrays.copyOf(
                                  errorsOf(
                                      smoothFit(
                                              SmoothWasserstein.withSigma(1.5),
                                              Draws.normal(random, (int) size, dimension),
                                              random)
                                          .fit()
                                          .parameters()),
                                  2))))
              .toArray();
      System.out.printf(
          Locale.ROOT, "d = %d: slope %.2f%n", dimension, Draws.logSlope(sizes, errors));
      chart.line("d = " + dimension, colour++, 0, sizes, errors);
    }
    chart.line(
        "1 / √n",
        colour,
        1,
        sizes,
        Arrays.stream(sizes).map(size -> 1 / Math.sqrt(size)).toArray());
    chart.save(Path.of("docs/estimators-rate.svg"));
  }

  static void smoothCoverage() {
    Draws.printRow(
        List.of(
            "d",
            "Trials",
            "Means covered",
            "Variances covered",
            "Set covers",
            "True model rejected",
            "Exponential data rejected"));
    for (int dimension : new int[] {1, 2, 5}) {
      int trials = TRIALS / (dimension * dimension);
      double[] shares = Draws.means(trials, random -> coverage(dimension, random));
      Draws.printRow(
          Stream.concat(
                  Stream.of("" + dimension, "" + trials),
                  Arrays.stream(shares).mapToObj(Draws::percent))
              .toList());
    }
  }

  private static double[] coverage(int dimension, Random random) {
    SmoothWasserstein smooth = SmoothWasserstein.withDefaultSigma();
    FitInference<GaussianMixture> inference =
        smoothFit(smooth, Draws.normal(random, 500, dimension), random).bootstrap(39);
    double[][] intervals = inference.intervals(0.95);
    double[] found = new double[5];
    for (int axis = 0; axis < dimension; axis++) {
      double[] variance = intervals[dimension + axis * (dimension + 1)];
      found[0] += intervals[axis][0] <= 0 && 0 <= intervals[axis][1] ? 1.0 / dimension : 0;
      found[1] += variance[0] <= 1 && 1 <= variance[1] ? 1.0 / dimension : 0;
    }
    found[2] = inference.confidenceSet(0.95).test(GaussianMixture.standard(dimension)) ? 1 : 0;
    found[3] = inference.modelTest().pValue() <= 0.05 ? 1 : 0;
    double[][] skewed = Draws.mapped(new double[500][dimension], _ -> random.nextExponential());
    found[4] = smoothFit(smooth, skewed, random).bootstrap(19).modelTest().pValue() <= 0.05 ? 1 : 0;
    return found;
  }
}
