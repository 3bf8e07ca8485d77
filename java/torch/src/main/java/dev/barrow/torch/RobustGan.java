package dev.barrow.torch;

import dev.barrow.Critic;
import dev.barrow.ModuleSupport;
import dev.barrow.ProgressListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Adam;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;

/**
 * A Wasserstein GAN with gradient penalty (WGAN-GP) whose generator may ignore a share ε of the
 * data as outliers. It holds the state of one training run, and is not thread-safe. After {@link
 * #close}, training, generating, saving and loading throw {@link IllegalStateException}.
 *
 * <pre>{@code
 * try (RobustGan gan = RobustGan.withDefaultNetworks(data, GanSettings.trimming(0.25))) {
 *   gan.trainTo(10_000, Path.of("gan.checkpoint"), ProgressListener.NONE);
 *   Tensor rows = gan.generate(64, 0);
 * }
 * }</pre>
 */
public final class RobustGan implements AutoCloseable {
  private static final int STEPS_PER_CHECKPOINT = 500;
  private static final int HIDDEN = 128;

  /** Owns the optimisers, and the default networks. */
  private final PointerScope owned;

  private final Tensor data;
  private final GanSettings settings;
  private final Network generator;
  private final Network critic;
  private final Adam generatorOptimiser;
  private final Adam criticOptimiser;
  private Critic objective;
  private long steps;
  private boolean isClosed;

  private RobustGan(
      Tensor data, GanSettings settings, Supplier<Network> generator, Supplier<Network> critic) {
    this.data = data;
    this.settings = settings;
    // Under the form with a maximum, junk still pulls on the generator.
    this.objective = Critic.trimmed(settings.eps(), 0);
    try (PointerScope scope = new PointerScope()) {
      if (data.dim() < 2
          || data.numel() == 0
          || !data.is_floating_point()
          || !data.isfinite().all().item_bool()) {
        throw new IllegalArgumentException(
            "the data must be rows of finite floating-point numbers");
      }
      this.generator = generator.get();
      this.critic = critic.get();
      this.generatorOptimiser = Training.adam(this.generator, settings.learningRate());
      this.criticOptimiser = Training.adam(this.critic, settings.learningRate());
      this.owned = scope.extend();
    }
  }

  /**
   * {@return a GAN that is ready to train the caller's networks} Closing it does not free them.
   *
   * @param data the training data, whose first axis runs over its rows. It is not copied.
   * @param generator turns rows of standard normal numbers into rows like the data's
   * @param critic gives each row one score
   * @throws IllegalArgumentException unless the data has two or more axes, and holds finite
   *     floating-point numbers
   */
  public static RobustGan of(Tensor data, Network generator, Network critic, GanSettings settings) {
    return new RobustGan(data, settings, () -> generator, () -> critic);
  }

  /**
   * {@return a GAN whose generator and critic each have two hidden layers of 128 units}
   *
   * @param data as for {@link #of}, in single precision and on the CPU. Its values should be of the
   *     order of 1.
   * @throws IllegalArgumentException unless the data has two or more axes, and holds finite
   *     floating-point numbers
   */
  public static RobustGan withDefaultNetworks(Tensor data, GanSettings settings) {
    return new RobustGan(
        data,
        settings,
        () ->
            Network.perceptron(
                settings.seed(), settings.latentSize(), HIDDEN, HIDDEN, Tensors.columnsOf(data)),
        () -> Network.perceptron(~settings.seed(), Tensors.columnsOf(data), HIDDEN, HIDDEN, 1));
  }

  /**
   * Sets the device that computes the critic's objective. Networks and data on a GPU need this.
   *
   * @param device that GPU, opened on PyTorch's current stream
   */
  public void reduceOn(dev.barrow.Device device) {
    objective = objective.on(device);
  }

  /** {@return how many steps the generator has taken} */
  public long steps() {
    return steps;
  }

  /**
   * Trains until the generator has taken {@code total} steps, counting those that it took before.
   *
   * @throws java.util.concurrent.CancellationException if the thread is interrupted, which stops
   *     the training between two steps
   */
  public void trainTo(long total, ProgressListener progress) {
    requireOpen();
    for (long begin = steps; steps < total; ) {
      ModuleSupport.checkInterrupted();
      step();
      steps++;
      progress.advancedTo((double) (steps - begin) / (double) (total - begin));
    }
  }

