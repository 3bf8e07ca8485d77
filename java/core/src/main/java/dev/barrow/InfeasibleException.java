package dev.barrow;

/** The allowed pairs cannot carry the mass that has to move. */
public final class InfeasibleException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** Takes the reason. */
  public InfeasibleException(String message) {
    super(message);
  }
}
