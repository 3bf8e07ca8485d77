package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.sliced.FrameClimb;
import dev.barrow.internal.sliced.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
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

  /** Starts from so many directions. A few are guesses from the data, and the others random. */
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
    List<double[]> starts = starts(pair, own.step(0, 0));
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

  /** The shift of the medians, the columns that differ most, and zeros for random directions. */
  private List<double[]> starts(SamplePair pair, Settings own) {
    double[] shift = roughMedian(pair.second());
    double[] origin = roughMedian(pair.first());
    Arrays.setAll(shift, axis -> shift[axis] - origin[axis]);
    Frames.normalise(shift, 0, shift.length);
    List<double[]> starts = new ArrayList<>(List.of(shift));
    double[] columns = own.slices(pair).ofColumns();
    IntStream.range(0, columns.length)
        .boxed()
        .sorted(Comparator.comparingDouble(axis -> -columns[axis]))
        .limit(restarts / 5)
        .forEach(
            axis -> {
              double[] unit = new double[columns.length];
              unit[axis] = 1;
              starts.add(unit);
            });
    while (starts.size() < restarts) {
      starts.add(new double[columns.length]);
    }
    return starts;
  }

  /** The median of each column, over at most a thousand evenly spread rows. */
  private static double[] roughMedian(Sample sample) {
    int count = Math.min(sample.size(), 1000);
    return ColumnScale.of(
            sample.select(
                Indices.evenlyByMass(
                    IntStream.range(0, sample.size()).toArray(), sample.rows(), count)))
        .centres();
  }

  /** {@inheritDoc} The best frame depends on both samples, so there is no work to save. */
  @Override
  public Prepared<MaxSlice> prepare(Sample reference) {
    return new Prepared<>(this, reference.owned());
  }
}
