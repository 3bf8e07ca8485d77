package dev.barrow.spi;

/**
 * A back end with memory of its own. {@link dev.barrow.Device#open(String)} finds these with {@link
 * java.util.ServiceLoader}.
 */
public interface GpuBackend extends Backend {
  /** {@return the name by which users ask for this back end} */
  String name();

  /** {@return this back end for another of its GPUs} */
  GpuBackend withOrdinal(int ordinal);

  /**
   * Copies a sample's points to the device, and writes their address there.
   *
   * @return a status
   */
  int upload(long handle, long[] sample, long[] address, byte[] message);

  /** Frees what {@link #upload} allocated. */
  void free(long handle, long address);
}
