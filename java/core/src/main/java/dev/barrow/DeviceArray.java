package dev.barrow;

/**
 * A row-major table in a GPU's memory. The {@code barrow-cuda} module makes these from pointers.
 */
public final class DeviceArray extends Points {
  @SuppressWarnings("UnusedVariable") // Holding it is its use.
  private final Object owner;

  /** Describes memory that stays valid while {@code owner} is reachable. */
  public DeviceArray(long address, int rows, int columns, boolean isFloat, Object owner) {
    super(address, rowsIn((long) rows * columns, columns), columns, isFloat);
    if (address == 0 || address % (isFloat ? Float.BYTES : Double.BYTES) != 0) {
      throw new IllegalArgumentException("a device pointer must be aligned, and not null");
    }
    this.owner = owner;
  }

  @Override
  double get(int row, int column) {
    throw new UnsupportedOperationException("these rows are on a GPU");
  }

  @Override
  void requireFinite(String noun) {
    // The kernels check what they read.
  }

  void requireShape(int rows, int columns, boolean isFloat, String role) {
    if (rows != rows() || columns != columns() || isFloat != isFloat()) {
      throw new IllegalArgumentException(
          String.format(
              "%s must be %d x %d %s", role, rows, columns, isFloat ? "floats" : "doubles"));
    }
  }
}
