package dev.barrow.internal.bridge;

/** A table in a GPU's memory, which stays valid while its owner is reachable. */
public final class DevicePoints extends Points {
  @SuppressWarnings("UnusedVariable") // Holding it is its use.
  private final Object owner;

  public DevicePoints(long address, int rows, int columns, boolean isFloat, Object owner) {
    super(address, rowsIn((long) rows * columns, columns), columns, isFloat);
    if (address == 0 || address % (isFloat ? Float.BYTES : Double.BYTES) != 0) {
      throw new IllegalArgumentException("a device pointer must be aligned, and not null");
    }
    this.owner = owner;
  }

  @Override
  public double get(int row, int column) {
    throw new UnsupportedOperationException("these rows are on a GPU");
  }

  @Override
  public void requireFinite(String noun) {
    // The kernels check what they read.
  }

  public void requireShape(int rows, int columns, boolean isFloat, String role) {
    if (rows != rows() || columns != columns() || isFloat != isFloat()) {
      throw new IllegalArgumentException(
          String.format(
              "%s must be %d x %d %s", role, rows, columns, isFloat ? "floats" : "doubles"));
    }
  }
}
