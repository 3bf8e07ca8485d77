package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeEstimateTest {
  private final List<String> notes = new ArrayList<>();
  private final List<Double> fractions = new ArrayList<>();
  private long nanos = 7;
  private final TimeEstimate estimate =
      new TimeEstimate(fractions::add, () -> nanos, "Try another way.", notes::add);

  private void at(int seconds, double fraction) {
    nanos = 7 + seconds * 1_000_000_000L;
    estimate.advancedTo(fraction);
  }

  @Test
  void aShortSolveGetsNoNote() {
    at(1, 0.001);
    at(5, 0);
    at(6, 0.3);
    at(19, 0.9);
    assertThat(notes).isEmpty();
    assertThat(fractions).containsExactly(0.001, 0.0, 0.3, 0.9);
  }

  @Test
  void aLongSolveGetsOneNoteAndAnotherIfItWasFarOff() {
    at(6, 0.02);
    at(60, 0.1);
    at(720, 0.1);
    assertThat(notes)
        .containsExactly(
            "this will take roughly 5 minutes in all. Try another way.",
            "this will take roughly 2 hours in all.");
  }
}
