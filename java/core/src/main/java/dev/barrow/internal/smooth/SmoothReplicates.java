package dev.barrow.internal.smooth;

import dev.barrow.internal.Pool;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Mixture;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.SmoothCalls;
import dev.barrow.internal.smooth.SamplingError.Redrawn;
import dev.barrow.internal.smooth.SamplingError.Resampled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Norms of resampled measures. The smooth distance is a norm of signed weights on fixed points, so
 * a replicate changes only the weights. All replicates of one problem share one discretised norm.
 * Where no one way to resample can be trusted, there are several, and the most careful counts.
 */
public final class SmoothReplicates {
  private static final int WEIGHTS_PER_CALL = 1 << 22;

  /** With fewer rows in a Gaussian of the model, the bootstrap misses too much of its tails. */
  private static final double ROWS_FOR_TAILS = 1000;

  /** Fills one replicate's weights: one for each row and one for the mixture, all 0 at first. */
  private interface Resampler {
    void fill(double[] weights, SplittableRandom random);
  }

  private final Run run;
  private final SmoothOptions options;
  private final SmoothProblem problem;
  private final double cells;
  private final int replicates;
  private final List<Resampler> nulls;

  private SmoothReplicates(
      SmoothSetup setup,
      SmoothProblem problem,
      double cells,
      int replicates,
      List<Resampler> nulls) {
    this.run = setup.run();
    this.options = setup.options();
    this.problem = problem;
    this.cells = cells;
    this.replicates = replicates;
    this.nulls = nulls;
  }

  /** Of one sample's sampling error, or the difference of two. It throws if σ is too small. */
  public static SmoothReplicates bootstrap(SmoothSetup setup, SmoothProblem problem, int count) {
    SmoothOptions settled = setup.options().settledBy(problem.checked().samples());
    double cells = 1;
    for (HeldRows sample : problem.samples()) {
      cells = Math.max(cells, Overlap.cellsForBootstrap(sample, settled.sigma()));
    }
    List<Resampler> nulls = new ArrayList<>();
    nulls.add(differenceOf(problem.samples().stream().map(Resampled::new).toList()));
    SmoothProblem measured = problem;
    HeldRows first = problem.first();
    Mixture mixture = problem.mixture();
    if (mixture != null && needsModelsError(first, mixture)) {
      HeldRows draws = MixtureDraws.of(mixture, setup.run().fork(0));
      SamplingError error = Redrawn.from(draws, first);
      if (!first.isWeighted()) {
        // Only weights that depend on the values could make the model's own law wrong.
        nulls.clear();
      }
      nulls.add((weights, random) -> error.draw(random, 1, weights, first.size()));
      measured = new SmoothProblem(first, draws, mixture);
    } else if (problem.samples().stream().anyMatch(SamplingError::hasFewHeavyRows)) {
      nulls.add(differenceOf(problem.samples().stream().map(Redrawn::within).toList()));
    }
    return new SmoothReplicates(
        new SmoothSetup(setup.run(), settled), measured, cells, count, nulls);
  }

  private static boolean needsModelsError(HeldRows sample, Mixture mixture) {
    double rows = SamplingError.rowsBehindVariance(sample);
    return IntStream.range(0, mixture.components())
        .anyMatch(k -> rows * mixture.weight(k) < ROWS_FOR_TAILS);
  }

  private static Resampler differenceOf(List<? extends SamplingError> errors) {
    return (weights, random) -> {
      int begin = 0;
      for (SamplingError error : errors) {
        error.draw(random, begin == 0 ? 1 : -1, weights, begin);
        begin += error.rows().size();
      }
    };
  }

  /** Of the pooled rows in random halves. */
  public static SmoothReplicates permutations(SmoothSetup setup, RowPair pair, int count) {
    SmoothProblem problem = SmoothProblem.of(pair).checked();
    // Nothing that shapes the statistic may depend on which sample a row is in.
    Overlap overlap = Overlap.across(pair);
    double sigma = setup.options().sigma() > 0 ? setup.options().sigma() : overlap.usualSigma();
    SmoothOptions settled = setup.options().withSigma(sigma > 0 ? sigma : 1);
    return new SmoothReplicates(
        new SmoothSetup(setup.run(), settled),
        problem,
        overlap.cells(settled.sigma()),
        count,
        Pool.of(pair).nulls().stream().map(SmoothReplicates::permuting).toList());
  }

  private static Resampler permuting(Pool pool) {
    int[] rows = pool.givenRows();
    double observed = pool.varianceOf(pool.observed());
    return (weights, random) -> {
      double[] totals = new double[2];
      boolean[] isFirst = pool.permute(random);
      for (int i = 0; i < rows.length; i++) {
        weights[rows[i]] = isFirst[i] ? pool.weight(i) : -pool.weight(i);
        totals[isFirst[i] ? 0 : 1] += pool.weight(i);
      }
      // A permutation evens out the effective sizes, so its noise is brought to the observed one's.
      double factor = pool.isWeighted() ? Math.sqrt(observed / pool.varianceOf(isFirst)) : 1;
      for (int row : rows) {
        weights[row] /= totals[weights[row] > 0 ? 0 : 1] / factor;
      }
    };
  }

  /** Returns the options, with σ settled. */
  public SmoothOptions options() {
    return options;
  }

  /** Returns the number of norms: that of the observed difference, and then each null's. */
  public int size() {
    return 1 + nulls.size() * replicates;
  }

  /** Returns the most careful replicates among all the norms, rising. */
  public double[] replicatesAmong(double[] norms) {
    return Replicates.mostCareful(Arrays.copyOfRange(norms, 1, norms.length), replicates);
  }

  /** Beside a mixture, a second sample is only its draws. */
  private void fillObserved(double[] weights) {
    HeldRows second = problem.second();
    if (problem.mixture() != null) {
      weights[problem.rows()] = -1;
    } else if (second != null) {
      for (int row = 0; row < second.size(); row++) {
        weights[problem.first().size() + row] = -second.mass(row);
      }
    } else {
      return;
    }
    for (int row = 0; row < problem.first().size(); row++) {
      weights[row] = problem.first().mass(row);
    }
  }

  /** Returns the norms from {@code from} to before {@code to}. */
  public double[] norms(int from, int to) {
    int size = problem.rows() + 1;
    int nodes = (int) Math.max(256, Math.min(8 * Math.min(cells, size), 4096));
    double[] norms = new double[to - from];
    int atOnce =
        Math.min(
            norms.length,
            Math.max(run.device().threads(), WEIGHTS_PER_CALL / Math.max(size, nodes)));
    SmoothCalls calls = problem.calls(options);
    for (int done = 0; done < norms.length; done += atOnce) {
      int first = done;
      int count = Math.min(atOnce, norms.length - done);
      IntFunction<double[]> weightsOf =
          i -> {
            double[] weights = new double[size];
            int number = from + first + i;
            if (number == 0) {
              fillObserved(weights);
            } else {
              nulls
                  .get((number - 1) / replicates)
                  .fill(weights, run.random(1 + (number - 1) % replicates));
            }
            return weights;
          };
      Run step = run.step((double) first / norms.length, (double) (first + count) / norms.length);
      System.arraycopy(calls.norms(step, nodes, count, weightsOf), 0, norms, first, count);
    }
    return norms;
  }
}
