package dev.barrow.hypothesis;

import dev.barrow.CostMatrix;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Neighbours;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Two sets of columns of the same rows, and the ways to pair them anew. */
final class PairedRows {
  private final Sample first;
  private final Sample second;
  private final double[] firstValues;
  private final double[] secondValues;

  /** Which row of each set makes each row of a sample. */
  @SuppressWarnings("ArrayRecordComponent")
  record Pairing(int[] firstRows, int[] secondRows) {}

  PairedRows(Sample first, Sample second) {
    this.first = first;
    this.second = second;
    this.firstValues = first.toArray();
    this.secondValues = second.toArray();
  }

  int size() {
    return first.size();
  }

  Pairing observed() {
    return pairedWith(IntStream.range(0, size()).toArray());
  }

  Pairing shuffled(RandomGenerator random) {
    return pairedWith(Seeds.permutation(size(), random));
  }

  private Pairing pairedWith(int[] secondRows) {
    return new Pairing(IntStream.range(0, size()).toArray(), secondRows);
  }

  /**
   * Returns rows from the product of the marginals, in which each given row occurs so many times.
   * With as many copies as rows, that is the whole product.
   */
  Pairing product(int copies, RandomGenerator random) {
    int size = size();
    int[] firstRows = new int[Math.min(copies, size) * size];
    int[] secondRows = new int[firstRows.length];
    int[] order = Seeds.permutation(size, random);
    int[] shifts = Seeds.permutation(size, random);
    int[] partners = Seeds.permutation(size, random);
    Arrays.setAll(firstRows, i -> order[i % size]);
    Arrays.setAll(secondRows, i -> partners[(i + shifts[i / size]) % size]);
    return new Pairing(firstRows, secondRows);
  }

  Sample sample(Pairing pairing) {
    int left = first.dimension();
    int right = second.dimension();
    double[] values = new double[pairing.firstRows().length * (left + right)];
    for (int i = 0; i < pairing.firstRows().length; i++) {
      System.arraycopy(
          firstValues, pairing.firstRows()[i] * left, values, i * (left + right), left);
      System.arraycopy(
          secondValues, pairing.secondRows()[i] * right, values, i * (left + right) + left, right);
    }
    return Sample.of(values, left + right);
  }

  /** Returns the costs from the observed rows to others, under the larger of the two distances. */
  CostMatrix costsTo(Pairing others, double order, Run run) {
    int count = others.firstRows().length;
    double[] costs = new double[size() * count];
    run.forEach(
        size(),
        row -> {
          double[] across = lengthsFrom(row, first, run);
          double[] up = lengthsFrom(row, second, run);
          for (int i = 0; i < count; i++) {
            double length = Math.max(across[others.firstRows()[i]], up[others.secondRows()[i]]);
            costs[row * count + i] =
                Math.min(Double.MAX_VALUE, order == 1 ? length : Math.pow(length, order));
          }
        });
    return CostMatrix.of(costs, count);
  }

  private static double[] lengthsFrom(int row, Sample sample, Run run) {
    return Neighbours.ranked(
        Internals.rowsOf(sample), Internals.rowsOf(sample.select(row)), 0, run.quiet());
  }
}
