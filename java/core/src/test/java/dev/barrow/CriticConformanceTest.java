package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CriticConformanceTest extends OnTestDevice {
  private static final double[] REAL = {1, 5, 5, -3};
  private static final double[] FAKE = {-3, 7};

  private static void assertValue(Critic critic, double value, double[] real, double[] fake) {
    CriticValue result = critic.on(device).evaluate(REAL, FAKE);
    assertThat(result.value()).isCloseTo(value, within(1e-14));
    assertThat(result.realGradient()).containsExactly(real, within(1e-15));
    assertThat(result.fakeGradient()).containsExactly(fake, within(1e-15));
  }

  @Test
  void objectivesFollowTheirFormulasAndTiesGoToTheFirst() {
    assertValue(
        Critic.oneSided(0.2),
        2 - 1.6 - 1,
        new double[] {.25, .05, .25, .25},
        new double[] {-.4, -.4});
    assertValue(
        Critic.symmetric(0.2), -2, new double[] {.25, .25, .25, .45}, new double[] {-.5, -.7});
    assertValue(
        Critic.asymmetric(0.2, 0.5),
        0.5 - 2.8,
        new double[] {.125, .025, .125, .125},
        new double[] {0, -.4});
    assertValue(
        Critic.trimmed(0.25),
        0.75 - 2.75,
        new double[] {.25, .25, 0, .25},
        new double[] {-.25, -.5});
  }

  @Test
  void trimmingKeepsWhatASortWouldKeep() {
    Random random = new Random(1);
    for (int trial = 0; trial < trials(100); trial++) {
      int n = trial == 0 ? 50_000 : 10 * (1 + random.nextInt(60));
      int kept = n / 10 * random.nextInt(11);
      float[] scores = new float[n];
      for (int i = 0; i < n; i++) {
        scores[i] =
            trial % 2 == 0
                ? (float) Math.rint(random.nextGaussian())
                : (float) random.nextGaussian();
      }
      double[] expected = new double[n];
      IntStream.range(0, n)
          .boxed()
          .sorted(Comparator.comparingDouble(i -> -scores[i] + 0.0))
          .limit(kept)
          .forEach(i -> expected[i] = (float) (-1.0 / n));
      CriticValue result =
          Critic.trimmed(1 - (double) kept / n).on(device).evaluate(new float[n], scores);
      assertThat(Arrays.stream(result.fakeGradient()).map(slope -> slope + 0.0).toArray())
          .isEqualTo(expected);
      assertThat(result.value())
          .isCloseTo(
              IntStream.range(0, n).mapToDouble(i -> expected[i] * scores[i]).sum(), within(1e-7));
    }
  }

  @Test
  void aScoreThatIsNotFiniteFailsItsOwnBatch() {
    double[] real = {1, 2, 3, 4, Double.POSITIVE_INFINITY, 6};
    double[] fake = {0, Double.NaN, 0};
    for (Critic critic : List.of(Critic.oneSided(0.5), Critic.trimmed(0.5))) {
      List<Outcome<CriticValue>> outcomes = critic.on(device).evaluateAll(3, real, fake);
      assertThat(outcomes.get(0).get().value()).isEqualTo(0.5);
      assertThatThrownBy(() -> outcomes.get(1).get())
          .hasMessage("the fake score at index 0 is NaN");
      assertThatThrownBy(() -> outcomes.get(2).get())
          .hasMessage("the real score at index 0 is Infinity");
    }
    assertThatThrownBy(() -> Critic.oneSided(0).evaluateAll(2, real, fake))
        .hasMessageContaining("3 scores");
  }
}
