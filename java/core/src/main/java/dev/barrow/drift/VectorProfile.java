package dev.barrow.drift;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.statistics.BinnedNumbers;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.MeanShift;
import dev.barrow.internal.statistics.SortedSides;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column of vectors on both sides. It tests the mean vector as a whole, each coordinate's mean,
 * and the distributions along and off the pooled principal axes.
 */
final class VectorProfile extends ColumnProfile {
  /** The three parts of the test, which share its error rate equally. */
  private static final double PARTS = 3;

  private final MeanShift shift;
  private final BinnedNumbers widest;
  private final BinnedNumbers sharpest;
  private final boolean isOffAxes;
  private final double[] centre;
  private final double unit;

  VectorProfile(SharedVectors column, Bins presence, PointCloud cloud, int replicates, Run run) {
    super(column, presence);
    Split sample = cloud.sample();
    Sample reference = cloud.points().select(IntStream.range(0, sample.size(0)).toArray());
    centre = ColumnScale.of(reference.atMost(1000, run.random(2))).centres();
    double[] lengths = Numbers.sorted(Neighbours.from(centre, Internals.rowsOf(reference), run));
    double middle = lengths[lengths.length / 2];
    unit =
        SortedColumn.unitOf(
            0, (middle > 0 ? middle : lengths[lengths.length - 1]) / Math.sqrt(centre.length));
    shift =
        new MeanShift(
            cloud.points().toArray(), centre.length, sample.pooledWeights(), sample.size(0), run);

    List<BinnedNumbers> directions =
        IntStream.rangeClosed(0, cloud.offAxes())
            .mapToObj(score -> sample.bySide(cloud.score(score)))
            .map(values ->
                BinnedNumbers.of(
                    SortedSides.of(values[0].clone(), values[1].clone()),
                    values,
                    sample.weightsBySide()))
            .toList();
    double[] logPs = directions.stream().mapToDouble(VectorProfile::logPOf).toArray();
    int best =
        IntStream.range(0, logPs.length)
            .reduce((a, b) -> logPs[b] < logPs[a] ? b : a)
            .orElseThrow();
    widest = directions.getFirst();
    sharpest = directions.get(best);
    isOffAxes = best == cloud.offAxes();
    double least =
        Math.min(
            logPs[best] + Math.log(logPs.length),
            Math.min(shift.logPOfLength(replicates), shift.logPOfCoordinates()));
    addEvidence(Family.VECTOR, least + Math.log(PARTS));
  }

  private static double logPOf(BinnedNumbers numbers) {
    return numbers.isTestable()
        ? Math.log(PARTS)
            + Math.min(
                numbers.logPOfLocation(),
                Math.min(numbers.logPOfScale(), numbers.sharpestCut().logP()))
        : 0;
  }

  @Override
  Finding valueFinding(double tolerance) {
    String name = column().shown();
    Finding.Wording wording;
    if (shift.size() >= sharpest.size() / 2) {
      String length = Words.number(shift.length());
      wording =
          new Finding.Wording(
              "vectors moved",
              "typical deviation " + Words.number(unit),
              "mean moved by " + length,
              "The vectors in %s moved: their mean is %s away from the reference's mean. In the reference, a coordinate typically deviates from its median by %s."
                  .formatted(name, length, Words.number(unit)));
    } else {
      String statistic = isOffAxes ? "median distance" : "interquartile range";
      wording =
          new Finding.Wording(
              "vectors are spread differently",
              statistic + " " + spreadOf(0),
              statistic + " " + spreadOf(1),
              "The vectors in %s are spread differently: their %s %s went from %s to %s."
                  .formatted(
                      name,
                      statistic,
                      isOffAxes ? "from the principal axes" : "along one principal axis",
                      spreadOf(0),
                      spreadOf(1)));
    }
    return Finding.of(Finding.Kind.VALUES, List.of(column().subject()), wording)
        .sized(size(), tolerance);
  }

  private String spreadOf(int side) {
    return Words.number(
        isOffAxes
            ? sharpest.quantile(side, 0.5)
            : sharpest.quantile(side, 0.75) - sharpest.quantile(side, 0.25));
  }

  /** In the direction that changed most, and in that direction's own standard deviations. */
  @Override
  double size() {
    return Math.max(shift.size(), sharpest.size());
  }

  @Override
  double shift() {
    return widest.shift();
  }

  /** The distance between the means, which the Wasserstein distance is at least. */
  @Override
  double distance() {
    return shift.length() / unit;
  }

  @Override
  double unit() {
    return unit;
  }

  double centre(int axis) {
    return centre[axis];
  }
}
