package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EntropicPlanTest {
  private static double costOf(Plan plan, Sample x, Sample y, double p) {
    return IntStream.range(0, plan.size())
        .mapToDouble(move ->
            plan.mass(move)
                * Math.pow(
                    MathArrays.distance(
                        x.select(plan.firstRow(move)).toArray(),
                        y.select(plan.secondRow(move)).toArray()),
                    p))
        .sum();
  }

  private static List<List<Number>> movesOf(Plan plan) {
    return IntStream.range(0, plan.size())
        .mapToObj(i -> List.<Number>of(plan.firstRow(i), plan.secondRow(i), plan.mass(i)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("dev.barrow.Case#entropic")
  void thePlanHasTheReferenceCost(Case known) {
    Plan plan =
        Sinkhorn.ofOrder(known.p())
            .trimming(known.trimming())
            .withRegularisation(known.reg())
            .solve(known.first(), known.second())
            .plan();
    assertClose(costOf(plan, known.first(), known.second(), known.p()), known.cost(), 1e-6);
  }

  @Test
  void eachRowMovesWhatIsNotTrimmed() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      Trimming trimming = Clouds.anyTrimming(random);
      Sample x = Clouds.awkward(random, 30, 3);
      Sample y = Clouds.awkward(random, 30, 3);
      EntropicTransport solved =
          Sinkhorn.ofOrder(Clouds.anyOrder(random)).trimming(trimming).solve(x, y);
      double[] sent = solved.trimmedFromFirst();
      double[] received = solved.trimmedFromSecond();
      Plan plan = solved.plan();
      for (int move = 0; move < plan.size(); move++) {
        double share = plan.mass(move) / trimming.movedMass();
        sent[plan.firstRow(move)] += share * (1 - trimming.first());
        received[plan.secondRow(move)] += share * (1 - trimming.second());
      }
      assertThat(sent).containsExactly(x.masses(), within(1e-7));
      assertThat(received).containsExactly(y.masses(), within(1e-7));
    }
  }

  /** The masses of a 2 × 2 plan have the ratio exp(cost / λ). */
  @Test
  void twoPointsShareTheirMassByTheClosedFormInAnyUnitAndAtAnyOffset() {
    for (double[] placing : new double[][] {{1, 0}, {1e-200, 0}, {1e200, 0}, {1, 1e15}}) {
      Sample points = Sample.of(new double[] {placing[1], placing[1] + placing[0]});
      Plan plan = Sinkhorn.ofOrder(1).withRegularisation(placing[0]).solve(points, points).plan();
      assertClose(plan.mass(0), 0.5 / (1 + Math.exp(-1)), 1e-7);
      assertClose(plan.mass(1), 0.5 / (1 + Math.exp(1)), 1e-7);
    }
  }

  @Test
  void aThresholdKeepsExactlyTheLargerEntries() {
    EntropicTransport solved;
    try (Device device = Device.openCpu(1)) {
      solved =
          Sinkhorn.ofOrder(2)
              .trimming(0.1)
              .on(device)
              .solve(Clouds.sample(1, 400, 2), Clouds.sample(2, 300, 2));
    }
    List<List<Number>> all = movesOf(solved.plan());
    for (double threshold : new double[] {1e-5, solved.planAbove(1e-4).mass(7)}) {
      assertThat(movesOf(solved.planAbove(threshold)))
          .isNotEmpty()
          .isEqualTo(all.stream().filter(move -> move.get(2).doubleValue() > threshold).toList());
    }
    assertThat(solved.planAbove(1).size()).isZero();
    assertThatThrownBy(() -> solved.planAbove(Double.NaN)).hasMessageContaining("from 0 to 1");
  }

  @Test
  void trimmedOutliersHaveNoMoves() {
    Sample x = Sample.of(new double[] {0, 1, 1e300, 2});
    Sinkhorn sinkhorn = Sinkhorn.ofOrder(2).withRegularisation(1);
    assertThat(movesOf(sinkhorn.trimming(0.3, 0).solve(x, x.select(0, 1)).plan()))
        .hasSize(6)
        .noneMatch(move -> move.getFirst().equals(2));
    assertThat(sinkhorn.trimming(1).solve(x, x).plan().size()).isZero();
  }

  @Test
  void aPlanThatRoundingWouldSpoilIsRefused() {
    Sinkhorn sinkhorn = Sinkhorn.ofOrder(2).withRegularisation(1);
    Sample near = Sample.of(new double[] {0, 1});
    Plan plan = sinkhorn.solve(Sample.of(new double[] {0, 1e5}), near).plan();
    assertClose(plan.mass(plan.size() - 1), 0.5, 1e-4);
    EntropicTransport spoilt = sinkhorn.solve(Sample.of(new double[] {0, 1e9}), near);
    assertThatThrownBy(spoilt::plan).hasMessageContaining("lost in rounding");
  }

  @Test
  void aWholePlanPastTheLimitIsRefused() {
    Sample many = Clouds.sample(1, 11_600, 1);
    EntropicTransport solved =
        Sinkhorn.ofOrder(2).withPrecision(Precision.FLOAT32).withIterations(1).solve(many, many);
    assertThatThrownBy(solved::plan)
        .isInstanceOf(InsufficientMemoryException.class)
        .hasMessageContaining("planAbove");
  }
}
