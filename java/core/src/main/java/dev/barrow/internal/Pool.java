package dev.barrow.internal;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.internal.bridge.Pairs;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.hipparchus.util.MathArrays;

/**
 * The rows with mass of two samples, to be dealt out anew. A row's weight is relative to the mean
 * of its own sample, and stays with it.
 *
 * @param firstSize how many of the rows, from the start, are the first sample's
 */
public record Pool(Sample rows, int firstSize) {
  public static Pool of(SamplePair pair) {
    Pairs.check(pair);
    Sample first = withoutEmptyRows(pair.first());
    Sample second = withoutEmptyRows(pair.second());
    Run.checkInterrupted();
    double[] values = MathArrays.concatenate(first.toArray(), second.toArray());
    Run.checkInterrupted();
    Sample rows = Sample.of(values, first.dimension());
    if (first.isWeighted() || second.isWeighted()) {
      rows =
          rows.withWeights(
              MathArrays.concatenate(
                  MathArrays.scale(first.size(), first.masses()),
                  MathArrays.scale(second.size(), second.masses())));
    }
    Run.checkInterrupted();
    return new Pool(rows, first.size());
  }

  public static Sample withoutEmptyRows(Sample sample) {
    return sample.isWeighted() ? sample.select(Indices.withMass(sample)) : sample;
  }

  /** Marks the rows of the first sample as it was given. */
  public boolean[] observed() {
    boolean[] isFirst = new boolean[rows.size()];
    Arrays.fill(isFirst, 0, firstSize, true);
    return isFirst;
  }

  /** Marks as many rows at random. */
  public boolean[] deal(RandomGenerator random) {
    return Seeds.choose(firstSize, rows.size(), random);
  }

  public SamplePair split(boolean[] isFirst) {
    return new SamplePair(
        rows.select(Indices.where(isFirst.length, row -> isFirst[row])),
        rows.select(Indices.where(isFirst.length, row -> !isFirst[row])));
  }
}
