package dev.barrow.spi;

/**
 * One native library's functions. The headers in {@code native/include/barrow} describe their
 * arguments and statuses.
 */
public interface Backend {
  /** Opens a device, and writes its handle, its memory budget and its description. */
  int open(long[] handle, long[] budget, byte[] description, byte[] message);

  /** Frees a device on which no call is running. */
  void close(long handle);

  /** Solves a batch of entropic problems. */
  void solveSinkhorn(
      long handle,
      long control,
      double[] measure,
      double[] options,
      int count,
      long[] samples,
      long[] gradients,
      double[] values,
      int[] statuses,
      byte[] messages);

  /** Evaluates a critic's objective on batches of scores. */
  int reduceCritic(
      long handle,
      long control,
      double[] measure,
      int objective,
      long[] scores,
      long[] outputs,
      byte[] message);
}
