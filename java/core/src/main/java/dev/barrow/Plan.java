package dev.barrow;

import dev.barrow.internal.bridge.ExactSolution;

/**
 * The moves of an optimal plan, in the order of their first rows. There are fewer of them than rows
 * in both samples together. Rows count from 0.
 */
public final class Plan {
  private final int[] firstRows;
  private final int[] secondRows;
  private final double[] masses;

  Plan(ExactSolution solution) {
    firstRows = solution.firstRows();
    secondRows = solution.secondRows();
    masses = solution.masses();
  }

  /** Returns the number of moves. */
  public int size() {
    return masses.length;
  }

  /** Returns the row of the first sample that a move starts from. */
  public int firstRow(int move) {
    return firstRows[move];
  }

  /** Returns the row of the second sample that a move ends at. */
  public int secondRow(int move) {
    return secondRows[move];
  }

  /** Returns the mass of a move, which is positive. */
  public double mass(int move) {
    return masses[move];
  }
}
