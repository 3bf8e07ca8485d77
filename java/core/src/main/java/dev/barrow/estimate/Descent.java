package dev.barrow.estimate;

import java.util.Arrays;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.SimpleValueChecker;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunctionGradient;
import org.hipparchus.optim.nonlinear.scalar.gradient.NonLinearConjugateGradientOptimizer;
import org.hipparchus.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.hipparchus.optim.nonlinear.scalar.noderiv.SimplexOptimizer;
import org.hipparchus.stat.StatUtils;

/** Minimises a function with kinks from 0 with Hipparchus, in coordinates of about unit scale. */
final class Descent<V> {
  /** A function whose gradient comes from the result that gave its value. */
  interface Objective<V> {
    V resultAt(double[] place);

    double valueOf(V result);

    double[] gradientAt(double[] place, V result);
  }

  private static final double OUTSIDE = 1e100;

  private final Objective<V> objective;
  private final double tolerance;
  private final int mostEvaluations;
  private double[] best;
  private V bestResult;
  private int evaluations = 1;
  private double squaredSlope = Double.POSITIVE_INFINITY;

  /** It stops when a pass gains less than the share {@code tolerance} of the value. */
  Descent(
      Objective<V> objective, double[] start, V atStart, double tolerance, int mostEvaluations) {
    this.objective = objective;
    this.best = start;
    this.bestResult = atStart;
    this.tolerance = tolerance;
    this.mostEvaluations = mostEvaluations;
  }

  double[] best() {
    return best;
  }

  V bestResult() {
    return bestResult;
  }

  int evaluations() {
    return evaluations;
  }

  /** Returns whether it converged. */
  boolean followGradients() {
    return ends(() ->
        new NonLinearConjugateGradientOptimizer(
                NonLinearConjugateGradientOptimizer.Formula.POLAK_RIBIERE,
                (pass, before, now) -> isLevel() || checker().converged(pass, before, now),
                10 * tolerance,
                1e-14,
                0.5)
            .optimize(
                new ObjectiveFunction(this::valueAt),
                new ObjectiveFunctionGradient(this::gradientAt),
                GoalType.MINIMIZE,
                new InitialGuess(best),
                new MaxEval(mostEvaluations)));
  }

  /**
   * Returns whether it converged. A simplex can collapse early, so it starts anew until in vain.
   */
  boolean crawl() {
    double before;
    boolean hasEnded;
    do {
      before = objective.valueOf(bestResult);
      hasEnded =
          ends(() ->
              new SimplexOptimizer(checker())
                  .optimize(
                      new ObjectiveFunction(this::valueAt),
                      new NelderMeadSimplex(best.length, 0.2),
                      GoalType.MINIMIZE,
                      new InitialGuess(best),
                      new MaxEval(Math.max(1, mostEvaluations - evaluations))));
    } while (hasEnded && objective.valueOf(bestResult) < before * (1 - 10 * tolerance));
    return hasEnded;
  }

  private double[] gradientAt(double[] place) {
    double[] gradient = objective.gradientAt(place, resultAt(place));
    squaredSlope = StatUtils.sumSq(gradient);
    return gradient;
  }

  /** At about unit curvature a pass gains half the squared slope, so a vain one can be spared. */
  private boolean isLevel() {
    return squaredSlope < tolerance * objective.valueOf(bestResult);
  }

  private SimpleValueChecker checker() {
    return new SimpleValueChecker(tolerance, 1e-14);
  }

  private boolean ends(Runnable optimisation) {
    if (!(objective.valueOf(bestResult) < OUTSIDE)) {
      return false;
    }
    try {
      if (objective.valueOf(bestResult) > 0) {
        optimisation.run();
      }
      return true;
    } catch (MathIllegalStateException outOfEvaluations) {
      return false;
    }
  }

  private double valueAt(double[] place) {
    try {
      return Math.min(OUTSIDE, objective.valueOf(resultAt(place)));
    } catch (IllegalArgumentException outsideTheModel) {
      return OUTSIDE;
    }
  }

  /** The optimiser asks for the best place again, and for its gradient. */
  private V resultAt(double[] place) {
    if (Arrays.equals(place, best)) {
      return bestResult;
    }
    evaluations++;
    V result = objective.resultAt(place);
    if (objective.valueOf(result) < objective.valueOf(bestResult)) {
      best = place.clone();
      bestResult = result;
    }
    return result;
  }
}
