package dev.barrow;

import dev.barrow.internal.bridge.ExactSolution;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@link RobustWasserstein}: the exact distance, an optimal transport plan, and dual
 * potentials that prove the plan optimal.
 */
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

  /**
   * {@return how far the cost can be above the optimum, in units of cost} The potentials prove this
   * bound, which is typically 1e-13 of the cost.
   */
  public double dualityGap() {
    return solution().gap();
  }

  /**
   * {@return the optimal plan, which says how much mass moves between which rows} Its masses add up
   * to {@link Trimming#movedMass}.
   */
  public Plan plan() {
    ExactSolution solved = solution();
    return new Plan(solved.firstRows(), solved.secondRows(), solved.masses());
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
   * {@return the dual potential f of each row of the first sample, in units of cost} With g from
   * {@link #secondPotentials}, f[i] + g[j] is at most the cost of the pair (i, j), and equals it
   * wherever the plan moves mass. Trimmed rows have the largest f. The potentials are not unique: a
   * constant can be added to f and subtracted from g.
   */
  public double[] firstPotentials() {
    return solution().rows().firstPotentials();
  }

  /**
   * {@return the dual potential g of each row of the second sample, in units of cost} Trimmed rows
   * have the largest g.
   *
   * @see #firstPotentials
   */
  public double[] secondPotentials() {
    return solution().rows().secondPotentials();
  }

  /**
   * {@inheritDoc} Where the cost is not differentiable, this is the derivative with the plan held
   * fixed.
   *
   * @throws UnsupportedOperationException if the problem was given as costs and not as samples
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
