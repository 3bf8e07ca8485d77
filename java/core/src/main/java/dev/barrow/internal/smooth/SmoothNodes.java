package dev.barrow.internal.smooth;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A coarse smooth norm near one sample. Any measure becomes weights on the same random nodes,
 * linearly, and a norm is exact transport among those.
 */
public final class SmoothNodes {
  private static final int WEIGHTS_PER_CALL = 1 << 22;
  private static final int MOST_ANCHORS = 1000;
  private static final int MOST_NODES = 2048;

  private final Run run;
  private final SmoothOptions options;
  private final HeldRows anchors;
  private final double[] nodes;

  /**
   * Places at least so many nodes around a sample and the draws of a model of it, which may lie
   * where the sample has no rows. The default σ is at least {@code leastSigma}. It throws if σ is
   * too small to bootstrap the sample.
   */
  public SmoothNodes(
      SmoothSetup smooth, HeldRows sample, HeldRows draws, int leastNodes, double leastSigma) {
    RowPair both = new RowPair(sample, draws).checked();
    this.run = smooth.run();
    RandomGenerator random = Seeds.fast(smooth.options().seed(), 0);
    SmoothOptions settled =
        smooth.options().settledBy(List.of(sample, Seeds.atMost(sample.size(), draws, random)));
    this.options =
        smooth.options().sigma() > 0
            ? settled
            : settled.withSigma(Math.max(settled.sigma(), leastSigma));
    double cells = Overlap.cellsForBootstrap(sample, options.sigma());
    this.anchors =
        Pool.of(
                new RowPair(
                    Seeds.atMost(MOST_ANCHORS, both.first(), random),
                    Seeds.atMost(Math.min(MOST_ANCHORS, sample.size()), both.second(), random)))
            .rows();
    int count = (int) Math.max(leastNodes, Math.min(8 * cells, MOST_NODES));
    this.nodes = new double[count * sample.dimension()];
    spread(anchors.select(0));
  }

  /** Returns σ, as given or as chosen from the sample. */
  public double sigma() {
    return options.sigma();
  }

  /** Returns the nodes, up to a translation. */
  public HeldRows nodes() {
    return HeldRows.copyOf(nodes, anchors.dimension());
  }

  /** Returns a sample's mass on each node. */
  public double[] spread(HeldRows sample) {
    return spread(sample, List.of(sample.masses())).get(0);
  }

  /** Returns the masses on the nodes of so many draws of a sampling error. */
  public List<double[]> errors(SamplingError law, int count, long seed) {
    HeldRows sample = law.rows();
    List<double[]> errors = new ArrayList<>();
    while (errors.size() < count) {
      List<double[]> measures = new ArrayList<>();
      do {
        double[] weights = new double[sample.size()];
        law.draw(Seeds.fast(seed, errors.size() + measures.size()), 1, weights, 0);
        measures.add(weights);
      } while (errors.size() + measures.size() < count
          && (long) measures.size() * sample.size() < WEIGHTS_PER_CALL);
      errors.addAll(spread(sample, measures));
    }
    return errors;
  }

  /** Each call draws the same nodes again. */
  private List<double[]> spread(HeldRows sample, List<double[]> measures) {
    double[] all =
        new SmoothProblem(anchors, sample, null)
            .checked()
            .calls(options)
            .spread(run.afterwards(), nodes, measures);
    return List.of(Flat.split(all, all.length / measures.size()));
  }
}
