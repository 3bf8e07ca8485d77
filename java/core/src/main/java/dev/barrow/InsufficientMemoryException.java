package dev.barrow;

/** Thrown when a problem exceeds a device's memory budget, the Java heap or a limit on size. */
public final class InsufficientMemoryException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message says which limit was exceeded. */
  public InsufficientMemoryException(String message) {
    super(message);
  }
}
