package dev.barrow;

/** Thrown when a device, or the native library behind it, is missing or has failed. */
public final class DeviceException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message says what is missing or has failed. */
  public DeviceException(String message) {
    super(message);
  }
}
