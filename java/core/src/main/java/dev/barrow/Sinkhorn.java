package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.DevicePoints;
import dev.barrow.internal.bridge.EntropicSolution;
import dev.barrow.internal.bridge.Entropy;
import dev.barrow.internal.bridge.SinkhornCall;
import java.util.Collections;
import java.util.List;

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

  /** Returns the distance whose cost is the Euclidean distance to the power {@code p} ≥ 1. */
  public static Sinkhorn ofOrder(double p) {
    return new Sinkhorn(Settings.ofOrder(p), Entropy.DEFAULT);
  }

  @Override
  Sinkhorn with(Settings other) {
    return new Sinkhorn(other, options);
  }

  /**
   * Sets λ, in units of cost. The default is a twentieth of the typical cost between two of the
   * first sample's inliers.
   */
  public Sinkhorn withRegularisation(double lambda) {
    return new Sinkhorn(
        settings, options.withRegularisation(Checks.positive(lambda, "the regularisation")));
  }

  /** Sets the arithmetic. By default it is single if both samples are, and else double. */
  public Sinkhorn withPrecision(Precision precision) {
    return new Sinkhorn(settings, options.withPrecision(precision.arithmetic));
  }

  /** Sets the marginal error to reach. The default is 1e-8 in doubles and 1e-4 in floats. */
  public Sinkhorn withTolerance(double marginalError) {
    return new Sinkhorn(
        settings, options.withTolerance(Checks.positive(marginalError, "the tolerance")));
  }

  /** Throws {@link NotConvergedException} after so many iterations. The default is 50,000. */
  public Sinkhorn withMaxIterations(int count) {
    return new Sinkhorn(
        settings,
        options.withIterations(Checks.count(count, Integer.MAX_VALUE, "iterations"), false));
  }

  /** Runs exactly so many plain iterations, and reports the marginal error that they leave. */
  public Sinkhorn withIterations(int count) {
    return new Sinkhorn(
        settings,
        options.withIterations(Checks.count(count, Integer.MAX_VALUE, "iterations"), true));
  }

  /** Computes the gradient in the same call, which is cheaper than asking the result later. */
  public Sinkhorn withGradient() {
    return new Sinkhorn(settings, options.differentiated(true));
  }

  /** Returns the divergence with these options. There must be no trimming. */
  public SinkhornDivergence debiased() {
    if (settings.trimming().movedMass() != 1) {
      throw new IllegalArgumentException("the debiased divergence is defined only for eps = 0");
    }
    return new SinkhornDivergence(this, null);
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
   * Solves on a GPU, and writes the objective's gradient there, as doubles shaped like the samples.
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
    double lambda = SinkhornCall.suggestRegularisation(settings.measure(), reference.rows());
    if (lambda == 0) {
      throw new IllegalArgumentException(
          "a reference that is on a GPU, or is one repeated point, needs withRegularisation");
    }
    return withRegularisation(lambda);
  }
}
