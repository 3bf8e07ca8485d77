package dev.barrow;

import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.RowValues;
import dev.barrow.internal.bridge.Settings;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The result of {@link Sinkhorn}. */
public final class EntropicTransport implements RowScore {
  private final Settings settings;
  private final Entropy options;
  private final SamplePair pair;
  private final double[] fields;
  private final RowValues rows;
  private final @Nullable DoubleBuffer gradient;

  EntropicTransport(
      Settings settings,
      Entropy options,
      SamplePair pair,
      double[] output,
      int begin,
      @Nullable DoubleBuffer gradient) {
    this.settings = settings;
    this.options = options;
    this.pair = pair;
    this.fields = Arrays.copyOfRange(output, begin, begin + CpuNative.kSinkhornFields);
    this.rows =
        new RowValues(output, begin + fields.length, Marginals.of(pair), settings.trimming());
    this.gradient = gradient;
  }

  /** Returns the p-th root of {@link #cost}. */
  @Override
  public double distance() {
    return Math.pow(cost(), 1 / settings.order());
  }

  /** Returns the transport cost of the entropic plan, without the entropy term. */
  @Override
  public double cost() {
    return fields[CpuNative.kSinkhornCost];
  }

  @Override
  public double rescaledDistance() {
    return settings.rescale(distance());
  }

  /** Returns the cost plus λ Σ π log(π / a b), over the plan with its dummy row and column. */
  @Override
  public double objective() {
    return fields[CpuNative.kSinkhornObjective];
  }

  /** Returns what the exact cost is at least. This holds without convergence too. */
  public double lowerBound() {
    return fields[CpuNative.kSinkhornLower];
  }

  /** Returns what the exact cost is at most. This holds without convergence too. */
  public double upperBound() {
    return fields[CpuNative.kSinkhornUpper];
  }

  /** Returns by how much the plan's column sums are off in all, as a share of the moved mass. */
  public double marginalError() {
    return fields[CpuNative.kSinkhornError];
  }

  /** Returns the number of iterations in the precision that gave the result. */
  public int iterations() {
    return (int) fields[CpuNative.kSinkhornIterations];
  }

  /** Returns λ, as given or as chosen from the data. */
  public double regularisation() {
    return fields[CpuNative.kSinkhornRegularisation];
  }

  /** Returns the precision that gave the result. */
  public Precision precision() {
    return Precision.ofCode((int) fields[CpuNative.kSinkhornPrecision]);
  }

  @Override
  public double[] trimmedFromFirst() {
    return rows.trimmedFromFirst();
  }

  @Override
  public double[] trimmedFromSecond() {
    return rows.trimmedFromSecond();
  }

  /**
   * Returns f, where the plan's entry (i, j) is a[i] b[j] exp((f[i] + g[j] − cost) / λ). Under
   * asymmetric trimming a and b are the masses times the share that the other sample keeps.
   */
  public double[] firstPotentials() {
    return rows.firstPotentials();
  }

  /** Returns g; see {@link #firstPotentials}. */
  public double[] secondPotentials() {
    return rows.secondPotentials();
  }

  /**
   * {@inheritDoc} It holds λ fixed. Without {@link Sinkhorn#withGradient} this solves the problem
   * again, so a GPU must still be open.
   */
  @Override
  public Gradient gradient() {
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
    return Gradient.copyOf(pair, gradient);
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
