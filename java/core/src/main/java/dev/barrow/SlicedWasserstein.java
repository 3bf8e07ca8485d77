package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.bridge.HostArray;
import dev.barrow.internal.bridge.Slices;
import dev.barrow.internal.sliced.FrameDesign;
import dev.barrow.internal.sliced.SliceAverage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sliced robust Wasserstein distance: the p-th root of the mean cost over random projections of
 * the samples. Each projection is trimmed separately. A one-dimensional projection takes about n
 * log n time, so this suits millions of rows. It runs only on the CPU.
 *
 * <p>A sliced distance is smaller than the full one, so compare it only with other sliced
 * distances.
 *
 * <pre>{@code
 * SlicedWasserstein.ofOrder(2).trimming(0.05).withProjections(500).withSeed(7).estimate(x, y);
 * }</pre>
 */
public final class SlicedWasserstein extends TrimmedDistance<SlicedWasserstein, SlicedEstimate> {
  private final FrameDesign design;
  private final @Nullable Reference prepared;

  /** The first frames, and the sorted projections on them of some samples, by identity. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Reference(double[] frames, Map<Sample, HostArray> projections) {}

  private SlicedWasserstein(Settings settings, FrameDesign design, @Nullable Reference prepared) {
    super(settings.requireCpu("the sliced distance"));
    this.design = design;
    this.prepared = prepared;
  }

  /**
   * {@return the sliced distance of order p} By default it trims nothing, and averages 256
   * one-dimensional projections.
   *
   * @throws IllegalArgumentException unless p is finite and at least 1
   */
  public static SlicedWasserstein ofOrder(double p) {
    return new SlicedWasserstein(Settings.ofOrder(p), new FrameDesign(1, 256, 0, 0), null);
  }

  @Override
  SlicedWasserstein with(Settings other) {
    return new SlicedWasserstein(other, design, prepared);
  }

  private SlicedWasserstein with(int width, int count, double relativeError, long seed) {
    return new SlicedWasserstein(
        settings, new FrameDesign(width, count, relativeError, seed), null);
  }

  /**
   * {@return a copy that projects on subspaces of k dimensions} The default is 1. A larger k is
   * much slower, because each projection then needs a general transport solver.
   *
   * @param k at most the samples' number of columns, which is checked when they are compared
   * @throws IllegalArgumentException if k is below 1
   */
  public SlicedWasserstein withDimension(int k) {
    return with(
        Checks.count(k, Integer.MAX_VALUE, "k"),
        design.count(),
        design.relativeError(),
        design.seed());
  }

  /**
   * {@return a copy that averages this many projections} The default is 256. This replaces {@link
   * #withRelativeError}.
   *
   * @throws IllegalArgumentException unless the count is from 1 to 2^20
   */
  public SlicedWasserstein withProjections(int count) {
    return with(
        design.width(),
        Checks.count(count, FrameDesign.MOST_FRAMES, "projections"),
        0,
        design.seed());
  }

  /**
   * {@return a copy that adds projections until the standard error is at most this share of the
   * distance} This replaces {@link #withProjections}. A comparison that would need more than 2^20
   * projections throws {@link NotConvergedException}.
   *
   * @throws IllegalArgumentException unless the share is above 0 and below 1
   */
  public SlicedWasserstein withRelativeError(double share) {
    return with(design.width(), 0, Checks.share(share, "the relative error"), design.seed());
  }

  /** {@return a copy with this seed for the projections} The default is 0. */
  public SlicedWasserstein withSeed(long seed) {
    return with(design.width(), design.count(), design.relativeError(), seed);
  }

  /** {@return the same result as {@link #solve}} */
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
                        pair.first().dimension(), d -> new Reference(firstFrames(d), Map.of()))));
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
            .distances(
                design.width(),
                reference.frames(),
                reference.projections().get(pair.first()),
                reference.projections().get(pair.second())),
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
          own.step(done, next).slices(pair).distances(design.width(), frames), dimension, blocks);
      average = SliceAverage.of(blocks, settings.order());
      done = next;
    }
    own.progress().advancedTo(1);
    return estimateOf(pair, blocks);
  }

  /**
   * {@return the work of {@link #estimate}, with a part for each block of projections}
   *
   * @throws IllegalArgumentException if {@link #withRelativeError} is set, or the samples differ in
   *     their number of columns
   */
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
            settings.slices(pair).distances(design.width(), design.frames(dimension, from, to)),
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
   * {@inheritDoc} Here it draws the directions. For k = 1 it also keeps the reference's sorted
   * projections, if they take at most a quarter of the maximum heap size.
   */
  @Override
  public Prepared<SlicedEstimate> prepare(Sample reference) {
    Sample owned = reference.owned();
    return new Prepared<>(knowing(List.of(owned)), owned);
  }

  /**
   * Returns this distance with the frames drawn, and the sorted projections of as many of the
   * samples as fit a quarter of the heap. They have one dimension, and own their rows.
   */
  SlicedWasserstein knowing(List<Sample> samples) {
    samples.forEach(sample -> settings.checked(new SamplePair(sample, sample)));
    double[] frames = firstFrames(samples.getFirst().dimension());
    Map<Sample, HostArray> projections = new HashMap<>();
    long room = design.width() == 1 ? Runtime.getRuntime().maxMemory() / 4 : 0;
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      Slices slices =
          settings
              .step((double) i / samples.size(), (i + 1.0) / samples.size())
              .slices(new SamplePair(sample, sample));
      room -= slices.projectedBytes(frames);
      HostArray projected = room >= 0 ? slices.project(frames) : null;
      if (projected != null) {
        projections.put(sample, projected);
      }
    }
    return new SlicedWasserstein(settings, design, new Reference(frames, projections));
  }
}
