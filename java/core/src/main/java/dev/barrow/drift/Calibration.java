package dev.barrow.drift;

import dev.barrow.internal.ByteReader;
import dev.barrow.internal.ByteWriter;
import dev.barrow.internal.Checks;
import dev.barrow.internal.statistics.Sizes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.hipparchus.distribution.continuous.TDistribution;

/**
 * How far healthy periods lie from the reference, in each respect in which they differ at all. A
 * period's size with its sampling noise, over a measure's scale, is taken for the absolute value of
 * a Student variable.
 *
 * @param periods how many the reference has, or 0 if its rows are taken for independent
 * @param noise 1/n + 1/m of the usual period and the rest of the reference
 * @param spreads in a fixed order, so that the stored bytes are too
 */
record Calibration(int periods, double noise, SequencedMap<Measure, Spread> spreads) {
  static final Calibration NONE = new Calibration(0, 1, new LinkedHashMap<>());

  private static final List<Measure.Aspect> ASPECTS = List.of(Measure.Aspect.values());
  private static final double WORTH_A_REMARK = 2;

  /**
   * A Student distribution.
   *
   * @param critical the absolute value that it passes at the level, after correction for the number
   *     of measures
   */
  record Spread(double scale, double freedom, double critical) {
    Spread {
      Checks.positive(scale, "a calibrated scale");
      Checks.positive(freedom, "the degrees of freedom");
      Checks.positive(critical, "a critical value");
    }

    static Spread of(double scale, double freedom, double level) {
      return new Spread(
          scale, freedom, -new TDistribution(freedom).inverseCumulativeProbability(level / 2));
    }

    double limit() {
      return scale * critical;
    }

    double pValueOf(double value) {
      return 2 * new TDistribution(freedom).cumulativeProbability(-value / scale);
    }
  }

  Calibration {
    Checks.positive(noise, "the noise of a period");
  }

  /**
   * Returns the thresholds of a window whose 1/n + 1/m is this, at the level of the calibration.
   */
  Thresholds forNoise(double ofWindow, double level) {
    if (periods == 0) {
      return Thresholds.NONE;
    }
    // Nothing tells how much of the variance is the period's own, so all may grow as rows get
    // fewer.
    double widening = Math.sqrt(Math.max(1, ofWindow / noise));
    return new Thresholds() {
      @Override
      public double of(Measure measure) {
        Spread spread = spreads.get(measure);
        return spread == null
            ? 0
            : Double.isFinite(ofWindow)
                ? Sizes.withoutNoise(widening * spread.limit(), ofWindow)
                : Double.POSITIVE_INFINITY;
      }

      @Override
      public double pValueOf(Measure measure, double size) {
        Spread spread = spreads.get(measure);
        if (spread == null) {
          return 0;
        }
        // The correction is whatever takes the limit to the level.
        double value = Math.sqrt(size * size + ofWindow) / widening;
        return Double.isFinite(value)
            ? Math.min(1, spread.pValueOf(value) * level / spread.pValueOf(spread.limit()))
            : 1;
      }

      @Override
      public List<String> remarks() {
        return widening < WORTH_A_REMARK || !Double.isFinite(widening)
            ? List.of()
            : List.of(
                ("This window is shorter than the reference's periods, so its thresholds are about"
                        + " %s times theirs.")
                    .formatted(Math.round(widening)));
      }
    };
  }

  void writeTo(ByteWriter out) {
    out.int32(periods)
        .float64(noise)
        .list(
            spreads.entrySet(),
            each ->
                out.int8(ASPECTS.indexOf(each.getKey().aspect()))
                    .int32(each.getKey().column())
                    .float64(each.getValue().scale())
                    .float64(each.getValue().freedom())
                    .float64(each.getValue().critical()));
  }

  static Calibration read(ByteReader in) {
    int periods = in.int32();
    double noise = in.float64();
    SequencedMap<Measure, Spread> spreads = new LinkedHashMap<>();
    in.list(() ->
            Map.entry(
                new Measure(ASPECTS.get(in.int8()), in.int32()),
                new Spread(in.float64(), in.float64(), in.float64())))
        .forEach(each -> spreads.put(each.getKey(), each.getValue()));
    return new Calibration(periods, noise, spreads);
  }
}
