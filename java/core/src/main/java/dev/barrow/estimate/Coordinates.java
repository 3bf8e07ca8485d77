package dev.barrow.estimate;

import dev.barrow.Sample;

/**
 * A model's members near one of them, each as fixed draws. That one is at 0, and a unit step moves
 * the draws by about {@link #unit}, whichever its direction.
 *
 * @param <P> a member
 */
interface Coordinates<P> {
  int size();

  double unit();

  P member(double[] place);

  /** Throws {@link IllegalArgumentException} where the model has no member. */
  Sample draws(double[] place);

  /** How many of the last coordinates move weights, which the solvers give no gradient for. */
  default int weightCoordinates() {
    return 0;
  }

  boolean isDifferentiable();

  /** Turns a gradient with respect to the draws into one with respect to the coordinates. */
  double[] pullBack(double[] place, double[] gradient);
}
