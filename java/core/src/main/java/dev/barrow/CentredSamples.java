package dev.barrow;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.mapping.FreeSupport;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Clean samples, each moved to the origin and all divided by the same units. Their barycentre is
 * that of the samples but for a translation, and its solves are not slowed by any shift.
 */
final class CentredSamples {
  private final List<CleanRows> samples;
  private final double[] shares;
  private final boolean isScaled;
  private final Matrices matrices;
  private final double[] pooledSpreads;
  private final ColumnScale common;
  private final List<HeldRows> rows;

  CentredSamples(List<CleanRows> samples, double[] shares, boolean isScaled, Matrices matrices) {
    this.matrices = matrices;
    this.samples = samples;
    this.shares = shares;
    this.isScaled = isScaled;
    int width = samples.getFirst().sample().dimension();
    double[] centres = new double[width];
    pooledSpreads = new double[width];
    Arrays.setAll(centres, column -> meanOf(i -> samples.get(i).scale().centre(column)));
    Arrays.setAll(pooledSpreads, column -> meanOf(i -> samples.get(i).scale().spread(column)));
    common =
        ColumnScale.of(centres, isScaled ? pooledSpreads : CleanRows.commonUnit(pooledSpreads));
    double[] units = IntStream.range(0, width).mapToDouble(common::unit).toArray();
    rows = samples.stream().map(each -> each.scaleWith(units).apply(each.sample()).rows()).toList();
  }

  /** Returns the weighted mean of a value of each sample, which is exact if they are equal. */
  private double meanOf(IntToDoubleFunction value) {
    double first = value.applyAsDouble(0);
    return first
        + IntStream.range(1, shares.length)
            .mapToDouble(i -> shares[i] * (value.applyAsDouble(i) - first))
            .sum();
  }

  List<HeldRows> rows() {
    return rows;
  }

  /** Returns the usual squared distance of a centred row from the origin. */
  double variance() {
    return IntStream.range(0, pooledSpreads.length)
        .mapToDouble(column -> Math.pow(pooledSpreads[column] / common.unit(column), 2))
        .sum();
  }

  /** Returns rows of the barycentre in these coordinates, one after another. */
  double[] scaled(Sample given) {
    return common.apply(given).toArray();
  }

  Barycentre restore(FreeSupport.Solution solution) {
    int width = pooledSpreads.length;
    double[] scaledMean = meanOfRows(HeldRows.copyOf(solution.rows(), width));
    double[] distances = new double[shares.length];
    Arrays.setAll(distances, i -> distanceTo(i, solution.costs()[i], scaledMean));
    return new Barycentre(
        Sample.of(restored(solution.rows()), width),
        restored(scaledMean),
        distances,
        meanOf(i -> distances[i] * distances[i]),
        samples.stream().map(CleanRows::junk).toList(),
        solution.iterations());
  }

  private double[] restored(double[] scaled) {
    double[] values = new double[scaled.length];
    Arrays.setAll(values, at -> common.restore(at % pooledSpreads.length, scaled[at]));
    return values;
  }

  /** A translation changes the cost only by what it does to the squared distance of the means. */
  private double distanceTo(int sample, double centredCost, double[] scaledMean) {
    double[] own = meanOfRows(rows.get(sample));
    double cost = centredCost;
    for (int column = 0; column < own.length; column++) {
      double shift =
          (common.centre(column) - samples.get(sample).scale().centre(column))
              / common.unit(column);
      cost += shift * (shift + 2 * (scaledMean[column] - own[column]));
    }
    return Math.sqrt(Math.max(0, cost)) * (isScaled ? 1 : common.unit(0));
  }

  private double[] meanOfRows(HeldRows given) {
    return matrices.mean(given, given.masses());
  }
}
