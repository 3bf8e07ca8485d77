package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.DevicePoints;
import dev.barrow.internal.bridge.EntropicSolution;
import dev.barrow.internal.bridge.Entropy;
import dev.barrow.internal.bridge.SinkhornCall;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The entropic form of the robust Euclidean Wasserstein distance, on the CPU or a GPU. It is smooth
 * in the points and suits large batches, and its result brackets the exact cost.
 *
 * <pre>{@code
 * Sinkhorn.ofOrder(2).trimming(0.05).on(gpu).solveAll(pairs);
 * }</pre>
 */
public final class Sinkhorn extends TrimmedDistance<Sinkhorn, EntropicTransport> {
  final Entropy options;

  Sinkhorn(Settings settings, Entropy options) {
    super(settings);
    this.options = options;
  }

  /**
   * {@return the distance whose cost is the Euclidean distance to the power p, without trimming}
   *
   * @param p the order, finite and at least 1
   * @throws IllegalArgumentException for any other order
   */
  public static Sinkhorn ofOrder(double p) {
    return new Sinkhorn(Settings.ofOrder(p), Entropy.DEFAULT);
  }

  @Override
  Sinkhorn with(Settings other) {
    return new Sinkhorn(other, options);
  }

  /**
   * {@return this distance with another weight λ on the entropy}
   *
   * @param lambda positive and finite, in units of cost. The default is a twentieth of the typical
   *     cost between two of the first sample's inliers.
   * @throws IllegalArgumentException for any other number
   */
  public Sinkhorn withRegularisation(double lambda) {
    return new Sinkhorn(
        settings, options.withRegularisation(Checks.positive(lambda, "the regularisation")));
  }

  /**
   * {@return this distance in another arithmetic}
   *
   * @param precision by default single if both samples are, and otherwise double
   */
  public Sinkhorn withPrecision(Precision precision) {
    return new Sinkhorn(settings, options.withPrecision(precision.arithmetic));
  }

  /**
   * {@return this distance with another test of convergence}
   *
   * @param marginalError the positive error to reach, as a share of the moved mass. The default is
   *     1e-8 in doubles and 1e-4 in floats.
   * @throws IllegalArgumentException unless it is positive and finite
   */
  public Sinkhorn withTolerance(double marginalError) {
    return new Sinkhorn(
        settings, options.withTolerance(Checks.positive(marginalError, "the tolerance")));
  }

  /**
   * {@return this distance with another limit on the iterations} A solve that reaches the limit
   * throws {@link NotConvergedException}.
   *
   * @param count at least 1. The default is 50,000.
   * @throws IllegalArgumentException if the count is below 1
   */
  public Sinkhorn withMaxIterations(int count) {
    return new Sinkhorn(
        settings,
        options.withIterations(Checks.count(count, Integer.MAX_VALUE, "iterations"), false));
  }

  /**
   * {@return this distance with a fixed number of plain iterations} The result reports the marginal
   * error that they leave. By default the solver runs until it converges.
   *
   * @param count at least 1
   * @throws IllegalArgumentException if the count is below 1
   */
  public Sinkhorn withIterations(int count) {
    return new Sinkhorn(
        settings,
        options.withIterations(Checks.count(count, Integer.MAX_VALUE, "iterations"), true));
  }

  /**
   * {@return this distance with the gradient computed in each solve} That is cheaper than asking
   * the result for it later, which is the default.
   */
  public Sinkhorn withGradient() {
    return new Sinkhorn(settings, options.differentiated(true));
  }

  /**
   * {@return the debiased divergence with these options, including the trimming}
   *
   * @throws IllegalArgumentException if the trimming leaves no mass
   */
  public SinkhornDivergence debiased() {
    if (settings.trimming().movedMass() == 0) {
      throw new IllegalArgumentException("the debiased divergence needs an eps below 1");
    }
    return new SinkhornDivergence(this, Map.of());
  }

  @Override
  public List<Outcome<EntropicTransport>> solveAll(List<SamplePair> pairs) {
    return Batch.solve(
        pairs,
        settings,
        (chunk, chunkSettings) ->
            solveChunk(chunkSettings, chunk, Collections.nCopies(chunk.size(), options)));
  }

  /** Solves pairs that have been checked, each with its own options, in one native call. */
  static List<Outcome<EntropicTransport>> solveChunk(
      Settings settings, List<SamplePair> pairs, List<Entropy> options, DevicePoints... gradients) {
    BatchResults<EntropicSolution> solutions =
        new SinkhornCall(Batch.rowsOf(pairs), options, List.of(gradients))
            .run(settings.caller(), settings.measure());
    return Batch.outcomes(
        solutions,
        i -> new EntropicTransport(settings, options.get(i), pairs.get(i), solutions.result(i)));
  }

  /**
   * Solves on a GPU, and writes the objective's gradient there.
   *
   * @param firstGradient receives doubles in the shape of the first sample
   * @param secondGradient receives doubles in the shape of the second sample
   * @return the solution
   * @throws IllegalArgumentException if the device is no GPU, or the shapes do not match
   * @throws NotConvergedException if the solver stops short
   */
  public EntropicTransport solve(
      Sample first, Sample second, DeviceArray firstGradient, DeviceArray secondGradient) {
    settings.requireGpu();
    SamplePair pair = new SamplePair(first, second);
    settings.checked(pair);
    firstGradient.points.requireShape(first.size(), first.dimension(), false, "the first gradient");
    secondGradient.points.requireShape(
        second.size(), second.dimension(), false, "the second gradient");
    return solveChunk(
            settings,
            List.of(pair),
            List.of(options.differentiated(false)),
            firstGradient.points,
            secondGradient.points)
        .get(0)
        .get();
  }

  /** {@inheritDoc} Here it settles λ and, on a GPU, keeps the reference there. */
  @Override
  public Prepared<EntropicTransport> prepare(Sample reference) {
    Sample owned = reference.owned();
    return new Prepared<>(settledBy(owned), settings.device().hold(owned));
  }

  Sinkhorn settledBy(Sample reference) {
    if (options.regularisation() > 0) {
      return this;
    }
    double lambda = defaultRegularisation(reference);
    if (lambda == 0) {
      throw new IllegalArgumentException(
          "a reference that is on a GPU, or is one repeated point, needs withRegularisation");
    }
    return withRegularisation(lambda);
  }

  /** Settles λ at the median of the samples' own, which no order and no odd sample sways. */
  Sinkhorn settledBy(List<Sample> samples) {
    if (options.regularisation() > 0) {
      return this;
    }
    if (samples.stream().anyMatch(sample -> sample.rows().isOnDevice())) {
      throw new IllegalArgumentException("samples that are on a GPU need withRegularisation");
    }
    double[] own =
        samples.stream()
            .mapToDouble(this::defaultRegularisation)
            .filter(lambda -> lambda > 0)
            .sorted()
            .toArray();
    if (own.length > 0) {
      return withRegularisation(own[own.length / 2]);
    }
    // Each sample is one repeated point, so only the distances between them give a scale.
    double[][] points =
        samples.stream()
            .map(sample -> sample.select(sample.rows().rowsWithMass()[0]).toArray())
            .toArray(double[][]::new);
    double between = defaultRegularisation(Sample.of(points));
    return withRegularisation(between > 0 ? between : 1);
  }

  private double defaultRegularisation(Sample sample) {
    Run.checkInterrupted();
    return SinkhornCall.suggestRegularisation(settings.measure(), sample.rows());
  }
}
