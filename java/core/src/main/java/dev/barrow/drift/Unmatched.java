package dev.barrow.drift;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which rows of two samples have been found to have no counterpart. Pooled rows count both. */
final class Unmatched {
  private final SamplePair pair;
  private final boolean[] isMarked;

  Unmatched(SamplePair pair) {
    this.pair = pair;
    this.isMarked = new boolean[Internals.rowsOf(pair).rows()];
  }

  SamplePair pair() {
    return pair;
  }

  Sample sampleOf(int side) {
    return side == 0 ? pair.first() : pair.second();
  }

  int pooled(int side, int row) {
    return side * pair.first().size() + row;
  }

  boolean holds(int pooledRow) {
    return isMarked[pooledRow];
  }

  /** Adds some pooled rows, unless that would leave a sample without any. */
  void mark(IntPredicate isChosen) {
    if (IntStream.range(0, 2)
        .allMatch(side -> rowsOf(side, isChosen.or(this::holds).negate()).length > 0)) {
      IntStream.range(0, isMarked.length).filter(isChosen).forEach(row -> isMarked[row] = true);
    }
  }

  int[] rowsOf(int side, IntPredicate isChosenInPool) {
    return Indices.where(sampleOf(side).size(), row -> isChosenInPool.test(pooled(side, row)));
  }

  int[] matched(int side) {
    return rowsOf(side, row -> !holds(row));
  }

  double shareOf(int side) {
    return Internals.rowsOf(sampleOf(side)).weights().massOf(row -> holds(pooled(side, row)));
  }
}
