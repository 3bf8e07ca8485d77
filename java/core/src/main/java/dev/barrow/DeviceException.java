package dev.barrow;

/** A device, or the native library behind it, is missing or has failed. */
public final class DeviceException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** Takes the reason. */
  public DeviceException(String message) {
    super(message);
  }
}
