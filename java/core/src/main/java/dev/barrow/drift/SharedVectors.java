package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Heap;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.Rounding;
import dev.barrow.table.Column;
import dev.barrow.table.VectorColumn;
import java.util.List;

/** A column of vectors of one length that both tables have. */
final class SharedVectors extends SharedColumn {
  /** Squares of larger coordinates could overflow in a sum. */
  private static final double LARGEST = 1e100;

  private final VectorColumn[] vectors;

  SharedVectors(int place, FittedColumn reference, VectorColumn current) {
    super(place, reference, reference.given(), current);
    vectors = new VectorColumn[] {(VectorColumn) reference.given(), current};
  }

  @Override
  SharedColumn withCells(FittedColumn reference, Column current) {
    return new SharedVectors(place(), reference, (VectorColumn) current);
  }

  int dimension() {
    return vectors[0].dimension();
  }

  boolean hasValue(int side, int row) {
    return !isMissing(side, row) && !vectors[side].isInvalid(row);
  }

  double coordinate(int side, int row, int axis) {
    return Math.clamp(vectors[side].get(row, axis), -LARGEST, LARGEST);
  }

  /** Returns the pooled rows' vectors, one after another. They must all have a value. */
  double[] points(Split split) {
    double[] points = Heap.doubles((long) split.size() * dimension());
    SharedVectors source = (SharedVectors) split.sourceOf(this);
    int next = 0;
    for (int side = 0; side < 2; side++) {
      for (int row : split.rows(side)) {
        for (int axis = 0; axis < dimension(); axis++) {
          points[next++] = source.coordinate(side, row, axis);
        }
      }
    }
    return points;
  }

  @Override
  int[] invalidRows(int side) {
    return Indices.where(vectors[side].size(), vectors[side]::isInvalid);
  }

  @Override
  void mixInto(long[] hashes, int side, int[] rows, double[] keys) {
    double[] vector = new double[dimension()];
    for (int i = 0; i < rows.length; i++) {
      for (int axis = 0; axis < vector.length; axis++) {
        vector[axis] = Rounding.TO_FLOAT.apply(vectors[side].get(rows[i], axis));
      }
      hashes[i] = RowHashes.mixed(hashes[i], vector);
    }
  }

  @Override
  ColumnProfile profile(Split split, JunkCandidates junk, ComparisonOptions options) {
    Split present = split.where(this::hasValue);
    return profile(present, presence(split, present.size(0), present.size(1)), junk, options);
  }

  /** Takes the rows that have a value, and the missing cells of some rows that they stand for. */
  ColumnProfile profile(
      Split present, Bins presence, JunkCandidates junk, ComparisonOptions options) {
    if (!present.hasBothSides()) {
      return new ColumnProfile(this, presence);
    }
    Run run = options.run().fork(place()).quiet();
    Split sample = present.atMost(PointCloud.rowsFor(dimension()), run.random(0));
    PointCloud cloud = new PointCloud(this::points, dimension(), false, sample, run);
    new CloudJunk(cloud, present, List.of(subject()), "a vector in " + shown(), true).offerTo(junk);
    return new VectorProfile(this, presence, cloud, options.replicates(), run);
  }
}
