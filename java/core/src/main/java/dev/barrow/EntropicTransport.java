package dev.barrow;

import dev.barrow.internal.bridge.EntropicSolution;
import dev.barrow.internal.bridge.Entropy;
import dev.barrow.internal.bridge.PointGradient;
import java.util.Arrays;

/** The result of {@link Sinkhorn}. Costs are in the data's units to the power p. */
public final class EntropicTransport implements RowScore {
  private final Settings settings;
  private final Entropy options;
  private final SamplePair pair;
  private final EntropicSolution solution;

  EntropicTransport(
      Settings settings, Entropy options, SamplePair pair, EntropicSolution solution) {
    this.settings = settings;
    this.options = options;
    this.pair = pair;
    this.solution = solution;
  }

  /** {@return the p-th root of {@link #cost}, in the data's units} */
  @Override
  public double distance() {
    return Math.pow(cost(), 1 / settings.order());
  }

  /** {@return the transport cost of the entropic plan, without the entropy term} */
  @Override
  public double cost() {
    return solution.cost();
  }

  @Override
  public double rescaledDistance() {
    return settings.rescale(distance());
  }

  /** {@return the cost plus λ Σ π log(π / a b), over the plan with its dummy row and column} */
  @Override
  public double objective() {
    return solution.objective();
  }

  /** {@return a lower bound on the exact cost} It holds without convergence too. */
  public double lowerBound() {
    return solution.lowerBound();
  }

  /** {@return an upper bound on the exact cost} It holds without convergence too. */
  public double upperBound() {
    return solution.upperBound();
  }

  /** {@return the total error of the plan's column sums, as a share of the moved mass} */
  public double marginalError() {
    return solution.marginalError();
  }

  /** {@return the number of iterations in the precision that gave the result} */
  public int iterations() {
    return solution.iterations();
  }

  /** {@return λ in units of cost, as given or as chosen from the data} */
  public double regularisation() {
    return solution.regularisation();
  }

  /** {@return the precision that gave the result} */
  public Precision precision() {
    return Precision.of(solution.precision());
  }

  @Override
  public double[] trimmedFromFirst() {
    return solution.rows().trimmedFromFirst();
  }

  @Override
  public double[] trimmedFromSecond() {
    return solution.rows().trimmedFromSecond();
  }

  /**
   * {@return a copy of f, where the plan's entry (i, j) is a[i] b[j] exp((f[i] + g[j] − cost) / λ)}
   * Under asymmetric trimming a and b are the masses times the share that the other sample keeps.
   */
  public double[] firstPotentials() {
    return solution.rows().firstPotentials();
  }

  /** {@return a copy of g, as {@link #firstPotentials} defines it} */
  public double[] secondPotentials() {
    return solution.rows().secondPotentials();
  }

  /**
   * Computes the whole plan on the CPU. Its masses add up to {@link Trimming#movedMass}, within the
   * marginal error.
   *
   * @return a move for each pair of rows, except those whose mass underflows
   * @throws InsufficientMemoryException if there are more than {@link Plan#MOST_MOVES} pairs of
   *     rows, or the heap cannot hold 16 bytes for each. {@link #planAbove} needs less.
   * @throws IllegalArgumentException if a sample's rows are only on a GPU
   * @throws BarrowException if some mass moves at a cost above about 2e11 λ, where rounding would
   *     change the entries by more than 1e-4 of themselves
   */
  public Plan plan() {
    long pairs = (long) pair.first().size() * pair.second().size();
    if (pairs > Plan.MOST_MOVES) {
      throw new InsufficientMemoryException(
          "the whole plan has %d entries, and the limit is %d; use planAbove"
              .formatted(pairs, Plan.MOST_MOVES));
    }
    return planAbove(0);
  }

