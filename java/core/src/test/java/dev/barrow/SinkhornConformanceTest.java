package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SinkhornConformanceTest extends OnTestDevice {
  private final double[][] x = Clouds.normal(new Random(1), 20, 2);
  private final double[][] y = Clouds.normal(new Random(2), 14, 2);

  private static Sinkhorn sinkhorn(double p) {
    return Sinkhorn.ofOrder(p).on(device);
  }

  @ParameterizedTest
  @MethodSource("dev.barrow.Case#entropic")
  void matchesTheReferenceValues(Case known) {
    Sinkhorn method =
        sinkhorn(known.p()).trimming(known.trimming()).withRegularisation(known.reg());
    assertClose(method.solve(known.first(), known.second()).cost(), known.cost(), 1e-6);
    assertClose(
        method.withPrecision(Precision.FLOAT32).solve(known.first(), known.second()).cost(),
        known.cost(),
        1e-3);
  }

  @Test
  void theBoundsHoldTheExactCost() {
    Random random = new Random(3);
    for (int trial = 0; trial < trials(200); trial++) {
      double p = Clouds.anyOrder(random);
      Trimming trimming = Clouds.anyTrimming(random);
      Sample first = Clouds.awkward(random, 40, 3);
      Sample second = Clouds.awkward(random, 40, 3);
      Sinkhorn method =
          sinkhorn(p).trimming(trimming).withPrecision(List.of(Precision.values()).get(trial % 3));
      EntropicTransport result =
          (trial % 2 == 0 ? method : method.withIterations(2)).solve(first, second);
      assertThat(RobustWasserstein.ofOrder(p).trimming(trimming).solve(first, second).cost())
          .isBetween(result.lowerBound(), result.upperBound());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"FLOAT32", "FLOAT64"})
  void outliersAndTimestampsLeaveNoTrace(Precision precision) {
    Sinkhorn method = sinkhorn(2).withPrecision(precision).withRegularisation(0.2);
    double clean = method.solve(Sample.of(Arrays.copyOfRange(x, 2, 20)), Sample.of(y)).cost();
    x[0][0] = 1e9;
    x[1][1] = -1e9;
    EntropicTransport dirty =
        method
            .trimming(0.1, 0)
            .solve(
                Sample.of(Clouds.map(x, value -> value + 1.7e9)),
                Sample.of(Clouds.map(y, value -> value + 1.7e9)));
    assertClose(dirty.cost() / 0.9, clean, precision == Precision.FLOAT64 ? 1e-6 : 1e-3);
    assertThat(dirty.upperBound()).isLessThan(1.01 * dirty.cost());
    assertThat(dirty.trimmedFromFirst()[1]).isCloseTo(0.05, within(1e-6));
    assertThat(dirty.precision()).isEqualTo(precision);
  }

  @Test
  void theDefaultRegularisationFollowsTheInliersAndAPreparedReferenceFixesIt() {
    Sinkhorn method = sinkhorn(2).trimming(0.1).withIterations(1);
    x[0][0] = 1e3;
    double lambda = method.solve(Sample.of(x), Sample.of(y)).regularisation();
    x[0][0] = 1e12;
    Prepared<EntropicTransport> prepared =
        method.prepare(Sample.of(Clouds.map(x, value -> 10 * value)));
    assertThat(lambda).isBetween(0.03, 0.3);
    for (Outcome<EntropicTransport> outcome :
        prepared.solveAll(List.of(Sample.of(y), Sample.of(x)))) {
      assertClose(outcome.get().regularisation(), 100 * lambda, 1e-12);
    }
    assertThat(prepared.solve(Sample.of(y)).cost())
        .isEqualTo(method.solve(prepared.reference(), Sample.of(y)).cost());
  }

  @Test
  void extremeRegularisationsGiveTheExactPlanAndTheProductPlan() {
    Sample first = Sample.of(new double[] {0, 1, 5});
    Sample second = Sample.of(new double[] {2, 3});
    assertClose(sinkhorn(2).withRegularisation(1e-7).solve(first, second).cost(), 3.5, 1e-7);
    EntropicTransport blurred = sinkhorn(2).withRegularisation(1e30).solve(first, second);
    assertClose(blurred.cost(), 31.0 / 6, 1e-12);
    assertClose(blurred.objective(), 31.0 / 6, 1e-12);
  }

  @Test
  void coincidentPointsAndTotalTrimmingCostNothing() {
    Sample point = Sample.of(new float[] {7, 7, 7}, 1);
    assertThat(sinkhorn(1).solve(point, point).cost()).isZero();
    EntropicTransport nothing =
        sinkhorn(1).trimming(1).withGradient().solve(Sample.of(x), Sample.of(y));
    assertThat(nothing.upperBound()).isZero();
    assertThat(nothing.gradient().first()).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 2, 2.5})
  void theGradientIsTheObjectivesDerivative(double p) {
    double[][] few = Arrays.copyOf(x, 5);
    double[][] others = Arrays.copyOf(y, 4);
    Sinkhorn method = Sinkhorn.ofOrder(p).withRegularisation(0.5).withTolerance(1e-11);
    for (Distance<?> each : List.of(method.trimming(0.2), method.debiased())) {
      Gradient gradient = each.on(device).solve(Sample.of(few), Sample.of(others)).gradient();
      Clouds.assertGradient(few, others, gradient, (a, b) -> each.solve(a, b).objective());
    }
  }

  /** At order 2 the divergence of a translate is the squared shift, whatever λ is. */
  @Test
  void theDivergenceOfATranslateIsItsSquaredLength() {
    Sample shifted = Sample.of(Clouds.map(x, value -> value + 0.5));
    SinkhornDivergence divergence = sinkhorn(2).debiased();
    assertClose(divergence.solve(Sample.of(x), shifted).cost(), 0.5, 1e-9);
    assertClose(divergence.prepare(Sample.of(x)).solve(shifted).cost(), 0.5, 1e-9);
    assertThat(divergence.solve(shifted, shifted).cost()).isZero();
    assertThatThrownBy(() -> sinkhorn(2).trimming(1).debiased()).hasMessageContaining("below 1");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e3, 1e12})
  void trimmingTheOutliersLeavesTheCleanDivergenceAndGradient(double far) {
    double[][] dirty = Arrays.copyOf(x, 25);
    Arrays.fill(dirty, 20, 25, new double[] {far, -far});
    Sinkhorn method = sinkhorn(2).withRegularisation(0.5);
    EntropicDivergence clean = method.debiased().solve(Sample.of(x), Sample.of(y));
    EntropicDivergence trimmed =
        method.trimming(0.2, 0).debiased().solve(Sample.of(dirty), Sample.of(y));
    assertClose(trimmed.rescaledDistance(), clean.distance(), 1e-6);
    assertThat(trimmed.gradient().second())
        .containsExactly(
            Arrays.stream(clean.gradient().second()).map(slope -> 0.8 * slope).toArray(),
            within(1e-6));
  }

  @Test
  void theTrimmedDivergenceIsThatOfTheKeptParts() {
    Sinkhorn method = sinkhorn(1).withRegularisation(0.3);
    for (Trimming trimming : List.of(Trimming.symmetric(0.2), Trimming.asymmetric(0.1, 0.3))) {
      Plan plan = method.trimming(trimming).solve(Sample.of(x), Sample.of(y)).plan();
      double[] sent = new double[x.length];
      double[] received = new double[y.length];
      for (int move = 0; move < plan.size(); move++) {
        sent[plan.firstRow(move)] += plan.mass(move);
        received[plan.secondRow(move)] += plan.mass(move);
      }
      assertClose(
          method.trimming(trimming).debiased().solve(Sample.of(x), Sample.of(y)).rescaledDistance(),
          method
              .debiased()
              .solve(Sample.of(x).withWeights(sent), Sample.of(y).withWeights(received))
              .distance(),
          1e-6);
    }
    assertThat(method.trimming(0.2).debiased().solve(Sample.of(x), Sample.of(x)).cost())
        .isLessThan(1e-12);
  }

  @Test
  void aProblemThatDoesNotConvergeFailsAloneWithItsBounds() {
    SamplePair hard = new SamplePair(Sample.of(x), Sample.of(y));
    SamplePair easy = new SamplePair(Sample.of(new double[] {0}), Sample.of(new double[] {3}));
    List<Outcome<EntropicTransport>> outcomes =
        sinkhorn(1).withRegularisation(1e-3).withMaxIterations(12).solveAll(List.of(hard, easy));
    assertClose(outcomes.get(1).get().cost(), 3, 1e-12);
    double exact = RobustWasserstein.ofOrder(1).solve(hard.first(), hard.second()).cost();
    assertThatThrownBy(() -> outcomes.get(0).get())
        .isInstanceOfSatisfying(
            NotConvergedException.class,
            failure ->
                assertThat(exact).isStrictlyBetween(failure.lowerBound(), failure.upperBound()));
  }

  @Test
  void plainIterationsAreCountedAndReduceTheError() {
    EntropicTransport few = sinkhorn(1).withIterations(2).solve(Sample.of(x), Sample.of(y));
    EntropicTransport more = sinkhorn(1).withIterations(30).solve(Sample.of(x), Sample.of(y));
    assertThat(more.iterations()).isEqualTo(30);
    assertThat(more.marginalError()).isStrictlyBetween(0.0, few.marginalError());
  }
}
