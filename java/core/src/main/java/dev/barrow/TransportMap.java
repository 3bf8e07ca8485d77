package dev.barrow;

import dev.barrow.internal.Loops;
import dev.barrow.internal.Run;
import dev.barrow.internal.mapping.Bulk;
import dev.barrow.internal.mapping.Images;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A map that {@link Mapping#fit} has fitted. It is immutable, and safe to share between threads.
 */
public final class TransportMap {
  private static final int ROWS_PER_TASK = 64;

  private final JunkRows sourceJunk;
  private final JunkRows targetJunk;
  private final Bulk bulk;
  private final ColumnScale bulkScale;
  private final ColumnScale scale;
  private final Images images;
  private final double[] slopes;
  private final int neighbours;
  private final Run run;

  TransportMap(
      CleanRows source,
      JunkRows targetJunk,
      ColumnScale scale,
      Images images,
      double[] slopes,
      int neighbours,
      Run run) {
    sourceJunk = source.junk();
    bulk = source.bulk();
    bulkScale = source.bulkScale();
    this.targetJunk = targetJunk;
    this.scale = scale;
    this.images = images;
    this.slopes = slopes;
    this.neighbours = neighbours;
    this.run = run;
  }

  /**
   * Says what was left out of the source.
   *
   * @return the rows that the fit did not use, and that {@link #apply} does not map
   */
  public JunkRows sourceJunk() {
    return sourceJunk;
  }

  /**
   * Says what was left out of the target.
   *
   * @return the rows that nothing is mapped to
   */
  public JunkRows targetJunk() {
    return targetJunk;
  }

  /**
   * Maps rows of the source, or new rows from its distribution. Each is judged and mapped by
   * itself, so its image does not depend on the other rows, and any share of them may be junk.
   *
   * @param rows rows with the source's columns, in the source's units
   * @return their images in the same order, and which of them are junk
   * @throws IllegalArgumentException if the rows have another number of columns
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public MappedRows apply(Sample rows) {
    rows.requireDimension(slopes.length, "the rows that the map was fitted to");
    double[] judged = bulkScale.apply(rows).toArray();
    double[] scaled = scale.apply(rows).toArray();
    double[] results = rows.toArray();
    List<int[]> junk =
        Loops.map(
            run.afterwards()
                .withProgress(new PacedProgress(run.progress()::advancedTo)::advancedTo),
            Math.ceilDiv(rows.size(), ROWS_PER_TASK),
            task -> {
              Images.Mapper mapper = images.new Mapper(neighbours, slopes);
              IntStream.Builder skipped = IntStream.builder();
              int end = Math.min(rows.size(), (task + 1) * ROWS_PER_TASK);
              for (int row = task * ROWS_PER_TASK; row < end; row++) {
                if (!mapper.map(scaled, row, bulk.contains(judged, row), results)) {
                  skipped.add(row);
                }
              }
              return skipped.build().toArray();
            });
    boolean[] isJunk = new boolean[rows.size()];
    junk.stream().flatMapToInt(IntStream::of).forEach(row -> isJunk[row] = true);
    return new MappedRows(rows, rows.withRows(results), isJunk);
  }
}
