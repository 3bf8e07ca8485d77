package dev.barrow;

/**
 * Thrown when a computation fails although its input is valid. Invalid input gives an {@link
 * IllegalArgumentException} instead.
 */
public class BarrowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message says what failed. */
  public BarrowException(String message) {
    super(message);
  }
}
