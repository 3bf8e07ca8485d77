package dev.barrow;

/** A computation failed although its input was well formed. */
public class BarrowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BarrowException(String message) {
    super(message);
  }
}
