package dev.barrow.spi;

/**
 * One native library: how to open its device, and its kernels. The headers in {@code
 * native/include/barrow} describe their arguments and statuses.
 */
public interface Backend {
  /**
   * Opens a device, and writes its handle, its memory budget and its description.
   *
   * @return a status
   */
  int open(long[] handle, long[] budget, byte[] description, byte[] message);

  /** Frees a device on which no call is running. */
  void close(long handle);

  /** {@return the entropic solver} */
  SinkhornKernel sinkhorn();

  /** {@return the reduction of a critic's scores} */
  CriticKernel critic();
}
