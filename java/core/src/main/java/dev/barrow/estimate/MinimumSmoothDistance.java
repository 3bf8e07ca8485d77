package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.Score;
import dev.barrow.SlicedWasserstein;
import dev.barrow.SmoothWasserstein;
import dev.barrow.access.Internals;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import dev.barrow.internal.smooth.SmoothNodes;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The minimum smooth Wasserstein estimator of Goldfeld and Kato. It finds the distribution in a
 * parametric model that is nearest to a sample in the {@linkplain SmoothWasserstein smooth
 * distance}, and supports {@linkplain SmoothFit#bootstrap bootstrap inference}. Its error falls as
 * 1/√n in every dimension. It is not robust to outliers.
 *
 * <pre>{@code
 * SmoothFit<GaussianMixture> fit =
 *     MinimumSmoothDistance.of(SmoothWasserstein.withDefaultSigma()).fit(sample, Model.gaussian());
 * }</pre>
 */
public final class MinimumSmoothDistance {
  private static final int MOST_PARAMETERS = 500;
  private static final int MOST_STEPS = 30;

  private final SmoothWasserstein smooth;

  private MinimumSmoothDistance(SmoothWasserstein smooth) {
    this.smooth = Objects.requireNonNull(smooth, "smooth");
  }

  /**
   * {@return the estimator that uses this distance, with its σ, seed, device and listener} A σ that
   * was given is in the data's units. With the default σ the data is standardised first, so the
   * columns' units do not matter.
   */
  public static MinimumSmoothDistance of(SmoothWasserstein smooth) {
    return new MinimumSmoothDistance(smooth);
  }

  /**
   * Fits a model to a sample.
   *
   * @param <P> the type of the model's parameters
   * @return the estimate, from which confidence intervals can be computed
   * @throws IllegalArgumentException if the model has over 500 parameters or another dimension than
   *     the sample, or σ is too small for the bootstrap to be valid
   */
  public <P> SmoothFit<P> fit(Sample sample, Model<P> model) {
    Run run = Internals.setupOf(smooth).run();
    Sample given = sample.select(IntStream.range(0, sample.size()).toArray());
    int draws =
        model.drawsAtRandom()
            ? Math.max(2000, 4 * given.size())
            : (int) Math.max(1024, Math.min(2L * given.size(), 1 << 15));
    Ties ties = Ties.of(given, 0);
    P start = model.start(given, ties, 0, run.fork(0).quiet());
    double givenSigma = Internals.setupOf(smooth).options().sigma();
    Moments spread = model.spreadOf(given, start, run);
    Units units = givenSigma > 0 ? Units.resolving(spread, givenSigma) : Units.whitening(spread);
    Sample data = units.apply(given);
    if (model.drawsAtRandom()) {
      // The user's start may lie beyond the nodes' reach, and slices see that far.
      Coordinates<P> far = model.around(start, units, 2000, run.fork(1));
      Sample few = data.atMost(2000, run.random(0));
      start =
          far.member(
              Search.run(
                      SlicedWasserstein.ofOrder(1).withProjections(32),
                      few,
                      far,
                      1e-4,
                      run.step(0, 0.2))
                  .place());
    }
    Coordinates<P> coordinates = model.around(start, units, draws, run.fork(1));
    Checks.count(coordinates.size(), MOST_PARAMETERS, "the number of parameters");
    SmoothNodes nodes =
        new SmoothNodes(
            Internals.setupOf(smooth),
            Internals.rowsOf(data),
            Internals.rowsOf(coordinates.draws(new double[coordinates.size()])),
            Math.max(data.dimension() == 1 ? 256 : 96, 6 * coordinates.size()),
            model.leastSigma(given, ties, spread, run));
    NodeNorm norm = NodeNorm.on(nodes, Internals.deviceOf(run));
    double[] observed = nodes.spread(Internals.rowsOf(data));
    SmoothWasserstein settled =
        SmoothWasserstein.withSigma(nodes.sigma()).withSeed(run.seed()).on(Internals.deviceOf(run));
    Search.End end =
        data.dimension() == 1
            ? Search.run(settled, data, coordinates, MinimumDistance.FINE, run.step(0.2, 1))
            : descendOnNodes(
                nodes,
                norm,
                coordinates,
                observed,
                drawn ->
                    givenSigma > 0
                        ? settled.withTolerance(0.01).estimate(given, units.restore(drawn))
                        : settled.withTolerance(0.01).estimate(data, drawn),
                run.step(0.2, 1));
    Fit<P> fit =
        new Fit<>(
            coordinates.member(end.place()),
            end.score().distance(),
            end.converged(),
            end.evaluations(),
            new double[data.size()]);
    return new SmoothFit<>(
        fit,
        new SmoothFit.Basis<>(model, units, coordinates, end.place(), data, draws, nodes, observed),
        run);
  }

  /** Off the line one exact distance costs more than a whole search by linear refits. */
  private static Search.End descendOnNodes(
      SmoothNodes nodes,
      NodeNorm norm,
      Coordinates<?> coordinates,
      double[] observed,
      Function<Sample, Score> measure,
      Run run) {
    Function<double[], double[]> residualAt =
        place ->
            MathArrays.ebeSubtract(
                observed, nodes.spread(Internals.rowsOf(coordinates.draws(place))));
    double[] place = new double[coordinates.size()];
    double[] residual = residualAt.apply(place);
    double value = norm.of(residual).norm();
    int steps = 0;
    boolean gains = true;
    for (; gains && steps < MOST_STEPS; steps++) {
      double[] step = new NodeFit(nodes, norm, coordinates, place, observed).refit(residual).step();
      double before = value;
      for (double share = 1; share > 0.1 && value == before; share /= 2) {
        double[] tried = MathArrays.ebeAdd(place, MathArrays.scale(share, step));
        try {
          double[] left = residualAt.apply(tried);
          double reached = norm.of(left).norm();
          if (reached < value) {
            place = tried;
            residual = left;
            value = reached;
          }
        } catch (IllegalArgumentException outsideTheModel) {
          // A shorter step may stay inside.
        }
      }
      gains = value < 0.98 * before;
      run.progress().advancedTo((steps + 1) / (steps + 4.0));
    }
    Search.End end = new Search.End(place, measure.apply(coordinates.draws(place)), !gains, steps);
    run.progress().advancedTo(1);
    return end;
  }
}
