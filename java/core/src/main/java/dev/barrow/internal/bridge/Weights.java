package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The masses of some rows: equal, or in proportion to given weights. */
public final class Weights {
  private final int rows;
  private final @Nullable Numbers given;

  /** The total is kept as two factors, because it may overflow. */
  private final double largest;

  private final double totalOverLargest;

  private Weights(int rows, @Nullable Numbers given, double largest, double totalOverLargest) {
    this.rows = rows;
    this.given = given;
    this.largest = largest;
    this.totalOverLargest = totalOverLargest;
  }

  public static Weights uniform(int rows) {
    return new Weights(rows, null, 1, rows);
  }

  /** Returns other weights for as many rows. */
  public Weights replacedBy(double[] weights) {
    if (weights.length != rows) {
      throw new IllegalArgumentException(
          "there are " + weights.length + " weights for " + rows + " rows");
    }
    Numbers copy = Numbers.copyOf(weights, 1).requireNonNegative("weight");
    double most = 0;
    for (double weight : weights) {
      most = weight > most ? weight : most;
    }
    if (most == 0) {
      throw new IllegalArgumentException("all " + rows + " weights are zero");
    }
    double total = 0;
    for (double weight : weights) {
      total += weight / most;
    }
    return new Weights(rows, copy, most, total);
  }

  public int rows() {
    return rows;
  }

  /** Returns the weights as they were given, or none. */
  public double[] given() {
    return given == null ? new double[0] : given.toArray();
  }

  public boolean areGiven() {
    return given != null;
  }

  public double mass(int row) {
    return relativeWeight(row) / totalOverLargest;
  }

  public double[] masses() {
    return IntStream.range(0, rows).mapToDouble(this::mass).toArray();
  }

  int[] rowsWithMass() {
    return given == null
        ? IntStream.range(0, rows).toArray()
        : IntStream.range(0, rows).filter(row -> mass(row) > 0).toArray();
  }

  public Weights select(int[] chosen) {
    Weights equal = uniform(chosen.length);
    return given == null
        ? equal
        : equal.replacedBy(Arrays.stream(chosen).mapToDouble(this::mass).toArray());
  }

  public Weights withoutEmptyRows() {
    return given == null ? this : select(rowsWithMass());
  }

  /** Rounds once, so that k of n equal rows have a mass of exactly k / n. */
  public double massOf(IntPredicate isChosen) {
    return IntStream.range(0, rows).filter(isChosen).mapToDouble(this::relativeWeight).sum()
        / totalOverLargest;
  }

  /** The number of equal rows whose mean would vary as much. */
  public double effectiveRows() {
    return given == null
        ? rows
        : 1 / IntStream.range(0, rows).mapToDouble(row -> mass(row) * mass(row)).sum();
  }

  private double relativeWeight(int row) {
    return given == null ? 1 : given.get(row, 0) / largest;
  }

  /** Writes these as the weights of the {@code index}th of a native call's samples. */
  void describe(long[] fields, int index, Scratch scratch) {
    int at = index * CpuNative.kSampleFields;
    fields[at + CpuNative.kSampleWeights] = given == null ? 0 : given.inputAddress(scratch);
    fields[at + CpuNative.kSampleRows] = rows;
  }
}
