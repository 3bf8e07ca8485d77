package dev.barrow.hypothesis;

import dev.barrow.internal.Indices;
import java.util.Arrays;

/** One sample's rows among those that are screened, and which of them have been set aside. */
final class Side {
  private final int begin;
  private final double[] masses;
  private final boolean[] isAside;
  private int keptRows;
  private double lost;

  Side(int begin, double[] masses) {
    this.begin = begin;
    this.masses = masses;
    this.isAside = new boolean[masses.length];
    this.keptRows = masses.length;
  }

  double lost() {
    return lost;
  }

  int keptRows() {
    return keptRows;
  }

  /** Adds up this side's part of a number that each pooled row has. */
  double totalOf(double[] pooled) {
    return Arrays.stream(pooled, begin, begin + masses.length).sum();
  }

  boolean keeps(int row) {
    return row >= begin && row - begin < masses.length && !isAside[row - begin];
  }

  double keptMass(int[] rows) {
    double mass = 0;
    for (int row : rows) {
      mass += keeps(row) ? masses[row - begin] : 0;
    }
    return mass;
  }

  double lostMass(int[] rows) {
    return Arrays.stream(rows)
        .map(row -> row - begin)
        .filter(own -> own >= 0 && own < masses.length && isAside[own])
        .mapToDouble(own -> masses[own])
        .sum();
  }

  int keptCount(int[] rows) {
    return (int) Arrays.stream(rows).filter(this::keeps).count();
  }

  /** Sets whole rows aside until they reach this mass, but never the last one. */
  void setAside(int[] rows, double mass) {
    double left = mass;
    for (int row : rows) {
      if (left > 1e-9 * mass && mass > 0 && keptRows > 1 && keeps(row)) {
        isAside[row - begin] = true;
        keptRows--;
        lost += masses[row - begin];
        left -= masses[row - begin];
      }
    }
  }

  /** Counts from this side's first row. */
  int[] kept() {
    return Indices.where(masses.length, row -> !isAside[row]);
  }

  int[] aside() {
    return Indices.where(masses.length, row -> isAside[row]);
  }
}
