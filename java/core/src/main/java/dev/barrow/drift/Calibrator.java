package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;

/** Learns a {@link Calibration} by comparing each period of a reference with all its other rows. */
final class Calibrator {
  /** With fewer, a spread is so uncertain that its threshold would let most changes pass. */
  static final int FEWEST_PERIODS = 5;

  /** So many periods give a spread to within a tenth. */
  private static final int MOST_PERIODS = 100;

  /** With so many rows a side, sampling noise is a tenth of the default tolerance. */
  private static final int MOST_ROWS = 20_000;

  /** A period that lies farther beyond the limits of all the others is taken for an incident. */
  private static final double MOST_WIDENING = 2;

  /** A series that wanders counts as at least two independent periods, and three for its spread. */
  private static final double MOST_VARIANCE_OF_MEAN = 0.5;

  private static final double LEAST_FREEDOM = 3;

  /** A few periods can hide an effect of their own that has this share of their variance. */
  private static final double LEAST_OWN_SHARE = 0.25;

  /** The rest of the level is for the ways in which real periods do not follow the model. */
  private static final double FOR_MODEL = 0.5;

  /**
   * A link has a size only where a test is significant. The largest of many is then at least so
   * many times its sampling noise, whether or not the reference's periods showed one.
   */
  private static final double LEAST_LINK = 1.5;

  /**
   * How one period differs from the rest.
   *
   * @param shifts the signed changes behind the sizes, where they have a sign
   */
  record Period(double noise, Map<Measure, Double> sizes, Map<Measure, Double> shifts) {}

  private final List<Period> periods;
  private final double noise;

  private Calibrator(List<Period> periods) {
    this.periods = periods;
    noise = periods.stream().mapToDouble(Period::noise).sorted().toArray()[periods.size() / 2];
  }

  /** Returns the rows of each period of a table that has a time and some mass, in their order. */
  static List<int[]> periodsOf(Table table, Windowing windowing) {
    return windowing.tumbling().cut(table).stream()
        .filter(window -> !window.name().isEmpty())
        .map(Windowing.Window::rows)
        .filter(rows ->
            table.weights().stream()
                .allMatch(weights -> Arrays.stream(rows).anyMatch(row -> weights.get(row) > 0)))
        .toList();
  }

  static Calibration of(FittedReference reference, List<int[]> all, ComparisonOptions options) {
    if (all.size() < FEWEST_PERIODS) {
      throw new IllegalArgumentException(
          "calibration needs at least %d periods, and the reference has %d"
              .formatted(FEWEST_PERIODS, all.size()));
    }
    Run run = options.run().fork(-5);
    int[] chosen =
        Split.drawn(MOST_PERIODS, IntStream.range(0, all.size()).toArray(), run.random(0));
    Period[] periods = new Period[chosen.length];
    run.forEach(
        chosen.length,
        i ->
            periods[i] =
                measured(reference, all.get(chosen[i]), options.with(run.fork(i).quiet())));
    int mostIncidents =
        periods.length == FEWEST_PERIODS
            ? 0
            : Math.clamp(
                (int) (options.level() * periods.length), 1, periods.length - FEWEST_PERIODS);
    return new Calibrator(List.of(periods)).calibration(all.size(), options.level(), mostIncidents);
  }

  private static Period measured(FittedReference reference, int[] rows, ComparisonOptions options) {
    boolean[] isInside = new boolean[reference.table().size()];
    Arrays.stream(rows).forEach(row -> isInside[row] = true);
    RandomGenerator random = options.run().random(0);
    int[] others =
        Split.drawn(MOST_ROWS, Indices.where(isInside.length, row -> !isInside[row]), random);
    Table period = reference.table().rows(Split.drawn(MOST_ROWS, rows, random));
    return new Analysis(
            new Alignment(reference.rows(others), period),
            List.of(),
            options,
            _ -> Thresholds.UNREACHABLE)
        .asPeriod();
  }

