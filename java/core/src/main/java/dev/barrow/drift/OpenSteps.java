package dev.barrow.drift;

import dev.barrow.table.RowLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The rows of a stream's latest steps, for one thread at a time. A step that has too many keeps a
 * uniform sample of them.
 */
final class OpenSteps {
  /** A window that is over, with the rows that were kept of so many. */
  record Closed(String name, long added, List<RowLayout.Row> rows) {}

  private static final class Step {
    final long number;
    final List<RowLayout.Row> kept = new ArrayList<>();
    long added;

    Step(long number) {
      this.number = number;
    }
  }

  private final Steps steps;
  private final int stepsPerWindow;
  private final int mostPerStep;
  private final RandomGenerator random;

  /** The last is the open one. Only it may be without rows. */
  private final Deque<Step> latest = new ArrayDeque<>();

  private final long first;
  private boolean hasClosedAny;

  /** Opens the first step. */
  OpenSteps(Windowing windowing, long first, RandomGenerator random) {
    steps = windowing.steps();
    stepsPerWindow = windowing.stepsPerWindow();
    mostPerStep = Math.ceilDiv(windowing.mostRows(), stepsPerWindow);
    this.first = first;
    this.random = random;
    latest.add(new Step(first));
  }

  private Step open() {
    return latest.getLast();
  }

  void add(RowLayout.Row row) {
    Step step = open();
    step.added++;
    if (step.kept.size() < mostPerStep) {
      step.kept.add(row);
      return;
    }
    long place = random.nextLong(step.added);
    if (place < mostPerStep) {
      step.kept.set((int) place, row);
    }
  }

  /**
   * Opens a step, unless it is past, and returns the windows that this ends. Of those without rows,
   * only the last is among them.
   */
  List<Closed> advanceTo(long number) {
    List<Closed> closed = new ArrayList<>();
    while (open().number < number) {
      long ending = open().number;
      if (added() == 0) {
        ending = number - 1;
      }
      if (ending - first + 1 >= stepsPerWindow) {
        closed.add(windowEndingWith(ending));
      }
      long next = ending + 1;
      latest.removeIf(step -> step.added == 0 || step.number <= next - stepsPerWindow);
      latest.add(new Step(next));
    }
    return closed;
  }

  /** Returns the window so far, if it has rows that no other had. */
  Optional<Closed> rest() {
    return (hasClosedAny ? open().added : added()) > 0
        ? Optional.of(windowEndingWith(open().number))
        : Optional.empty();
  }

  private long added() {
    return latest.stream().mapToLong(step -> step.added).sum();
  }

  /**
   * Every step is thinned to the same share, so that a busy one counts for as much as it should.
   */
  private Closed windowEndingWith(long last) {
    hasClosedAny = true;
    double share =
        latest.stream()
            .filter(step -> step.added > 0)
            .mapToDouble(step -> (double) step.kept.size() / step.added)
            .min()
            .orElse(1);
    List<RowLayout.Row> rows = new ArrayList<>();
    for (Step step : latest) {
      int count = (int) (share * step.added + (share < 1 ? random.nextDouble() : 0));
      Arrays.stream(Split.drawn(count, IntStream.range(0, step.kept.size()).toArray(), random))
          .forEach(place -> rows.add(step.kept.get(place)));
    }
    return new Closed(
        steps.nameOf(Math.max(first, last - stepsPerWindow + 1), added()), added(), rows);
  }
}
