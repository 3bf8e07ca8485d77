package dev.barrow.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Device;
import dev.barrow.access.Internals;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.distribution.discrete.HypergeometricDistribution;
import org.hipparchus.stat.ranking.NaturalRanking;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermutationTailsTest {
  @ParameterizedTest
  @CsvSource({"20,0,1000,1000", "80,10,1000,1000", "3,1,10,5000", "600,450,1000,900", "5,0,5,5"})
  void fishersTailIsTheHypergeometricOne(int own, int other, int ownSize, int otherSize) {
    HypergeometricDistribution law =
        new HypergeometricDistribution(ownSize + otherSize, ownSize, own + other);
    double tail = law.upperCumulativeProbability(own);
    assertThat(Hypergeometric.logAtLeast(own, other, ownSize, otherSize))
        .isCloseTo(Math.log(tail), within(1e-7));
    assertThat(Hypergeometric.logTwoSided(other, own, otherSize, ownSize))
        .isCloseTo(Math.log(2 * tail - law.probability(own)), within(1e-7));
  }

  /** Whole scores have an exact distribution by dynamic programming over the rows. */
  private static double exactMidTail(int[] scores, int chosen, int observed) {
    double[][] ways = new double[chosen + 1][Arrays.stream(scores).sum() + 1];
    ways[0][0] = 1;
    for (int score : scores) {
      for (int count = chosen; count > 0; count--) {
        for (int sum = score; sum < ways[0].length; sum++) {
          ways[count][sum] += ways[count - 1][sum - score];
        }
      }
    }
    double[] last = ways[chosen];
    return (Arrays.stream(last, observed, last.length).sum() - last[observed] / 2)
        / Arrays.stream(last).sum();
  }

  @ParameterizedTest
  @CsvSource({"150,150", "285,15", "20,20", "30,270"})
  void theSaddlepointFollowsTheExactTailOfSkewedScores(int referenceRows, int currentRows) {
    Random random = new Random(referenceRows);
    int far = 0;
    for (double lift = 0.4; lift < 1.5; lift += 0.15) {
      int[] scores = new int[referenceRows + currentRows];
      for (int row = 0; row < scores.length; row++) {
        scores[row] =
            (int) (5 * Math.exp(0.7 * random.nextGaussian() + (row < referenceRows ? 0 : lift)));
      }
      double exact =
          exactMidTail(scores, currentRows, Arrays.stream(scores).skip(referenceRows).sum());
      if (exact < 0.005 && exact > 1e-12) {
        far++;
        ScoreSum sum =
            ScoreSum.ofRows(Arrays.stream(scores).asDoubleStream().toArray(), null, referenceRows);
        assertThat(sum.logTail()).isCloseTo(Math.log(exact), within(0.35));
      }
    }
    assertThat(far).isPositive();
  }

  @Test
  void aSumAtTheEndOfItsRangeIsNoMoreSurprisingThanItIs() {
    double[] scores = IntStream.range(0, 20).asDoubleStream().toArray();
    double exact = -Math.log(184_756);
    assertThat(ScoreSum.ofRows(scores, null, 10).logTail()).isBetween(exact, exact + 2.5);
  }

  /** So many scores are gathered on a grid, while two bins keep their own. */
  @Test
  void manyScoresHaveTheTailOfTheirCounts() {
    for (int hits : new int[] {130, 200, 700}) {
      double[] scores = new double[10_000];
      Arrays.fill(scores, 0, 900, 0.37);
      Arrays.fill(scores, 9000, 9000 + hits, 0.37);
      int[][] counts = {{8100, 900}, {1000 - hits, hits}};
      double logTail = ScoreSum.ofBins(new double[] {0, 0.37}, counts[0], counts[1]).logTail();
      assertThat(ScoreSum.ofRows(scores, null, 9000).logTail()).isBetween(logTail, 0.998 * logTail);
    }
  }

  @Test
  void theLargestOfManyScoresIsNoMoreSurprisingThanItIs() {
    Random random = new Random(1);
    double[] scores = random.doubles(5000).map(share -> 1 / Math.sqrt(share)).sorted().toArray();
    double exact = -Math.log(scores.length);
    assertThat(ScoreSum.ofRows(scores, null, scores.length - 1).logTail())
        .isBetween(exact - 0.35, exact + 2.5);
  }

  @Test
  void theProductsDeviatesAreThoseOfEachProductAlone() {
    Random random = new Random(1);
    double[][] scores = new double[3][];
    Arrays.setAll(scores, _ -> random.doubles(5000).toArray());
    for (double[] weights : new double[][] {null, random.doubles(5000).toArray()}) {
      double[] deviates =
          ProductSums.deviates(scores, scores, weights, 2100, Internals.runOn(Device.cpu()));
      for (int pair = 0; pair < 9; pair++) {
        ScoreSum alone =
            ScoreSum.ofRows(
                MathArrays.ebeMultiply(scores[pair / 3], scores[pair % 3]), weights, 2100);
        assertThat(deviates[pair]).isCloseTo(alone.deviate(), within(1e-3));
      }
    }
  }

  @Test
  void theNormalTailHoldsFarOut() {
    for (double z = 0; z < 30; z += 0.7) {
      double exact = Math.log(new NormalDistribution().cumulativeProbability(-z));
      assertThat(Normal.logTail(z)).isCloseTo(exact, within(2e-3));
      assertThat(Normal.deviateOf(exact + Math.log(2))).isCloseTo(z, within(0.02));
    }
  }

  @Test
  void pooledRanksAndMidranksAgreeWithASort() {
    Random random = new Random(2);
    for (int trial = 0; trial < 50; trial++) {
      double[] first = random.ints(random.nextInt(30), -4, 5).asDoubleStream().toArray();
      double[] second = random.ints(1 + random.nextInt(30), -9, 3).asDoubleStream().toArray();
      double[] all = MathArrays.concatenate(first, second);
      double[] midranks = new NaturalRanking().rank(all);
      assertThat(new Ranks(all.length).halfRanks(all))
          .isEqualTo(Arrays.stream(midranks).mapToInt(rank -> (int) (2 * rank - 1)).toArray());
      Arrays.sort(all);
      assertThat(
              IntStream.range(0, all.length)
                  .mapToDouble(SortedSides.of(first, second)::pooled)
                  .toArray())
          .isEqualTo(all);
    }
  }

  @Test
  void roundingToAFloatsDigitsIsTheCast() {
    new Random(3)
        .doubles(1000, -1e6, 1e6)
        .forEach(
            value -> assertThat(Rounding.TO_FLOAT.apply(value)).isEqualTo((double) (float) value));
    assertThat(Rounding.TO_FLOAT.apply(1e300)).isCloseTo(1e300, within(1e293));
  }
}
