package dev.barrow.cuda;

import dev.barrow.presets.cuda.CudaNative;
import dev.barrow.spi.CriticKernel;
import dev.barrow.spi.GpuBackend;
import dev.barrow.spi.SinkhornKernel;

/** The CUDA library as a back end. Applications use {@link Cuda}. */
public final class CudaBackend implements GpuBackend {
  private final int ordinal;
  private final long stream;
  private final long memoryBytes;

  /** Creates the back end of the first GPU, for {@link java.util.ServiceLoader}. */
  public CudaBackend() {
    this(0, 0, 0);
  }

  CudaBackend(int ordinal, long stream, long memoryBytes) {
    this.ordinal = ordinal;
    this.stream = stream;
    this.memoryBytes = memoryBytes;
  }

  @Override
  public String name() {
    return "cuda";
  }

  @Override
  public GpuBackend withOrdinal(int ordinal) {
    return new CudaBackend(ordinal, stream, memoryBytes);
  }

  @Override
  public int open(long[] handle, long[] budget, byte[] description, byte[] message) {
    return CudaNative.openCuda(ordinal, stream, memoryBytes, handle, budget, description, message);
  }

  @Override
  public void close(long handle) {
    CudaNative.closeCuda(handle);
  }

  @Override
  public int upload(long handle, long[] sample, long[] address, byte[] message) {
    return CudaNative.uploadCuda(handle, sample, address, message);
  }

  @Override
  public void free(long handle, long address) {
    CudaNative.freeCuda(handle, address);
  }

  @Override
  public SinkhornKernel sinkhorn() {
    return CudaNative::solveSinkhornCuda;
  }

  @Override
  public CriticKernel critic() {
    return CudaNative::reduceCriticCuda;
  }
}
