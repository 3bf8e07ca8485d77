package dev.barrow.spi;

/** A back end's entropic solver, as {@code sinkhorn.h} describes it. */
@FunctionalInterface
public interface SinkhornKernel {
  /** Solves a batch of problems, and writes a status and a message for each. */
  void solve(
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
}
