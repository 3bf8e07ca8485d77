package dev.barrow;

/**
 * The moves of a transport plan, in the order of their first rows. An exact plan has fewer moves
 * than there are rows in both samples together. Sinkhorn's has up to one for each pair of rows.
 * Rows and moves count from 0.
 */
public final class Plan {
  /** The most moves that Sinkhorn's plan may have. They take 16 bytes each, so 2 GiB in all. */
  public static final int MOST_MOVES = 1 << 27;

  private final int[] firstRows;
  private final int[] secondRows;
  private final double[] masses;

  Plan(int[] firstRows, int[] secondRows, double[] masses) {
    this.firstRows = firstRows;
    this.secondRows = secondRows;
    this.masses = masses;
  }

  /** {@return the number of moves} */
  public int size() {
    return masses.length;
  }

  /**
   * {@return the row of the first sample that a move starts from}
   *
   * @param move from 0 to {@link #size} − 1
   * @throws IndexOutOfBoundsException if there is no such move
   */
  public int firstRow(int move) {
    return firstRows[move];
  }

  /**
   * {@return the row of the second sample that a move ends at}
   *
   * @param move from 0 to {@link #size} − 1
   * @throws IndexOutOfBoundsException if there is no such move
   */
  public int secondRow(int move) {
    return secondRows[move];
  }

  /**
   * {@return the mass of a move, which is positive} Each sample has a mass of 1 in all.
   *
   * @param move from 0 to {@link #size} − 1
   * @throws IndexOutOfBoundsException if there is no such move
   */
  public double mass(int move) {
    return masses[move];
  }
}
