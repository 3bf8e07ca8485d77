package dev.barrow.hypothesis;

import dev.barrow.ColumnScale;
import dev.barrow.Distance;
import dev.barrow.Metric;
import dev.barrow.Prepared;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.Trimming;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;

/**
 * Tests whether two sets of variables are independent, allowing for outliers. The two samples are
 * two sets of columns of the same rows, so they have the same size, and they must have no weights.
 * The statistic is the Wasserstein distance between the joint distribution and the product of its
 * marginals.
 *
 * <pre>{@code
 * double p = IndependenceTest.trimming(0.05).test(features, errors).pValue();
 * }</pre>
 */
public final class IndependenceTest extends RobustTest<IndependenceTest> {
  private static final int MOST_ROWS_FOR_WHOLE_PRODUCT = 100;
  private static final int MOST_ROWS_FOR_COSTS = 5000;

  private IndependenceTest(TestOptions options) {
    super(options);
  }

  /**
   * {@return the test that allows the share {@code eps} of the rows to be junk} Junk is
   * well-separated outliers, in either set of columns or both, or repeated placeholder rows. With 0
   * this is the plain permutation test, whose significance level is exact.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 0.25
   */
  public static IndependenceTest trimming(double eps) {
    return new IndependenceTest(TestOptions.trimming(eps));
  }

  @Override
  IndependenceTest with(TestOptions other) {
    return new IndependenceTest(other);
  }

  /**
   * {@inheritDoc} Each column is first divided by its robust standard deviation, so units do not
   * matter.
   *
   * @throws IllegalArgumentException if the samples differ in their number of rows, or have weights
   */
  @Override
  public PermutationResult test(Sample first, Sample second) {
    check(first, second);
    Run run = options.run();
    Sample x = ColumnScale.of(first).apply(first);
    Sample y = ColumnScale.of(second).apply(second);
    // Slices are faster here, and they find more.
    Statistic method = options.settled(false);
    PairedScreen screen = new PairedScreen(x, y, options.eps(), run.fork(0));
    PairedRows kept = new PairedRows(x.select(screen.kept()), y.select(screen.kept()));
    // One draw from the product serves every pairing. A small sample can afford a larger draw.
    int copies =
        method == Statistic.EXACT
            ? Math.max(1, 400 / kept.size())
            : Math.max(2, Math.min(16, 4000 / kept.size()));
    Sample product = kept.sample(kept.product(copies, run.random(-1)));
    Prepared<?> prepared = options.distance(method, Trimming.NONE).prepare(product);
    double[] distances =
        options.measureAll(
            kept.size() + product.size(),
            number ->
                new SamplePair(
                    product,
                    kept.sample(number == 0 ? kept.observed() : kept.shuffled(run.random(number)))),
            pairs -> prepared.solveAll(pairs.stream().map(SamplePair::second).toList()),
            run);
    if (options.isConservative() && options.eps() > 0) {
      // The rows may have lost ε of their clean mass, and the product twice that.
      PairedRows all = new PairedRows(x, y);
      distances[0] =
          options
              .distance(method, Trimming.symmetric(3 * options.eps()))
              .solve(all.sample(all.observed()), all.sample(all.product(copies, run.random(-2))))
              .distance();
    }
    return new PermutationResult(method, distances, screen.aside(), screen.aside());
  }

  private static void check(Sample first, Sample second) {
    if (first.size() != second.size()) {
      throw new IllegalArgumentException(
          String.format(
              "a test of independence needs two sets of columns of the same rows, but the first"
                  + " sample has %d rows and the second has %d",
              first.size(), second.size()));
    }
    if (first.isWeighted() || second.isWeighted()) {
      throw new IllegalArgumentException(
          "the test of independence takes no weights, because a permutation separates the two parts"
              + " of each weighted row");
    }
  }

  /** A product's row is junk if either of its parts is. */
  @Override
  double largerTrimming() {
    return options.eps() * (2 - options.eps());
  }

  @Override
  boolean isThresholdExact(Sample first, Sample second) {
    return options.settled(first.size() <= MOST_ROWS_FOR_COSTS) == Statistic.EXACT;
  }

  @Override
  double robustDistance(Sample first, Sample second) {
    check(first, second);
    Run run = options.run();
    PairedRows rows = new PairedRows(first, second);
    boolean isWhole = rows.size() <= MOST_ROWS_FOR_WHOLE_PRODUCT;
    PairedRows.Pairing product =
        rows.product(isWhole ? rows.size() : 1 + 4000 / rows.size(), run.random(-1));
    // In a draw from the product, junk may happen never to meet junk.
    Trimming trimming =
        Trimming.asymmetric(options.eps(), isWhole ? largerTrimming() : 2 * options.eps());
    RobustWasserstein exact =
        RobustWasserstein.ofOrder(options.order()).trimming(trimming).on(Internals.deviceOf(run));
    boolean areLines = first.dimension() == 1 && second.dimension() == 1;
    boolean isExact = isThresholdExact(first, second);
    if (!isExact || areLines) {
      Distance<?> distance =
          isExact
              ? exact.withMetric(Metric.CHEBYSHEV)
              : options.distance(Statistic.SLICED, trimming);
      return distance
          .withProgress(Internals.listenerOf(run))
          .solve(rows.sample(rows.observed()), rows.sample(product))
          .distance();
    }
    if (rows.size() > MOST_ROWS_FOR_COSTS) {
      throw new IllegalArgumentException(
          "the exact threshold test of several columns takes at most "
              + MOST_ROWS_FOR_COSTS
              + " rows, not "
              + rows.size());
    }
    return exact
        .withProgress(Internals.listenerOf(run))
        .solve(rows.costsTo(product, options.order(), run))
        .distance();
  }
}
