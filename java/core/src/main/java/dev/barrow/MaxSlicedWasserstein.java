package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.sliced.FrameClimb;
import dev.barrow.internal.sliced.Frames;
import dev.barrow.internal.sliced.LineStarts;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The max-sliced robust distance: the distance in the subspace where two samples differ most, and
 * that subspace. It comes from local ascent with restarts, so it is a lower bound on the supremum.
 */
public final class MaxSlicedWasserstein extends TrimmedDistance<MaxSlicedWasserstein, MaxSlice> {
  private final int width;
  private final int restarts;
  private final long seed;

  private MaxSlicedWasserstein(Settings settings, int width, int restarts, long seed) {
    super(settings.requireCpu("the max-sliced distance"));
    this.width = Checks.count(width, Integer.MAX_VALUE, "k");
    this.restarts = Checks.count(restarts, 4096, "restarts");
    this.seed = seed;
  }

  /** Returns the distance of order {@code p} ≥ 1 on the best line, from 16 starts. */
  public static MaxSlicedWasserstein ofOrder(double p) {
    return new MaxSlicedWasserstein(Settings.ofOrder(p), 1, 16, 0);
  }

  @Override
  MaxSlicedWasserstein with(Settings other) {
    return new MaxSlicedWasserstein(other, width, restarts, seed);
  }

  /**
   * Looks for a subspace of {@code k} dimensions. Above 1, each step takes a general exact solve.
   */
  public MaxSlicedWasserstein withDimension(int k) {
    return new MaxSlicedWasserstein(settings, k, restarts, seed);
  }

  /**
   * Starts from so many directions. Five in eight are guesses from the data, and the others random.
   */
  public MaxSlicedWasserstein withRestarts(int count) {
    return new MaxSlicedWasserstein(settings, width, count, seed);
  }

  /** Draws other starts. */
  public MaxSlicedWasserstein withSeed(long other) {
    return new MaxSlicedWasserstein(settings, width, restarts, other);
  }

  @Override
  public List<Outcome<MaxSlice>> solveAll(List<SamplePair> pairs) {
    return Batch.solveInTurn(pairs, settings, this::search);
  }

  /**
   * Lines are cheap, so a wider frame starts from the best line, the best line across it, and so
   * on.
   */
  private MaxSlice search(SamplePair pair, Settings own) {
    int dimension = pair.first().dimension();
    Frames.requireWidth(width, dimension);
    Random random = Seeds.random(seed, 0);
    List<double[]> starts =
        LineStarts.of(
            pair.rows(),
            bulkOf(pair.first()),
            bulkOf(pair.second()),
            own.measure(),
            restarts,
            random,
            own.step(0, 0).run(seed));
    double share = width == 1 ? 1 : 0.5 / width;
    double[] frame = {};
    double distance = 0;
    for (int found = 0; found < width; found++) {
      Run step = own.step(found * share, (found + 1) * share).run(seed);
      FrameClimb.Summit line =
          new FrameClimb(step, own.measure(), pair.rows(), 1, frame, random).best(starts);
      frame = MathArrays.concatenate(frame, line.frame());
      distance = line.distance();
    }
    if (width > 1) {
      FrameClimb.Summit space =
          new FrameClimb(
                  own.step(0.5, 1).run(seed),
                  own.measure(),
                  pair.rows(),
                  width,
                  new double[0],
                  random)
              .best(List.of(frame, new double[frame.length]));
      frame = space.frame();
      distance = space.distance();
    }
    own.progress().advancedTo(1);
    return new MaxSlice(settings, pair, width, frame, distance);
  }

  /** The median and the spread of each column, over at most a thousand evenly spread rows. */
  private static LineStarts.Bulk bulkOf(Sample sample) {
    int[] rows = IntStream.range(0, sample.size()).toArray();
    ColumnScale scale =
        ColumnScale.of(
            sample.select(Indices.evenlyByMass(rows, sample.rows(), Math.min(rows.length, 1000))));
    return new LineStarts.Bulk(
        scale.centres(), IntStream.range(0, sample.dimension()).mapToDouble(scale::unit).toArray());
  }

  /** {@inheritDoc} The best frame depends on both samples, so there is no work to save. */
  @Override
  public Prepared<MaxSlice> prepare(Sample reference) {
    return new Prepared<>(this, reference.owned());
  }
}
