package dev.barrow;

/** A computation failed although its input was well formed. */
public class BarrowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes the reason. */
  public BarrowException(String message) {
    super(message);
  }
}
