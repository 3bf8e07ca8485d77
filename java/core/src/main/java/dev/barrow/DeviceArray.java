package dev.barrow;

import dev.barrow.internal.bridge.DevicePoints;
import dev.barrow.internal.bridge.Facade;

/**
 * A row-major table in a GPU's memory. The {@code barrow-cuda} module makes these from pointers.
 */
public final class DeviceArray extends Facade<DevicePoints> {
  /** Describes memory that stays valid while {@code owner} is reachable. */
  public DeviceArray(long address, int rows, int columns, boolean isFloat, Object owner) {
    super(new DevicePoints(address, rows, columns, isFloat, owner));
  }
}
