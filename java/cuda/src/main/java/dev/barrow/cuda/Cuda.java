package dev.barrow.cuda;

import dev.barrow.Device;
import dev.barrow.DeviceArray;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Opens NVIDIA GPUs, and describes memory that is already on them. Opening throws {@link
 * dev.barrow.DeviceException} with the reason if there is no usable GPU.
 */
public final class Cuda {
  private Cuda() {}

  /** Opens the first GPU, with four fifths of its free memory as the budget. */
  public static Device open() {
    return Device.open(new CudaBackend());
  }

  /** Opens a GPU with a budget for its memory. Batches that need more are split. */
  public static Device open(int ordinal, long memoryBytes) {
    if (memoryBytes < 1) {
      throw new IllegalArgumentException("the memory budget must be positive: " + memoryBytes);
    }
    return Device.open(new CudaBackend(ordinal, 0, memoryBytes));
  }

  /**
   * Opens a GPU whose calls come after the work that is on {@code stream}, which must outlive the
   * device. The other factories use the default stream.
   */
  public static Device open(int ordinal, CUstream_st stream) {
    return Device.open(new CudaBackend(ordinal, stream.address(), 0));
  }

  /** Describes row-major floats on a GPU, from the pointer's position on. Nothing is copied. */
  public static DeviceArray array(FloatPointer pointer, int rows, int columns) {
    return array(pointer, rows, columns, Float.BYTES);
  }

  /** Like {@link #array(FloatPointer, int, int)}, for doubles. */
  public static DeviceArray array(DoublePointer pointer, int rows, int columns) {
    return array(pointer, rows, columns, Double.BYTES);
  }

  private static DeviceArray array(Pointer pointer, int rows, int columns, int bytesEach) {
    // A pointer from cudaMalloc has no limit, and then its size is the caller's word.
    long remaining = pointer.limit() - pointer.position();
    if (pointer.limit() > 0 && remaining < (long) rows * columns) {
      throw new IllegalArgumentException(
          "the pointer has " + remaining + " numbers, not " + rows + " x " + columns);
    }
    long address = pointer.address() + pointer.position() * bytesEach;
    return new DeviceArray(address, rows, columns, bytesEach == Float.BYTES, pointer);
  }
}