  /**
   * Trains as {@link #trainTo(long, ProgressListener)} does, with a checkpoint. It resumes from
   * that file if it exists, and writes it every 500 steps and at the end. The result equals that of
   * an uninterrupted run.
   *
   * @throws IOException if {@link #load} or {@link #save} fails
   */
  public void trainTo(long total, Path checkpoint, ProgressListener progress) throws IOException {
    if (Files.exists(checkpoint)) {
      load(checkpoint);
    } else {
      save(checkpoint);
    }
    while (steps < total) {
      long end = Math.min(total, steps + STEPS_PER_CHECKPOINT);
      trainTo(end, progress.step((double) steps / (double) total, (double) end / (double) total));
      save(checkpoint);
    }
  }

  private void step() {
    try (var _ = new PointerScope()) {
      Noise noise = new Noise(settings.seed(), steps + 1);
      int size = settings.batchSize();
      Tensor fakes = withoutGradient(noise, size * settings.criticSteps());
      for (int i = 0; i < settings.criticSteps(); i++) {
        Tensor real = blurred(noise.rowsOf(data, size), noise);
        Tensor fake = blurred(fakes.narrow(0, (long) i * size, size), noise);
        Tensor scores = scoresOf(torch.cat(new TensorVector(real, fake)));
        Tensor penalty =
            Training.excessSlopes(critic, noise.between(real, fake))
                .square()
                .mean()
                .mul(new Scalar(settings.penalty()));
        Training.descend(
            penalty.sub(
                Losses.critic(objective, scores.narrow(0, 0, size), scores.narrow(0, size, size))),
            critic,
            criticOptimiser);
      }
      Training.descend(
          scoresOf(blurred(generated(noise, size), noise)).mean().neg(),
          generator,
          generatorOptimiser);
    }
  }

  private Tensor scoresOf(Tensor rows) {
    Tensor scores = critic.apply(rows);
    if (scores.numel() != rows.size(0)) {
      throw new IllegalArgumentException(
          "the critic gave " + scores.numel() + " scores for " + rows.size(0) + " rows");
    }
    return scores.reshape(-1);
  }

  private Tensor blurred(Tensor rows, Noise noise) {
    return settings.sigma() == 0
        ? rows
        : rows.add(noise.normal(rows.shape()).to(rows), new Scalar(settings.sigma()));
  }

  private Tensor generated(Noise noise, int count) {
    Tensor rows = generator.apply(noise.normal(count, settings.latentSize()).to(data));
    long[] shape = data.shape();
    shape[0] = count;
    if (rows.numel() != (long) count * Tensors.columnsOf(data)) {
      throw new IllegalArgumentException(
          "the generator gave the shape "
              + Arrays.toString(rows.shape())
              + ", not "
              + Arrays.toString(shape));
    }
    return rows.reshape(shape);
  }

  private Tensor withoutGradient(Noise noise, int count) {
    try (var _ = new NoGradGuard()) {
      return generated(noise, count);
    }
  }

  /**
   * {@return {@code count} generated rows, shaped like the data's} The tensor belongs to the
   * caller's {@link PointerScope}.
   *
   * @throws IllegalArgumentException if the count is below 1
   */
  public Tensor generate(int count, long seed) {
    requireOpen();
    try (PointerScope scope = new PointerScope()) {
      return Tensors.escaping(
          scope,
          withoutGradient(
              new Noise(seed, -1), ModuleSupport.requireCount(count, Integer.MAX_VALUE, "rows")));
    }
  }

  /**
   * Writes a checkpoint of the networks, the optimisers and the number of steps, atomically.
   *
   * @throws IOException if the file cannot be written
   */
  public void save(Path file) throws IOException {
    checkpoint().write(file, steps);
  }

  /**
   * Restores the state that {@link #save} wrote.
   *
   * @throws IOException if the file cannot be read, is damaged, or comes from a run with other
   *     settings or networks. The state is then unchanged.
   */
  public void load(Path file) throws IOException {
    steps = checkpoint().read(file);
  }

  private Checkpoint checkpoint() {
    requireOpen();
    return new Checkpoint(
        settings, List.of(generator, critic), List.of(generatorOptimiser, criticOptimiser));
  }

  private void requireOpen() {
    if (isClosed) {
      throw new IllegalStateException("the GAN is closed");
    }
  }

  /** Frees the optimisers and the default networks. */
  @Override
  public void close() {
    isClosed = true;
    owned.deallocate();
  }
}
