package dev.barrow;

/** Thrown when the pairs of a {@link SparseCosts} cannot carry all the mass that has to move. */
public final class InfeasibleException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message says which mass cannot move. */
  public InfeasibleException(String message) {
    super(message);
  }
}
