package dev.barrow.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.EntropicTransport;
import dev.barrow.GaussianMixture;
import dev.barrow.MaxSlice;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedEstimate;
import dev.barrow.SlicedWasserstein;
import dev.barrow.SmoothEstimate;
import dev.barrow.SmoothWasserstein;
import dev.barrow.estimate.CleanedSample;
import dev.barrow.estimate.Family;
import dev.barrow.estimate.Fit;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.MinimumSmoothDistance;
import dev.barrow.estimate.Model;
import dev.barrow.estimate.SmoothFit;
import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.hypothesis.TwoSampleTest;
import dev.barrow.io.TableFiles;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Runs distances, fits and tests for bench/peers/method_study.py in one warm JVM. A request is a
 * line of tab-separated words: a method, ε, one more number, and files. The answer is a JSON array.
 */
public final class MethodServer {
  private MethodServer() {}

  public static void main(String[] args) {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> System.out.println(Arrays.deepToString(answer(line.split("\t")))));
  }

  private static Object[] answer(String[] request) {
    double eps = Double.parseDouble(request[1]);
    double number = Double.parseDouble(request[2]);
    Sample x = TableFiles.read(Path.of(request[3])).toSample();
    if (request.length == 4) {
      return fit(request[0], eps, (int) number, x);
    }
    Sample y = TableFiles.read(Path.of(request[4])).toSample();
    return request[0].endsWith("test")
        ? new Object[] {pValue(request[0], eps, (int) number, x, y)}
        : distance(request[0], eps, number, x, y);
  }

  private static Object[] distance(String method, double eps, double order, Sample x, Sample y) {
    return switch (method) {
      case "exact" ->
          new Object[] {RobustWasserstein.ofOrder(order).trimming(eps).solve(x, y).distance()};
      case "sinkhorn" -> {
        EntropicTransport found = Sinkhorn.ofOrder(order).trimming(eps).solve(x, y);
        yield new Object[] {found.cost(), found.regularisation()};
      }
      case "sliced" -> {
        SlicedEstimate found = SlicedWasserstein.ofOrder(order).trimming(eps).estimate(x, y);
        yield new Object[] {found.distance(), found.standardError()};
      }
      case "max-sliced" -> {
        MaxSlice found = MaxSlicedWasserstein.ofOrder(order).trimming(eps).solve(x, y);
        yield new Object[] {found.distance(), found.frame()[0]};
      }
      case "smooth" -> {
        SmoothEstimate found = SmoothWasserstein.withDefaultSigma().estimate(x, y);
        yield new Object[] {found.lower(), found.distance(), found.upper(), found.sigma()};
      }
      default -> throw new IllegalArgumentException("there is no distance " + method);
    };
  }

  private static double pValue(String method, double eps, int replicates, Sample x, Sample y) {
    // Trials that shared their permutations would not be independent.
    long seed = Arrays.hashCode(x.toArray());
    return switch (method) {
      case "robust test" ->
          TwoSampleTest.trimming(eps).withReplicates(replicates).withSeed(seed).test(x, y).pValue();
      case "independence test" ->
          IndependenceTest.trimming(eps)
              .withReplicates(replicates)
              .withSeed(seed)
              .test(x, y)
              .pValue();
      case "smooth test" ->
          SmoothWasserstein.withDefaultSigma()
              .withSeed(seed)
              .inference(replicates)
              .permutationTest(x, y)
              .pValue();
      default -> throw new IllegalArgumentException("there is no test " + method);
    };
  }

  private static Object[] fit(String model, double eps, int components, Sample x) {
    return switch (model) {
      case "mixture" ->
          partsOf(MinimumDistance.trimming(eps).fit(x, Model.gaussianMixture(components)));
      case "diagonal" -> partsOf(MinimumDistance.trimming(eps).fit(x, Model.diagonalGaussian()));
      case "smooth" -> {
        SmoothFit<GaussianMixture> found =
            MinimumSmoothDistance.of(SmoothWasserstein.withDefaultSigma()).fit(x, Model.gaussian());
        Object[] parts = partsOf(found.fit());
        yield new Object[] {parts[0], parts[1], parts[2], found.sigma()};
      }
      case "bounded-moment" -> partsOf(Family.boundedMoment(4).clean(x, eps));
      case "bounded-covariance" -> partsOf(Family.boundedCovariance().clean(x, eps));
      case "sub-gaussian" -> partsOf(Family.subGaussian().clean(x, eps));
      default -> throw new IllegalArgumentException("there is no model " + model);
    };
  }

  private static Object[] partsOf(Fit<GaussianMixture> fit) {
    GaussianMixture found = fit.parameters();
    int count = found.weights().length;
    return new Object[] {
      found.weights(),
      IntStream.range(0, count).mapToObj(found::mean).toArray(),
      IntStream.range(0, count).mapToObj(found::covariance).toArray(),
      fit.trimmed(),
      fit.converged()
    };
  }

  private static Object[] partsOf(CleanedSample cleaned) {
    return new Object[] {cleaned.mean(), cleaned.scale(), cleaned.trimmed()};
  }
}
