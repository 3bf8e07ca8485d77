package dev.barrow;

import dev.barrow.internal.bridge.ExactSolution;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An exact solution, with the plan that attains it and the potentials that prove it. */
public final class Transport implements RowScore {
  private final Settings settings;
  private final @Nullable SamplePair points;
  private final double cost;
  private final double distance;

  /** On the line the value comes several times sooner than the rest, which can wait. */
  private final Supplier<ExactSolution> solution;

  Transport(Settings settings, @Nullable SamplePair points, ExactSolution solution) {
    this(settings, points, solution.cost(), solution.distance(), () -> solution);
  }

  Transport(
      Settings settings,
      @Nullable SamplePair points,
      double cost,
      double distance,
      Supplier<ExactSolution> solution) {
    this.cost = cost;
    this.distance = distance;
    this.settings = settings;
    this.points = points;
    this.solution = solution;
  }

  @Override
  public double distance() {
    return distance;
  }

  @Override
  public double cost() {
    return cost;
  }

  @Override
  public double rescaledDistance() {
    return settings.rescale(distance());
  }

  /** Returns how far above the optimum the cost can be, by the potentials, in units of cost. */
  public double dualityGap() {
    return solution().gap();
  }

  /** Returns who sends how much to whom. Its masses add up to {@link Trimming#movedMass}. */
  public Plan plan() {
    return new Plan(solution());
  }

  @Override
  public double[] trimmedFromFirst() {
    return solution().rows().trimmedFromFirst();
  }

  @Override
  public double[] trimmedFromSecond() {
    return solution().rows().trimmedFromSecond();
  }

  /**
   * Returns f, where f[i] + g[j] is at most the cost of the pair (i, j) and equals it on the plan.
   * Trimmed rows have the largest f. Adding a constant to f and taking it from g changes nothing.
   */
  public double[] firstPotentials() {
    return solution().rows().firstPotentials();
  }

  /** Returns g; see {@link #firstPotentials}. Trimmed rows have the largest g. */
  public double[] secondPotentials() {
    return solution().rows().secondPotentials();
  }

  /**
   * {@inheritDoc} Where the cost has a kink, this is the derivative with the plan held fixed.
   *
   * @throws UnsupportedOperationException if the problem was given as costs, not as points
   */
  @Override
  public Gradient gradient() {
    if (points == null) {
      throw new UnsupportedOperationException("a problem given as costs has no points");
    }
    return new Gradient(solution().gradient(settings.measure(), points.rows()));
  }

  ExactSolution solution() {
    return solution.get();
  }

  @Override
  public String toString() {
    return "Transport[distance=" + distance() + ", cost=" + cost() + "]";
  }
}
