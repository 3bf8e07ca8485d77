package dev.barrow;

import dev.barrow.internal.bridge.DevicePoints;

/**
 * A row-major table in a GPU's memory. The {@code barrow-cuda} module makes these from pointers.
 */
public final class DeviceArray {
  final DevicePoints points;

  /** Describes memory that stays valid while {@code owner} is reachable. */
  public DeviceArray(long address, int rows, int columns, boolean isFloat, Object owner) {
    points = new DevicePoints(address, rows, columns, isFloat, owner);
  }
}
