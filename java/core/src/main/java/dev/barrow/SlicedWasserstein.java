package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.bridge.HostArray;
import dev.barrow.internal.sliced.FrameDesign;
import dev.barrow.internal.sliced.SliceAverage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The average-sliced robust distance: the p-th root of the mean cost over random projections, each
 * trimmed by itself. With slices of one dimension it takes about n log n time.
 *
 * <pre>{@code
 * SlicedWasserstein.ofOrder(2).trimming(0.05).withProjections(500).withSeed(7).estimate(x, y);
 * }</pre>
 */
public final class SlicedWasserstein extends TrimmedDistance<SlicedWasserstein, SlicedEstimate> {
  private final FrameDesign design;
  private final @Nullable Reference prepared;

  /** The first frames, and perhaps the reference's projections on them. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Reference(double[] frames, @Nullable HostArray projections) {}

  private SlicedWasserstein(Settings settings, FrameDesign design, @Nullable Reference prepared) {
    super(settings.requireCpu("the sliced distance"));
    this.design = design;
    this.prepared = prepared;
  }

  /** Returns the distance of order {@code p} ≥ 1, over 256 lines drawn from the seed 0. */
  public static SlicedWasserstein ofOrder(double p) {
    return new SlicedWasserstein(Settings.ofOrder(p), new FrameDesign(1, 256, 0, 0), null);
  }

  @Override
  SlicedWasserstein with(Settings other) {
    return new SlicedWasserstein(other, design, null);
  }

  private SlicedWasserstein with(int width, int count, double relativeError, long seed) {
    return new SlicedWasserstein(
        settings, new FrameDesign(width, count, relativeError, seed), null);
  }

  /** Projects on subspaces of {@code k} dimensions. Above 1, each takes a general exact solve. */
  public SlicedWasserstein withDimension(int k) {
    return with(
        Checks.count(k, Integer.MAX_VALUE, "k"),
        design.count(),
        design.relativeError(),
        design.seed());
  }

  /** Uses so many frames. */
  public SlicedWasserstein withProjections(int count) {
    return with(
        design.width(),
        Checks.count(count, FrameDesign.MOST_FRAMES, "projections"),
        0,
        design.seed());
  }

  /** Adds frames until the standard error is at most this share of the distance. */
  public SlicedWasserstein withRelativeError(double share) {
    return with(design.width(), 0, Checks.share(share, "the relative error"), design.seed());
  }

  /** Draws other frames. */
  public SlicedWasserstein withSeed(long seed) {
    return with(design.width(), design.count(), design.relativeError(), seed);
  }

  /** The same as {@link #solve}. */
  public SlicedEstimate estimate(Sample first, Sample second) {
    return solve(first, second);
  }

  @Override
  public List<Outcome<SlicedEstimate>> solveAll(List<SamplePair> pairs) {
    Map<Integer, Reference> byDimension = new HashMap<>();
    return Batch.solveInTurn(
        pairs,
        settings,
        (pair, own) ->
            estimate(
                pair,
                own,
                prepared != null
                    ? prepared
                    : byDimension.computeIfAbsent(
                        pair.first().dimension(), d -> new Reference(firstFrames(d), null))));
  }

  private double[] firstFrames(int dimension) {
    return design.frames(dimension, 0, design.firstBlocks(dimension));
  }

  private SlicedEstimate estimate(SamplePair pair, Settings own, Reference reference) {
    int dimension = pair.first().dimension();
    boolean isFinal = design.count() > 0 || design.isExact(dimension);
    List<double[]> blocks = new ArrayList<>();
    double done = isFinal ? 1 : 0.1;
    addBlocks(
        own.step(0, done)
            .slices(pair)
            .distances(design.width(), reference.frames(), reference.projections()),
        dimension,
        blocks);
    SliceAverage average = SliceAverage.of(blocks, settings.order());
    while (!isFinal && average.standardError() > design.relativeError() * average.distance()) {
      double growth =
          Math.pow(average.standardError() / average.distance() / design.relativeError(), 2);
      if (growth * average.count() > FrameDesign.MOST_FRAMES) {
        throw new NotConvergedException(
            String.format(
                "a relative error of %s would take about %.0f projections, and the limit is %d",
                design.relativeError(), growth * average.count(), FrameDesign.MOST_FRAMES),
            0,
            Double.POSITIVE_INFINITY);
      }
      double factor = Math.min(4, 1.1 * growth);
      double next = done + (0.99 - done) * Math.min(0.8, factor / growth);
      double[] frames =
          design.frames(dimension, blocks.size(), (int) Math.ceil(factor * blocks.size()));
      addBlocks(
          own.step(done, next).slices(pair).distances(design.width(), frames, null),
          dimension,
          blocks);
      average = SliceAverage.of(blocks, settings.order());
      done = next;
    }
    own.progress().advancedTo(1);
    return estimateOf(pair, blocks);
  }

  /** Returns {@link #estimate} with a part for each block of frames. Their number must be fixed. */
  public DividedWork<SlicedEstimate> divide(Sample first, Sample second) {
    if (design.count() == 0) {
      throw new IllegalArgumentException(
          "divided work needs withProjections, not withRelativeError");
    }
    SamplePair pair = new SamplePair(first, second);
    settings.checked(pair);
    int dimension = first.dimension();
    return new DividedWork<>(
        design.firstBlocks(dimension),
        (from, to) ->
            settings
                .slices(pair)
                .distances(design.width(), design.frames(dimension, from, to), null),
        distances -> {
          List<double[]> blocks = new ArrayList<>();
          addBlocks(distances, dimension, blocks);
          return estimateOf(pair, blocks);
        });
  }

  private SlicedEstimate estimateOf(SamplePair pair, List<double[]> blocks) {
    int dimension = pair.first().dimension();
    SliceAverage average = SliceAverage.of(blocks, settings.order());
    if (design.isExact(dimension)) {
      average = new SliceAverage(average.distance(), 0, 1);
    }
    FrameDesign used = design;
    int end = blocks.size();
    return new SlicedEstimate(
        settings, pair, used.width(), () -> used.frames(dimension, 0, end), average);
  }

  private void addBlocks(double[] distances, int dimension, List<double[]> blocks) {
    for (int begin = 0; begin < distances.length; ) {
      int end = begin + design.blockSize(dimension, blocks.size());
      blocks.add(Arrays.copyOfRange(distances, begin, end));
      begin = end;
    }
  }

  /**
   * {@inheritDoc} Here it draws the frames. For k = 1 it also keeps the reference's sorted
   * projections, if they take at most a quarter of the heap's size.
   */
  @Override
  public Prepared<SlicedEstimate> prepare(Sample reference) {
    Sample owned = reference.owned();
    SamplePair alone = new SamplePair(owned, owned);
    settings.checked(alone);
    double[] frames = firstFrames(owned.dimension());
    HostArray projections = design.width() == 1 ? settings.slices(alone).project(frames) : null;
    return new Prepared<>(
        new SlicedWasserstein(settings, design, new Reference(frames, projections)), owned);
  }
}
