package dev.barrow.estimate;

import dev.barrow.Device;
import dev.barrow.Sample;
import dev.barrow.TestResult;
import dev.barrow.access.Internals;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import dev.barrow.internal.smooth.SmoothNodes;
import java.util.List;
import org.hipparchus.util.MathArrays;

/**
 * The result of {@link MinimumSmoothDistance}.
 *
 * @param <P> a member of the model
 */
public final class SmoothFit<P> {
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

  /** Returns the member, the distance reached and whether the search converged. */
  public Fit<P> fit() {
    return fit;
  }

  /** Returns σ: as given, in the data's units, or as chosen, in standard deviations. */
  public double sigma() {
    return basis.nodes().sigma();
  }

  /** Resamples the data so many times, and refits each. The fit's device must still be open. */
  public FitInference<P> bootstrap(int replicates) {
    Replicates.checkedCount(replicates);
    SmoothNodes nodes = basis.nodes();
    NodeNorm norm = NodeNorm.on(nodes, Internals.deviceOf(run));
    Sample drawn = basis.coordinates().draws(basis.place());
    List<double[]> errors =
        nodes.bootstrapErrors(Internals.rowsOf(basis.data()), replicates, run.fork(2).seed());
    if (basis.model().drawsAtRandom()) {
      List<double[]> ofDraws =
          nodes.bootstrapErrors(Internals.rowsOf(drawn), replicates, run.fork(3).seed());
      for (int i = 0; i < replicates; i++) {
        errors.set(i, MathArrays.ebeSubtract(errors.get(i), ofDraws.get(i)));
      }
    }
    NodeFit linear = new NodeFit(nodes, norm, basis.coordinates(), basis.place(), basis.observed());
    double[][] numbers = new double[replicates][];
    double[] minima = new double[replicates];
    double[] norms = new double[replicates];
    int atOnce = 8 * run.device().threads();
    for (int done = 0; done < replicates; done += atOnce) {
      int first = done;
      run.forEach(
          Math.min(atOnce, replicates - done),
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
      run.progress().advancedTo(Math.min(1, (double) (done + atOnce) / replicates));
    }
    double statistic = linear.refit(residualOf(drawn)).norm();
    return new FitInference<>(
        numbers,
        new TestResult(statistic, Replicates.pValue(statistic, minima), sigma()),
        norms,
        this::distanceTo);
  }

  private double[] residualOf(Sample drawn) {
    return MathArrays.ebeSubtract(basis.observed(), basis.nodes().spread(Internals.rowsOf(drawn)));
  }

  private double distanceTo(P member) {
    Coordinates<P> there = basis.model().around(member, basis.units(), basis.draws(), run.fork(1));
    return NodeNorm.on(basis.nodes(), Device.cpu())
        .of(residualOf(there.draws(new double[there.size()])))
        .norm();
  }
}