  /**
   * Computes the plan's large entries on the CPU. It visits every pair of rows, but stores only
   * those entries.
   *
   * @param threshold a mass from 0 to 1, where each sample has a mass of 1 in all
   * @return the moves whose mass is above the threshold. They are not rescaled, so their masses add
   *     up to less than the moved mass.
   * @throws IllegalArgumentException if the threshold is outside that range, or a sample's rows are
   *     only on a GPU
   * @throws InsufficientMemoryException if there are more than {@link Plan#MOST_MOVES} such moves,
   *     or the heap cannot hold 16 bytes for each
   * @throws BarrowException if rounding would spoil the entries, as for {@link #plan}
   */
  public Plan planAbove(double threshold) {
    if (!(threshold >= 0 && threshold <= 1)) {
      throw new IllegalArgumentException(
          "the threshold must be a mass from 0 to 1, but is " + threshold);
    }
    if (settings.trimming().movedMass() == 0) {
      return new Plan(new int[0], new int[0], new double[0]);
    }
    return new EntropicPlan(pair, logFactors(0), logFactors(1), settings.order(), regularisation())
        .above(threshold, settings.device().opened().orStandardCpu());
  }

  private Sample sample(int side) {
    return side == 0 ? pair.first() : pair.second();
  }

  /** Returns the factor on a side's masses in the augmented problem. */
  private double capacity(int side) {
    Trimming trimming = settings.trimming();
    return trimming.isSymmetric() ? 1 : 1 - (side == 0 ? trimming.second() : trimming.first());
  }

  /** Returns log a + f / λ for side 0, and log b + g / λ for side 1. */
  private double[] logFactors(int side) {
    double[] logs = side == 0 ? firstPotentials() : secondPotentials();
    for (int row = 0; row < logs.length; row++) {
      double mass = capacity(side) * sample(side).mass(row);
      logs[row] =
          mass > 0 ? Math.log(mass) + logs[row] / regularisation() : Double.NEGATIVE_INFINITY;
    }
    return logs;
  }

  private double[] keptMasses(int side) {
    double[] kept = side == 0 ? trimmedFromFirst() : trimmedFromSecond();
    Arrays.setAll(kept, row -> Math.max(0, sample(side).mass(row) - kept[row]));
    return kept;
  }

  /** Returns a sample weighted by what the plan moves, or the sample itself if that is all. */
  Sample keptPart(int side) {
    return settings.trimming().movedMass() == 1
        ? sample(side)
        : sample(side).withWeights(keptMasses(side));
  }

  /**
   * Returns the untrimmed objective between the two kept parts. Their optimal plan is this one
   * scaled to a mass of 1, so the potentials give it. Solving again would have to move any trace
   * that rounding leaves of a far outlier.
   */
  double keptObjective() {
    if (settings.trimming().movedMass() == 1) {
      return objective();
    }
    // The row sums are exact, so this is the plan's mass even short of convergence.
    double sum = -Math.log(capacity(0) * Arrays.stream(keptMasses(0)).sum());
    for (int side = 0; side < 2; side++) {
      double[] shares = keptPart(side).masses();
      double[] logs = logFactors(side);
      for (int row = 0; row < shares.length; row++) {
        sum += shares[row] > 0 ? shares[row] * (logs[row] - Math.log(shares[row])) : 0;
      }
    }
    return regularisation() * sum;
  }

  /**
   * {@inheritDoc} It holds λ fixed. Without {@link Sinkhorn#withGradient} this solves the problem
   * again, so a GPU must still be open.
   */
  @Override
  public Gradient gradient() {
    PointGradient gradient = solution.gradient();
    if (gradient == null) {
      Entropy again = options.withRegularisation(regularisation()).differentiated(true);
      return new Sinkhorn(
              settings.device().isCpu()
                  ? settings.afterwards()
                  : settings.withProgress(ProgressListener.NONE),
              again)
          .solve(pair.first(), pair.second())
          .gradient();
    }
    return new Gradient(gradient.copy());
  }

  @Override
  public String toString() {
    return "EntropicTransport[distance="
        + distance()
        + ", regularisation="
        + regularisation()
        + "]";
  }
}
