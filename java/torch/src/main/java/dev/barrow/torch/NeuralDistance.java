package dev.barrow.torch;

import dev.barrow.ColumnScale;
import dev.barrow.Critic;
import dev.barrow.ModuleSupport;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.Trimming;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Adam;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.hipparchus.util.MathArrays;

/**
 * Estimates the robust Wasserstein distance of order 1 by training a neural critic on its dual
 * problem. The time of a step does not grow with the number of rows. Instances are immutable.
 */
public final class NeuralDistance {
  private static final int BATCH = 512;
  private static final int HIDDEN = 64;
  private static final int ROWS_AT_ONCE = 1 << 14;
  private static final double LEARNING_RATE = 5e-3;

  /** Per unit of the objective. A critic's slope settles half its inverse above 1. */
  private static final double PENALTY = 60;

  private final Trimming trimming;
  private final int steps;
  private final long seed;
  private final ProgressListener progress;

  private NeuralDistance(Trimming trimming, int steps, long seed, ProgressListener progress) {
    this.trimming = Objects.requireNonNull(trimming, "trimming");
    this.steps = ModuleSupport.requireCount(steps, Integer.MAX_VALUE, "steps");
    this.seed = seed;
    this.progress = Objects.requireNonNull(progress, "progress");
  }

  /** {@return the estimator of the distance with this trimming} */
  public static NeuralDistance of(Trimming trimming) {
    return new NeuralDistance(trimming, 1500, 0, ProgressListener.NONE);
  }

  /**
   * {@return a copy that trains for this many steps} The default is 1,500.
   *
   * @throws IllegalArgumentException if the count is below 1
   */
  public NeuralDistance withSteps(int count) {
    return new NeuralDistance(trimming, count, seed, progress);
  }

  /**
   * {@return a copy with this seed for the critic's initial weights and the batches} The default is
   * 0.
   */
  public NeuralDistance withSeed(long seed) {
    return new NeuralDistance(trimming, steps, seed, progress);
  }

  /** {@return a copy that reports the progress of each call to a listener} */
  public NeuralDistance withProgress(ProgressListener listener) {
    return new NeuralDistance(trimming, steps, seed, listener);
  }

  /**
   * {@return the estimated distance, in the data's units} It is not {@linkplain
   * dev.barrow.Score#rescaledDistance rescaled}.
   *
   * @throws IllegalArgumentException if a sample has weights, or the samples differ in their number
   *     of columns
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public double estimate(Sample first, Sample second) {
    if (first.isWeighted() || second.isWeighted()) {
      throw new IllegalArgumentException("the neural estimate takes no weights");
    }
    Ball ball = Ball.around(new SamplePair(first, second), trimming);
    if (ball.unit() == 0) {
      return 0;
    }
    try (var _ = new PointerScope()) {
      Tensor x = Tensors.of(ball.holding(first));
      Tensor y = Tensors.of(ball.holding(second));
      // The trimmed form of the dual gives every row a gradient, not just the extremes.
      Critic objective =
          trimming.isSymmetric()
              ? Critic.trimmed(trimming.first())
              : Critic.trimmed(trimming.first(), trimming.second());
      Network critic = Network.perceptron(seed, first.dimension(), HIDDEN, HIDDEN, HIDDEN, 1);
      Adam optimiser = Training.adam(critic, LEARNING_RATE);
      double size = 1;
      for (int step = 0; step < steps; step++) {
        ModuleSupport.checkInterrupted();
        try (var _ = new PointerScope()) {
          Noise noise = new Noise(seed, step + 1);
          optimiser
              .param_groups()
              .get(0)
              .options()
              .set_lr(LEARNING_RATE * (1 - (double) step / steps));
          Tensor value =
              Losses.critic(
                  objective, critic.apply(batchOf(x, noise)), critic.apply(batchOf(y, noise)));
          Tensor excess =
              Training.excessSlopes(
                      critic, noise.between(noise.rowsOf(x, BATCH), noise.rowsOf(y, BATCH)))
                  .relu();
          size = 0.98 * size + 0.02 * Math.max(0.02, value.item_double());
          // A weak penalty at first lets the critic change its shape.
          double weight = PENALTY * size * Math.min(1, 0.02 + 1.5 * step / steps);
          Training.descend(
              excess.square().mean().mul(new Scalar(weight)).sub(value), critic, optimiser);
        }
        progress.advancedTo((step + 1.0) / steps);
      }
      return ball.unit()
          * Math.max(0, objective.evaluate(scoresOf(critic, x), scoresOf(critic, y)).value());
    }
  }

  private static Tensor batchOf(Tensor rows, Noise noise) {
    return rows.size(0) <= 2 * BATCH ? rows : noise.rowsOf(rows, 2 * BATCH);
  }

  private static double[] scoresOf(Network critic, Tensor rows) {
    DoubleStream.Builder scores = DoubleStream.builder();
    for (long begin = 0; begin < rows.size(0); begin += ROWS_AT_ONCE) {
      try (var _ = new PointerScope()) {
        Arrays.stream(
                Tensors.toSample(
                        critic.apply(
                            rows.narrow(0, begin, Math.min(ROWS_AT_ONCE, rows.size(0) - begin))))
                    .toArray())
            .forEach(scores);
      }
    }
    return scores.build().toArray();
  }

  /**
   * Rows beyond the ball are moved onto it. That shortens no move between the rows that stay after
   * trimming, and keeps far ones from swamping the training.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Ball(double[] centre, double unit) {
    private static final double RADIUS = 6;

    static Ball around(SamplePair pair, Trimming trimming) {
      Ball point = new Ball(ColumnScale.of(pair.pooled()).centres(), 0);

      double reach =
          Math.max(
              point.reachOf(pair.first(), trimming.first()),
              point.reachOf(pair.second(), trimming.second()));
      return new Ball(point.centre(), 3 * reach / RADIUS);
    }

    private double reachOf(Sample sample, double eps) {
      double[] lengths = sample.distancesFrom(centre);
      Arrays.sort(lengths);
      return lengths[Math.max(0, lengths.length - 1 - (int) (eps * lengths.length + 1e-9))];
    }

    Sample holding(Sample sample) {
      double[] values = sample.toArray();
      for (int begin = 0; begin < values.length; begin += centre.length) {
        double[] row =
            MathArrays.ebeSubtract(
                Arrays.copyOfRange(values, begin, begin + centre.length), centre);
        MathArrays.scaleInPlace(1 / Math.max(unit, MathArrays.safeNorm(row) / RADIUS), row);
        System.arraycopy(row, 0, values, begin, row.length);
      }
      return sample.withRows(values);
    }
  }
}
