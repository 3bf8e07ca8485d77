package dev.barrow.cli;

import dev.barrow.SmoothWasserstein;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that chooses a smooth distance. */
final class SigmaOption {
  @Option(
      names = "--sigma",
      paramLabel = "SIGMA",
      description =
          "The standard deviation of the Gaussian smoothing. By default it is chosen from the"
              + " data.")
  private @Nullable Double sigma;

  boolean isGiven() {
    return sigma != null;
  }

  SmoothWasserstein distance(Inputs inputs) {
    return distance(sigma, inputs);
  }

  static SmoothWasserstein distance(@Nullable Double sigma, Inputs inputs) {
    return of(sigma).withSeed(inputs.seed()).on(inputs.device()).withProgress(inputs.progress());
  }

  SmoothWasserstein distance(long seed) {
    return of(sigma).withSeed(seed);
  }

  private static SmoothWasserstein of(@Nullable Double sigma) {
    return sigma == null
        ? SmoothWasserstein.withDefaultSigma()
        : SmoothWasserstein.withSigma(sigma);
  }
}
