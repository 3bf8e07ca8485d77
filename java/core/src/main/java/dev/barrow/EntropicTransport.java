package dev.barrow;

import dev.barrow.internal.bridge.EntropicSolution;
import dev.barrow.internal.bridge.Entropy;
import dev.barrow.internal.bridge.PointGradient;

/** The result of {@link Sinkhorn}. */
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

  /** Returns the p-th root of {@link #cost}. */
  @Override
  public double distance() {
    return Math.pow(cost(), 1 / settings.order());
  }

  /** Returns the transport cost of the entropic plan, without the entropy term. */
  @Override
  public double cost() {
    return solution.cost();
  }

  @Override
  public double rescaledDistance() {
    return settings.rescale(distance());
  }

  /** Returns the cost plus λ Σ π log(π / a b), over the plan with its dummy row and column. */
  @Override
  public double objective() {
    return solution.objective();
  }

  /** Returns what the exact cost is at least. This holds without convergence too. */
  public double lowerBound() {
    return solution.lowerBound();
  }

  /** Returns what the exact cost is at most. This holds without convergence too. */
  public double upperBound() {
    return solution.upperBound();
  }

  /** Returns by how much the plan's column sums are off in all, as a share of the moved mass. */
  public double marginalError() {
    return solution.marginalError();
  }

  /** Returns the number of iterations in the precision that gave the result. */
  public int iterations() {
    return solution.iterations();
  }

  /** Returns λ, as given or as chosen from the data. */
  public double regularisation() {
    return solution.regularisation();
  }

  /** Returns the precision that gave the result. */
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
   * Returns f, where the plan's entry (i, j) is a[i] b[j] exp((f[i] + g[j] − cost) / λ). Under
   * asymmetric trimming a and b are the masses times the share that the other sample keeps.
   */
  public double[] firstPotentials() {
    return solution.rows().firstPotentials();
  }

  /** Returns g; see {@link #firstPotentials}. */
  public double[] secondPotentials() {
    return solution.rows().secondPotentials();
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
