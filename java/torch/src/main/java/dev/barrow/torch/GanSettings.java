package dev.barrow.torch;

import dev.barrow.ModuleSupport;
import dev.barrow.Trimming;

/**
 * How a {@link RobustGan} trains.
 *
 * @param eps the share of the data that the generator need not learn; 0 is the standard WGAN-GP
 * @param sigma the standard deviation of the noise on what the critic sees; 0 is none
 * @param latentSize the length of the generator's input
 * @param batchSize the rows of each kind in a step
 * @param criticSteps the critic's steps for each of the generator's
 * @param learningRate Adam's, whose decay rates are 0.5 and 0.9
 * @param penalty the weight of the gradient penalty
 * @param seed of the batches and the noise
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
  /** Checks the settings. */
  public GanSettings {
    ModuleSupport.requirePositive(Trimming.oneSided(eps).movedMass(), "1 - eps");
    ModuleSupport.requirePositive(sigma == 0 ? 1 : sigma, "a sigma that is not 0");
    ModuleSupport.requireCount(latentSize, 1 << 20, "the latent size");
    ModuleSupport.requireCount(batchSize, 1 << 20, "the batch size");
    ModuleSupport.requireCount(criticSteps, 1 << 20, "the critic's steps");
    ModuleSupport.requirePositive(learningRate, "the learning rate");
    ModuleSupport.requirePositive(penalty, "the penalty");
  }

  /**
   * Returns 64 latent numbers, batches of 64, five critic steps, a rate of 2e-4 and a penalty of
   * 10.
   */
  public static GanSettings trimming(double eps) {
    return new GanSettings(eps, 0, 64, 64, 5, 2e-4, 10, 0);
  }

  /** Trains on the Gaussian-smoothed distance. */
  public GanSettings withSigma(double other) {
    return new GanSettings(
        eps, other, latentSize, batchSize, criticSteps, learningRate, penalty, seed);
  }

  /** Sets the length of the generator's input. */
  public GanSettings withLatentSize(int other) {
    return new GanSettings(eps, sigma, other, batchSize, criticSteps, learningRate, penalty, seed);
  }

  /** Sets the rows in a batch, and the critic's steps for each of the generator's. */
  public GanSettings withBatches(int rows, int steps) {
    return new GanSettings(eps, sigma, latentSize, rows, steps, learningRate, penalty, seed);
  }

  /** Sets Adam's rate. */
  public GanSettings withLearningRate(double other) {
    return new GanSettings(eps, sigma, latentSize, batchSize, criticSteps, other, penalty, seed);
  }

  /** Sets the weight of the gradient penalty. */
  public GanSettings withPenalty(double other) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, other, seed);
  }

  /** Draws other batches and noise. */
  public GanSettings withSeed(long other) {
    return new GanSettings(
        eps, sigma, latentSize, batchSize, criticSteps, learningRate, penalty, other);
  }
}
