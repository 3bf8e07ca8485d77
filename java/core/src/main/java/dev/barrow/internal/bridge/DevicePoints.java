package dev.barrow.internal.bridge;

/** A table in a GPU's memory, which stays valid while its owner is reachable. */
public final class DevicePoints extends Points {
  private final long address;
  private final Object owner;

  public DevicePoints(long address, int rows, int columns, boolean isFloat, Object owner) {
    super(rowsIn((long) rows * columns, columns), columns, isFloat);
    if (address == 0 || address % (isFloat ? Float.BYTES : Double.BYTES) != 0) {
      throw new IllegalArgumentException("a device pointer must be aligned, and not null");
    }
    this.address = address;
    this.owner = owner;
  }

  @Override
  long inputAddress(Scratch scratch) {
    scratch.keep(owner);
    return address;
  }

  @Override
  long outputAddress(Scratch scratch) {
    return inputAddress(scratch);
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
