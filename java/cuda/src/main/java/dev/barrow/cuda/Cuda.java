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

  /** {@return the first GPU, with four fifths of its free memory as the budget} */
  public static Device open() {
    return Device.open(new CudaBackend());
  }

  /**
   * {@return a GPU with a budget for its memory} A batch that needs more is split.
   *
   * @param ordinal the GPU's number, from 0
   * @throws IllegalArgumentException if {@code memoryBytes} is below 1
   */
  public static Device open(int ordinal, long memoryBytes) {
    if (memoryBytes < 1) {
      throw new IllegalArgumentException("the memory budget must be positive: " + memoryBytes);
    }
    return Device.open(new CudaBackend(ordinal, 0, memoryBytes));
  }

  /**
   * {@return a GPU whose calls run after the work that is queued on a stream} The other factories
   * use the default stream. The budget is four fifths of the free memory.
   *
   * @param ordinal the GPU's number, from 0
   * @param stream a stream that outlives the device
   */
  public static Device open(int ordinal, CUstream_st stream) {
    return Device.open(new CudaBackend(ordinal, stream.address(), 0));
  }

  /**
   * {@return a view of a row-major matrix of floats on a GPU, starting at the pointer's position}
   * Nothing is copied.
   *
   * @throws IllegalArgumentException if the matrix is empty, the pointer is null, or it has a limit
   *     and the matrix does not fit
   */
  public static DeviceArray array(FloatPointer pointer, int rows, int columns) {
    return array(pointer, rows, columns, Float.BYTES);
  }

  /** {@return a view like that of {@link #array(FloatPointer, int, int)}, for doubles} */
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