  /** An incident is left out, or it would blind the monitor to the next one of its kind. */
  private Calibration calibration(int count, double level, int mostIncidents) {
    List<Measure> measures = measures();
    double ofColumns =
        measures.stream()
            .filter(measure -> measure.aspect() == Measure.Aspect.VALUES)
            .mapToDouble(this::autocorrelationOf)
            .average()
            .orElse(0);
    SequencedMap<Measure, Calibration.Spread> spreads = new LinkedHashMap<>();
    double[] worst = new double[periods.size()];
    for (Measure measure : measures) {
      double[] squares = squaresOf(measure);
      double total = StatUtils.sum(squares);
      // One short series says little of its autocorrelation, so the other columns have a say.
      double autocorrelation =
          measure.column() < 0 ? 0 : Math.max(ofColumns, autocorrelationOf(measure));
      Calibration.Spread spread =
          spreadOf(total / squares.length, autocorrelation, FOR_MODEL * level / measures.size());
      spreads.put(measure, spread);
      for (int i = 0; i < worst.length; i++) {
        double ofOthers = Math.max(noise, (total - squares[i]) / (squares.length - 1));
        double limit = spread.limit() * Math.sqrt(ofOthers * squares.length / total);
        worst[i] = Math.max(worst[i], Math.sqrt(squares[i]) / limit);
      }
    }
    int oddest = Indices.largestFirst(worst)[0];
    if (mostIncidents > 0 && worst[oddest] > MOST_WIDENING) {
      List<Period> others = new ArrayList<>(periods);
      others.remove(oddest);
      return new Calibrator(others).calibration(count, level, mostIncidents - 1);
    }
    // Heavy tails show as too many periods beyond the limits that the other periods would set.
    Arrays.sort(worst);
    int rank = (int) Math.min(worst.length, Math.ceil((1 - level) * (worst.length + 1)));
    double widening = Math.clamp(worst[rank - 1], 1, MOST_WIDENING);
    spreads.replaceAll((_, each) ->
        new Calibration.Spread(widening * each.scale(), each.freedom(), each.critical()));
    return new Calibration(count, noise, spreads);
  }

  /** Returns the respects in which periods differ at all, in a fixed order. */
  private List<Measure> measures() {
    Stream<Measure> differing =
        periods.stream()
            .flatMap(period ->
                Stream.concat(
                    period.sizes().entrySet().stream(), period.shifts().entrySet().stream()))
            .filter(each -> each.getValue() != 0)
            .map(Map.Entry::getKey);
    return Stream.concat(Stream.of(Measure.LINKS), differing)
        .distinct()
        .filter(measure -> !measure.equals(Measure.JUNK) || isJunkUsual())
        .sorted(Comparator.comparing(Measure::aspect).thenComparingInt(Measure::column))
        .toList();
  }

  /** Junk in a single period is an incident, however little of it there is. */
  private boolean isJunkUsual() {
    return periods.stream()
            .filter(period -> period.sizes().getOrDefault(Measure.JUNK, 0.0) > 0)
            .count()
        > 1;
  }

  /** The noise is put back into the sizes, and a short period's is cut to that of the usual one. */
  private double[] squaresOf(Measure measure) {
    double least = measure.equals(Measure.LINKS) ? LEAST_LINK * LEAST_LINK * noise : 0;
    return periods.stream()
        .mapToDouble(period -> {
          double size = period.sizes().getOrDefault(measure, 0.0);
          return Math.max(
              least, (size * size + period.noise()) / Math.max(1, period.noise() / noise));
        })
        .toArray();
  }

  /**
   * Periods that resemble their neighbours are fewer independent ones. They lie nearer to their own
   * mean than a later period will, and give a less certain spread.
   */
  private Calibration.Spread spreadOf(double meanSquare, double autocorrelation, double level) {
    int count = periods.size();
    // The rest is sampling noise, which is not correlated from one period to the next.
    double ownShare = Math.max(LEAST_OWN_SHARE, 1 - noise / meanSquare);
    double correlation = Math.clamp(autocorrelation, 0, ownShare);
    double ofMean = Math.min(MOST_VARIANCE_OF_MEAN, (1 + correlation) / (1 - correlation) / count);
    double variance = meanSquare * Math.pow(1 - 1.0 / count, 2) * (1 + ofMean) / (1 - ofMean);
    double square = correlation * correlation;
    double freedom = Math.max(LEAST_FREEDOM, (count - 1) * (1 - square) / (1 + square));
    return Calibration.Spread.of(Math.sqrt(variance), freedom, level);
  }

  /** Returns that of lag 1, with Kendall's correction of its bias. */
  private double autocorrelationOf(Measure measure) {
    double[] shifts =
        periods.stream()
            .mapToDouble(period -> period.shifts().getOrDefault(measure, 0.0))
            .toArray();
    double mean = StatUtils.mean(shifts);
    double products = 0;
    double squares = 0;
    for (int i = 0; i < shifts.length; i++) {
      products += i == 0 ? 0 : (shifts[i] - mean) * (shifts[i - 1] - mean);
      squares += (shifts[i] - mean) * (shifts[i] - mean);
    }
    return squares > 0 ? products / squares + (1 + 4 * products / squares) / shifts.length : 0;
  }
}
