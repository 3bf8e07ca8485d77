package dev.barrow.torch;

import dev.barrow.ModuleSupport;
import dev.barrow.Trimming;

/**
 * The settings with which a {@link RobustGan} trains. Start from {@link #trimming}. Each method
 * throws {@link IllegalArgumentException} for a value outside the ranges below.
 *
 * @param eps the share of the data that may be outliers, which the generator need not learn. It is
 *     at least 0 and below 1, and 0 gives the standard WGAN-GP.
 * @param sigma the standard deviation of Gaussian noise that is added to the critic's input, in the
 *     data's units, or 0 for none
 * @param latentSize the length of the generator's input, from 1 to 2^20
 * @param batchSize the number of real rows in a batch, and of generated ones, from 1 to 2^20
 * @param criticSteps the critic's steps for each of the generator's, from 1 to 2^20
 * @param learningRate Adam's learning rate, above 0. Its decay rates are 0.5 and 0.9.
 * @param penalty the weight of the gradient penalty, above 0
 * @param seed the seed of the batches, the noise and the default networks' initial weights
 */
public record GanSettings(
    double eps,
    double sigma,
    int latentSize,
    int batchSize,
    int criticSteps,
    double learningRate,
    double penalty,
    long seed) {
  /** Checks that the settings are finite and in their ranges. */
  public GanSettings {
    ModuleSupport.requirePositive(Trimming.oneSided(eps).movedMass(), "1 - eps");
    ModuleSupport.requirePositive(sigma == 0 ? 1 : sigma, "a sigma that is not 0");
    ModuleSupport.requireCount(latentSize, 1 << 20, "the latent size");
    ModuleSupport.requireCount(batchSize, 1 << 20, "the batch size");
    ModuleSupport.requireCount(criticSteps, 1 << 20, "the critic's steps");
    ModuleSupport.requirePositive(learningRate, "the learning rate");
    ModuleSupport.requirePositive(penalty, "the penalty");
  }

  /** {@return the default settings for data of which the share {@code eps} may be outliers} */
  public static GanSettings trimming(double eps) {
    return new GanSettings(eps, 0, 64, 64, 5, 2e-4, 10, 0);
  }

  /**
   * {@return a copy that trains on the Gaussian-smoothed distance, with this standard deviation}
   * The default is 0, which is no smoothing.
   */
  public GanSettings withSigma(double sigma) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, penalty, seed);
  }

  /** {@return a copy with this length of the generator's input} The default is 64. */
  public GanSettings withLatentSize(int latentSize) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, penalty, seed);
  }

  /**
   * {@return a copy with this batch size and this number of critic steps for each generator step}
   * The defaults are 64 rows and 5 steps.
   */
  public GanSettings withBatches(int rows, int steps) {
    return new GanSettings(eps, sigma, latentSize, rows, steps, learningRate, penalty, seed);
  }

  /** {@return a copy with this learning rate} The default is 2e-4. */
  public GanSettings withLearningRate(double learningRate) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, penalty, seed);
  }

  /** {@return a copy with this weight of the gradient penalty} The default is 10. */
  public GanSettings withPenalty(double penalty) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, penalty, seed);
  }

  /** {@return a copy with this seed} The default is 0. */
  public GanSettings withSeed(long seed) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, penalty, seed);
  }
}
