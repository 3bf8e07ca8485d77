package dev.barrow.internal.mapping;

import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.ExactSolution;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds rows of equal mass whose weighted mean squared distance from some samples is locally least.
 * Each iteration solves from the rows to every sample, and moves each row to the mean of its
 * partners. That lowers the cost by at least the mean squared move, so the iterations end.
 */
public final class FreeSupport {
  /** The rows that were found, one after another, and the exact cost to each sample. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Solution(double[] rows, double[] costs, int iterations) {}

  /** Plans are solved in waves of so many rows, so that memory does not grow with their number. */
  private static final int ROWS_PER_WAVE = 1 << 21;

  /** The iterations are not known beforehand, so each counts as this share of what is left. */
  private static final double PROGRESS_PER_ITERATION = 0.1;

  private final List<HeldRows> samples;
  private final double[] shares;
  private final Run run;
  private final int width;

  /** Takes samples that are centred alike, and a share for each. The shares add up to 1. */
  public FreeSupport(List<HeldRows> samples, double[] shares, Run run) {
    this.samples = samples.stream().map(sample -> SquaredPlans.ordered(sample, run)).toList();
    this.shares = shares;
    this.run = run;
    width = samples.getFirst().dimension();
  }

  /**
   * Cuts the sample with the most distinct rows into neighbourhoods of equal mass, and returns
   * their means. Unlike a random draw, that misses no cluster and is exact for translates.
   */
  public double[] start(int count) {
    int chosen =
        IntStream.range(0, shares.length)
            .filter(sample -> shares[sample] > 0)
            .boxed()
            .max(Comparator.comparingInt(sample -> DistinctRows.of(samples.get(sample)).size()))
            .orElseThrow();
    DistinctRows distinct = DistinctRows.of(samples.get(chosen));
    double[] values = samples.get(chosen).toArray();
    Means parts = new Means(count, width);
    double begin = 0;
    for (int point = 0; point < distinct.size(); point++) {
      double end = begin + count * distinct.masses()[point];
      for (int part = (int) begin; part < Math.min(end, count); part++) {
        double overlap = Math.min(end, part + 1) - Math.max(begin, part);
        if (overlap > 0) {
          parts.add(part, values, distinct.firstRows()[point], overlap);
        }
      }
      begin = end;
    }
    return parts.values();
  }

  /**
   * Iterates until the mean squared move is at most {@code tolerance} times the cost.
   *
   * @param variance the cost counts as at most this, so that a far row cannot end the search
   */
  public Solution solve(double[] start, double tolerance, double variance) {
    double[] rows = start;
    double previous = Double.POSITIVE_INFINITY;
    double done = 0;
    for (int iteration = 0; ; iteration++) {
      double next = done + PROGRESS_PER_ITERATION * (1 - done);
      double[] costs = new double[shares.length];
      double[] moved = partnersOf(rows, costs, run.step(done, next));
      double cost = IntStream.range(0, costs.length).mapToDouble(i -> shares[i] * costs[i]).sum();
      boolean isSettled = meanSquaredMove(rows, moved) <= tolerance * Math.min(cost, variance);
      if (iteration > 0 && (isSettled || cost >= previous)) {
        return new Solution(rows, costs, iteration);
      }
      rows = moved;
      previous = cost;
      done = next;
    }
  }

  /** Returns the mean of each row's partners, and writes the cost to each sample. */
  private double[] partnersOf(double[] rows, double[] costs, Run step) {
    HeldRows support = HeldRows.copyOf(rows, width);
    Means partners = new Means(support.size(), width);
    for (int begin = 0, end; begin < samples.size(); begin = end) {
      end = endOfWave(begin, support.size());
      List<ExactSolution> plans =
          SquaredPlans.solve(
              samples.subList(begin, end).stream().map(each -> new RowPair(support, each)).toList(),
              step.step((double) begin / costs.length, (double) end / costs.length));
      for (int sample = begin; sample < end; sample++) {
        costs[sample] = plans.get(sample - begin).cost();
        add(plans.get(sample - begin), sample, partners);
      }
    }
    return partners.values();
  }

  private int endOfWave(int begin, int supportSize) {
    int end = begin;
    for (long rows = 0; end < samples.size() && rows < ROWS_PER_WAVE; end++) {
      rows += supportSize + samples.get(end).size();
    }
    return end;
  }

  private void add(ExactSolution plan, int sample, Means partners) {
    double[] values = samples.get(sample).toArray();
    for (int move = 0; move < plan.masses().length; move++) {
      double mass = shares[sample] * plan.masses()[move];
      if (mass > 0) {
        partners.add(plan.firstRows()[move], values, plan.secondRows()[move], mass);
      }
    }
  }

  private double meanSquaredMove(double[] from, double[] to) {
    double squares = 0;
    for (int at = 0; at < from.length; at++) {
      squares += (to[at] - from[at]) * (to[at] - from[at]);
    }
    return squares * width / from.length;
  }
}
