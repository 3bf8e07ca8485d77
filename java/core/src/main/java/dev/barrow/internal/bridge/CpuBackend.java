package dev.barrow.internal.bridge;

import com.sun.management.OperatingSystemMXBean;
import dev.barrow.presets.cpu.CpuNative;
import dev.barrow.spi.Backend;
import dev.barrow.spi.CriticKernel;
import dev.barrow.spi.SinkhornKernel;
import java.lang.management.ManagementFactory;

/** The CPU library as a back end. */
public record CpuBackend(int threads, long memoryBytes) implements Backend {
  public CpuBackend {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, but is " + threads);
    }
    if (memoryBytes < 1) {
      throw new IllegalArgumentException("the memory budget must be positive: " + memoryBytes);
    }
  }

  /** Returns a back end with half the memory that the machine or container allows. */
  public static CpuBackend withThreads(int threads) {
    return new CpuBackend(
        threads,
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize()
            / 2);
  }

  @Override
  public int open(long[] handle, long[] budget, byte[] description, byte[] message) {
    int status = CpuNative.describeSimd(description, message);
    if (status == CpuNative.kOk) {
      handle[0] = CpuNative.openCpu(threads, memoryBytes);
      budget[0] = memoryBytes;
      if (handle[0] == 0) {
        throw Failure.outOfMemory("no native memory is left for a device");
      }
    }
    return status;
  }

  @Override
  public void close(long handle) {
    CpuNative.closeCpu(handle);
  }

  @Override
  public SinkhornKernel sinkhorn() {
    return CpuNative::solveSinkhorn;
  }

  @Override
  public CriticKernel critic() {
    return CpuNative::reduceCritic;
  }
}
