package dev.barrow.estimate;

import dev.barrow.Device;
import dev.barrow.Sample;
import dev.barrow.TestResult;
import dev.barrow.access.Internals;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.smooth.SamplingError;
import dev.barrow.internal.smooth.SamplingError.Redrawn;
import dev.barrow.internal.smooth.SamplingError.Resampled;
import dev.barrow.internal.smooth.SmoothNodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * The result of {@link MinimumSmoothDistance}.
 *
 * @param <P> the type of the model's parameters
 */
public final class SmoothFit<P> {
  /**
   * Off the line, one set of a member's draws errs almost as much as the sample. The tests average
   * so many sets, and learn from their scatter what error is left.
   */
  private static final int SETS_OF_DRAWS = 8;

  /** What the bootstrap needs of the fit. {@code observed} is the data's mass on each node. */
  @SuppressWarnings("ArrayRecordComponent")
  record Basis<P>(
      Model<P> model,
      Units units,
      Coordinates<P> coordinates,
      double[] place,
      Sample data,
      int draws,
      SmoothNodes nodes,
      double[] observed) {}

  private final Fit<P> fit;
  private final Basis<P> basis;
  private final Run run;

  SmoothFit(Fit<P> fit, Basis<P> basis, Run run) {
    this.fit = fit;
    this.basis = basis;
    this.run = run;
  }

  /** {@return the estimated parameters, the distance reached, and whether the search converged} */
  public Fit<P> fit() {
    return fit;
  }

  /**
   * {@return the standard deviation σ of the smoothing} It is in the data's units if it was given,
   * and otherwise in the data's standard deviations.
   */
  public double sigma() {
    return basis.nodes().sigma();
  }

  /**
   * Resamples the data, and refits the model to each resample. The fit's device must still be open.
   *
   * @param replicates the number of resamples, such as 199
   * @return confidence intervals, a confidence set and a test of the model
   * @throws IllegalArgumentException unless that number is from 1 to 2^24
   */
  public FitInference<P> bootstrap(int replicates) {
    Replicates.checkedCount(replicates);
    SmoothNodes nodes = basis.nodes();
    NodeNorm norm = NodeNorm.on(nodes, Internals.deviceOf(run));
    List<double[]> sets = spreadsOf(fit.parameters());
    List<double[]> errors = errorsOf(sets, replicates);
    int count = errors.size();
    NodeFit linear = new NodeFit(nodes, norm, basis.coordinates(), basis.place(), basis.observed());
    double[][] numbers = new double[count][];
    double[] minima = new double[count];
    double[] norms = new double[count];
    int atOnce = 8 * run.device().threads();
    for (int done = 0; done < count; done += atOnce) {
      int first = done;
      run.forEach(
          Math.min(atOnce, count - done),
          lane -> {
            int i = first + lane;
            NodeFit.Refit refit = linear.refit(errors.get(i));
            numbers[i] =
                basis
                    .model()
                    .numbersOf(
                        basis.coordinates().member(MathArrays.ebeAdd(basis.place(), refit.step())));
            minima[i] = refit.norm();
            norms[i] = norm.of(errors.get(i)).norm();
          });
      run.progress().advancedTo(Math.min(1, (double) (done + atOnce) / count));
    }
    double statistic = linear.refit(residualOf(sets)).norm();
    double[] carefulMinima = Replicates.mostCareful(minima, replicates);
    return new FitInference<>(
        numbers,
        new TestResult(statistic, Replicates.pValue(statistic, carefulMinima), sigma()),
        Replicates.mostCareful(norms, replicates),
        this::distanceTo);
  }

  /** Returns the bootstrap's errors, and under uneven weights as many of the fitted member's. */
  private List<double[]> errorsOf(List<double[]> sets, int replicates) {
    SmoothNodes nodes = basis.nodes();
    HeldRows data = Internals.rowsOf(basis.data());
    HeldRows draws = Internals.rowsOf(basis.coordinates().draws(basis.place()));
    List<double[]> errors =
        new ArrayList<>(nodes.errors(new Resampled(data), replicates, run.fork(2).seed()));
    if (SamplingError.hasFewHeavyRows(data)) {
      errors.addAll(nodes.errors(Redrawn.from(draws, data), replicates, run.fork(4).seed()));
    }
    List<double[]> ofDraws =
        basis.model().drawsAtRandom()
            ? nodes.errors(new Resampled(draws), replicates, run.fork(3).seed())
            : errorsOfMean(sets);
    for (int i = 0; i < errors.size(); i++) {
      errors.set(i, MathArrays.ebeSubtract(errors.get(i), ofDraws.get(i % ofDraws.size())));
    }
    return errors;
  }

  private static List<double[]> errorsOfMean(List<double[]> sets) {
    double[] mean = meanOf(sets);
    return sets.stream()
        .map(set -> MathArrays.ebeSubtract(set, mean))
        .map(deviation -> MathArrays.scale(1 / Math.sqrt(sets.size() - 1), deviation))
        .toList();
  }

  /**
   * Returns the masses on the nodes of independent sets of a member's draws. Random draws have only
   * the fit's own set, since its error is part of the estimate's.
   */
  private List<double[]> spreadsOf(P member) {
    Stream<Run> runs =
        basis.model().drawsAtRandom()
            ? Stream.of(run.fork(1))
            : IntStream.range(0, SETS_OF_DRAWS).mapToObj(run.fork(5)::fork);
    return runs.map(own -> basis.model().around(member, basis.units(), basis.draws(), own))
        .map(there -> basis.nodes().spread(Internals.rowsOf(there.draws(new double[there.size()]))))
        .toList();
  }

  private static double[] meanOf(List<double[]> sets) {
    return MathArrays.scale(
        1.0 / sets.size(), sets.stream().reduce(MathArrays::ebeAdd).orElseThrow());
  }

  private double[] residualOf(List<double[]> sets) {
    return MathArrays.ebeSubtract(basis.observed(), meanOf(sets));
  }

  private double distanceTo(P member) {
    return NodeNorm.on(basis.nodes(), Device.cpu()).of(residualOf(spreadsOf(member))).norm();
  }
}
