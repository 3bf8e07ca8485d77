package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.sliced.FrameAscent;
import dev.barrow.internal.sliced.Frames;
import dev.barrow.internal.sliced.StartingDirections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The max-sliced robust Wasserstein distance. It searches for the direction, or the subspace, in
 * which the projections of two samples are farthest apart, and returns it with the distance there.
 * The search is gradient ascent from several starting points, so the result is a lower bound on the
 * supremum. It runs only on the CPU.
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

  /**
   * {@return the max-sliced distance of order p} By default it trims nothing, and searches for one
   * direction from 16 starting points.
   *
   * @throws IllegalArgumentException unless p is finite and at least 1
   */
  public static MaxSlicedWasserstein ofOrder(double p) {
    return new MaxSlicedWasserstein(Settings.ofOrder(p), 1, 16, 0);
  }

  @Override
  MaxSlicedWasserstein with(Settings other) {
    return new MaxSlicedWasserstein(other, width, restarts, seed);
  }

  /**
   * {@return a copy that searches for a subspace of k dimensions} The default is 1. A larger k is
   * much slower, because each step then solves a general transport problem.
   *
   * @param k at most the samples' number of columns, which is checked when they are compared
   * @throws IllegalArgumentException if k is below 1
   */
  public MaxSlicedWasserstein withDimension(int k) {
    return new MaxSlicedWasserstein(settings, k, restarts, seed);
  }

  /**
   * {@return a copy whose search has this many starting points} The default is 16. Five in eight
   * are chosen from the data, and the others are random.
   *
   * @throws IllegalArgumentException unless the count is from 1 to 4,096
   */
  public MaxSlicedWasserstein withRestarts(int count) {
    return new MaxSlicedWasserstein(settings, width, count, seed);
  }

  /** {@return a copy with this seed for the random starting points} The default is 0. */
  public MaxSlicedWasserstein withSeed(long seed) {
    return new MaxSlicedWasserstein(settings, width, restarts, seed);
  }

  @Override
  public List<Outcome<MaxSlice>> solveAll(List<SamplePair> pairs) {
    return Batch.solveInTurn(pairs, settings, this::search);
  }

  /**
   * One direction is cheap to find, so the search for a subspace starts from the best direction,
   * the best one orthogonal to it, and so on.
   */
  private MaxSlice search(SamplePair pair, Settings own) {
    int dimension = pair.first().dimension();
    Frames.requireWidth(width, dimension);
    Random random = Seeds.random(seed, 0);
    List<double[]> starts =
        StartingDirections.of(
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
      FrameAscent.Maximum line =
          new FrameAscent(step, own.measure(), pair.rows(), 1, frame, random).best(starts);
      frame = MathArrays.concatenate(frame, line.frame());
      distance = line.distance();
    }
    if (width > 1) {
      FrameAscent.Maximum space =
          new FrameAscent(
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

  /** Each column's median and robust standard deviation, from at most 1,000 evenly spaced rows. */
  private static StartingDirections.Bulk bulkOf(Sample sample) {
    int[] rows = IntStream.range(0, sample.size()).toArray();
    ColumnScale scale =
        ColumnScale.of(
            sample.select(Indices.evenlyByMass(rows, sample.rows(), Math.min(rows.length, 1000))));
    return new StartingDirections.Bulk(
        scale.centres(), IntStream.range(0, sample.dimension()).mapToDouble(scale::unit).toArray());
  }

  /** {@inheritDoc} The best projection depends on both samples, so this saves no work. */
  @Override
  public Prepared<MaxSlice> prepare(Sample reference) {
    return new Prepared<>(this, reference.owned());
  }
}
