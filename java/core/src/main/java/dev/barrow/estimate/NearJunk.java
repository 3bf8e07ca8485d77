package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.estimate.Reweighting.Result;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.stat.StatUtils;

/** Takes the clusters that the cutoffs could not tell from a Gaussian's own rows out of a fit. */
final class NearJunk {
  /** A quarter more than ε may go, in case there is a little more junk than was stated. */
  private static final double MARGIN = 1.25;

  private static final int MOST_PASSES = 4;

  /** A cluster that straddles the cutoff ends within so many standard deviations beyond it. */
  private static final double REACH = 3;

  /** A row with a smaller part in a Gaussian would cost time and change nothing. */
  private static final double LEAST_PART = 1e-3;

  private final Sample data;
  private final Ties ties;
  private final double allowed;
  private final Matrices matrices;

  /** The rows' masses, and 0 for those that have gone. */
  private final double[] masses;

  private NearJunk(Sample data, Ties ties, double eps, Run run) {
    this.data = data;
    this.ties = ties;
    this.allowed = Math.min(MARGIN * eps, 0.5);
    this.matrices = new Matrices(run.device());
    this.masses = data.masses();
  }

  /** Settles the reweighting from a start, and again after each pass that finds a cluster. */
  static Result settleWithout(
      Reweighting reweighting, List<double[]> start, Sample data, Ties ties, double eps, Run run) {
    NearJunk junk = new NearJunk(data, ties, eps, run);
    Result result = reweighting.settle(start);
    for (int pass = 0; eps > 0 && pass < MOST_PASSES; pass++) {
      if (!junk.remove(junk.chancesBeside(result.last().components()))) {
        break;
      }
      result =
          reweighting
              .limitedTo(junk.masses.clone())
              .settle(result.last().shares().stream().map(junk::withoutGone).toList());
    }
    return result;
  }

  private double[] withoutGone(double[] shares) {
    double[] left = new double[shares.length];
    Arrays.setAll(left, row -> masses[row] > 0 ? shares[row] : 0);
    return left;
  }

  /** Returns each row's chance of being in a cluster that, with the far rows, could be junk. */
  private double[] chancesBeside(List<Component> components) {
    double[][] owned = new double[components.size()][masses.length];
    Component.logDensities(components, owned);
    double spare = allowed - 1;
    for (int k = 0; k < owned.length; k++) {
      double radius = Math.sqrt(components.get(k).law().cutoff(Component.KEPT_SHARE)) + REACH;
      double[] squares = components.get(k).lenientSquares();
      double[] own = owned[k];
      Arrays.setAll(
          own,
          row ->
              own[row] >= LEAST_PART && squares[row] <= radius * radius
                  ? own[row] * masses[row]
                  : 0);
      spare += StatUtils.sum(own);
    }
    double[] chances = new double[masses.length];
    for (double[] own : owned) {
      double[] found = NearCluster.chancesAmong(data, own, spare, ties, matrices);
      for (int row : Indices.where(found.length, i -> found[i] > 0)) {
        chances[row] += found[row] * own[row] / masses[row];
        spare -= found[row] * own[row];
      }
    }
    return chances;
  }

  /**
   * Removes whole rows, as much mass of each chance as that chance says. A cut at even odds would
   * take the Gaussian's own tail. Returns whether any row went.
   */
  private boolean remove(double[] chances) {
    int[] suspects = Indices.where(chances.length, row -> chances[row] > 0);
    boolean hasRemoved = false;
    double due = 0;
    for (int row : Indices.largestAmong(suspects, chances, suspects.length)) {
      due += chances[row] * masses[row];
      if (due > masses[row] / 2) {
        due -= masses[row];
        masses[row] = 0;
        hasRemoved = true;
      }
    }
    return hasRemoved;
  }
}
