package dev.barrow.spi;

/** A back end's reduction of a critic's scores, as {@code critic.h} describes it. */
@FunctionalInterface
public interface CriticKernel {
  /**
   * Evaluates an objective on batches of scores.
   *
   * @return a status
   */
  int reduce(
      long handle,
      long control,
      double[] measure,
      int objective,
      long[] scores,
      long[] outputs,
      byte[] message);
}
