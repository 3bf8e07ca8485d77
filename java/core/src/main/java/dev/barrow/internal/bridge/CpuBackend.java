package dev.barrow.internal.bridge;

import dev.barrow.InsufficientMemoryException;
import dev.barrow.internal.Checks;
import dev.barrow.presets.cpu.CpuNative;
import dev.barrow.spi.Backend;

/** The CPU library as a back end. */
public record CpuBackend(int threads, long memoryBytes) implements Backend {
  public CpuBackend {
    Checks.count(threads, Integer.MAX_VALUE, "threads");
    if (memoryBytes < 1) {
      throw new IllegalArgumentException("the memory budget must be positive: " + memoryBytes);
    }
  }

  @Override
  public int open(long[] handle, long[] budget, byte[] description, byte[] message) {
    int status = CpuNative.describeSimd(description, message);
    if (status == CpuNative.kOk) {
      handle[0] = CpuNative.openCpu(threads, memoryBytes);
      budget[0] = memoryBytes;
      if (handle[0] == 0) {
        throw new InsufficientMemoryException("no native memory is left for a device");
      }
    }
    return status;
  }

  @Override
  public void close(long handle) {
    CpuNative.closeCpu(handle);
  }

  @Override
  public void solveSinkhorn(
      long handle,
      long control,
      double[] measure,
      double[] options,
      int count,
      long[] samples,
      long[] gradients,
      double[] values,
      int[] statuses,
      byte[] messages) {
    CpuNative.solveSinkhorn(
        handle, control, measure, options, count, samples, gradients, values, statuses, messages);
  }

  @Override
  public int reduceCritic(
      long handle,
      long control,
      double[] measure,
      int objective,
      long[] scores,
      long[] outputs,
      byte[] message) {
    return CpuNative.reduceCritic(handle, control, measure, objective, scores, outputs, message);
  }
}
