package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import java.util.Arrays;
import java.util.Objects;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** A model that is known by its sampler. */
final class SampledModel extends Model<double[]> {
  private final double[] start;
  private final Sampler sampler;
  private final @Nullable Jacobian jacobian;

  SampledModel(double[] start, Sampler sampler, @Nullable Jacobian jacobian) {
    Checks.count(start.length, Integer.MAX_VALUE, "the number of parameters");
    if (!Arrays.stream(start).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException(
          "the start must be finite, but is " + Arrays.toString(start));
    }
    this.start = start.clone();
    this.sampler = Objects.requireNonNull(sampler, "sampler");
    this.jacobian = jacobian;
  }

  @Override
  double[] start(Sample data, Ties ties, double eps, Run run) {
    return start;
  }

  @Override
  Coordinates<double[]> around(double[] member, Units units, int draws, Run run) {
    if (member.length != start.length) {
      throw new IllegalArgumentException(
          "the model has " + start.length + " parameters, not " + member.length);
    }
    return new Scaled(member.clone(), units, draws, run.random(0).nextLong());
  }

  @Override
  double[] numbersOf(double[] member) {
    return member;
  }

  @Override
  boolean drawsAtRandom() {
    return true;
  }

  /** Each parameter in units of how far it moves the draws. */
  private final class Scaled implements Coordinates<double[]> {
    private final double[] origin;
    private final Units units;
    private final int rows;
    private final long seed;
    private final double unit;
    private final double[] steps;

    Scaled(double[] origin, Units units, int rows, long seed) {
      this.units = units;
      this.origin = origin;
      this.rows = rows;
      this.seed = seed;
      Sample sample = drawn(origin.clone());
      double spread =
          MathArrays.safeNorm(ColumnScale.of(sample).spreads()) / Math.sqrt(sample.dimension());
      unit = spread > 0 ? spread : 1;
      steps = new double[origin.length];
      double[] points = sample.toArray();
      Arrays.setAll(steps, parameter -> stepOf(parameter, points));
    }

    private double stepOf(int parameter, double[] points) {
      double change = origin[parameter] == 0 ? 0.1 : 0.1 * Math.abs(origin[parameter]);
      for (double tried : new double[] {change, -change}) {
        double[] moved = origin.clone();
        moved[parameter] += tried;
        try {
          double[] shift = MathArrays.ebeSubtract(drawn(moved).toArray(), points);
          double length = MathArrays.safeNorm(shift) / Math.sqrt(rows);
          return length > 0 ? tried * unit / length : 10 * tried;
        } catch (IllegalArgumentException outside) {
          // The start may lie at the model's edge, and then the other way is open.
        }
      }
      return change;
    }

    private Sample drawn(double[] parameters) {
      return units.apply(checked(sampler.draw(parameters, rows, seed)));
    }

    private Sample checked(double[][] drawn) {
      if (drawn.length != rows) {
        throw new IllegalArgumentException("the model gave " + drawn.length + " rows, not " + rows);
      }
      return Sample.of(drawn);
    }

    @Override
    public int size() {
      return origin.length;
    }

    @Override
    public double unit() {
      return unit;
    }

    @Override
    public double[] member(double[] place) {
      return MathArrays.ebeAdd(origin, MathArrays.ebeMultiply(steps, place));
    }

    @Override
    public Sample draws(double[] place) {
      return drawn(member(place));
    }

    @Override
    public boolean isDifferentiable() {
      return jacobian != null;
    }

    @Override
    public double[] pullBack(double[] place, double[] gradient) {
      double[] slopes = new double[steps.length];
      for (int i = 0; i < slopes.length; i++) {
        double[] derivative =
            checked(Objects.requireNonNull(jacobian).derivative(member(place), rows, seed, i))
                .toArray();
        if (derivative.length != gradient.length) {
          throw new IllegalArgumentException(
              "the Jacobian's rows are not as long as the sampler's");
        }
        slopes[i] =
            steps[i] * MathArrays.linearCombination(units.applyToChanges(derivative), gradient);
      }
      return slopes;
    }
  }
}
