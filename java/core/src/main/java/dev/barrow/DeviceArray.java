package dev.barrow;

import dev.barrow.internal.bridge.DevicePoints;

/**
 * A row-major matrix in a GPU's memory. {@code Cuda.array} in the {@code barrow-cuda} module makes
 * one from a pointer.
 */
public final class DeviceArray {
  final DevicePoints points;

  /**
   * Describes memory on a GPU, without copying it.
   *
   * @param isFloat true for floats, and false for doubles
   * @param owner an object that keeps the memory valid for as long as it is reachable
   * @throws IllegalArgumentException if the address is 0 or not aligned to the elements, or the
   *     matrix is empty or has more than 2^28 rows or at least 2^29 elements
   */
  public DeviceArray(long address, int rows, int columns, boolean isFloat, Object owner) {
    points = new DevicePoints(address, rows, columns, isFloat, owner);
  }
}
