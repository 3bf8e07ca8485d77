package dev.barrow;

/** A problem does not fit the memory that it may use. */
public final class InsufficientMemoryException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** Takes the reason. */
  public InsufficientMemoryException(String message) {
    super(message);
  }
}
