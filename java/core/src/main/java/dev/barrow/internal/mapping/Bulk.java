package dev.barrow.internal.mapping;

import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The region that a sample's clean rows fill, in columns of spread 1. Some rows are anchors, and
 * each has the smallest ball that holds more than the junk's share of the mass. A row's score is
 * its least reachability distance from an anchor, which is their distance or the anchor's radius,
 * whichever is larger. So junk cannot vouch for itself, however tightly it clusters. The method is
 * described in docs/mapping.md.
 */
public final class Bulk {
  /** How far a score may pass the median. Few normal rows in a million pass it by more. */
  private static final double MARGIN = 3;

  /** The spreads of n rows may be too small by this over √n, and the margin allows for that. */
  private static final double SPREAD_ERROR = 4;

  /** So much mass in one doubling of the margin is no gap, whatever follows it. */
  private static final double THICK_TAIL = 0.03;

  private static final int ANCHORS_PER_ROUND = 24;
  private static final int MOST_ROUNDS = 8;

  /** Allows for the rounding of a sum of masses. */
  private static final double ROUNDING = 1e-9;

  @SuppressWarnings("ArrayRecordComponent")
  private record Ball(double[] centre, double radius) {
    double scoreOf(double[] rows, int row) {
      double squares = 0;
      for (int column = 0, at = row * centre.length; column < centre.length; column++) {
        double difference = rows[at + column] - centre[column];
        squares += difference * difference;
      }
      return Math.max(radius, Math.sqrt(squares));
    }
  }

  private final List<Ball> balls;
  private final double limit;
  private final int[] junk;

  private Bulk(List<Ball> balls, double limit, int[] junk) {
    this.balls = List.copyOf(balls);
    this.limit = limit;
    this.junk = junk;
  }

  /** Returns the bulk that holds every row. */
  public static Bulk everything() {
    return new Bulk(List.of(), Double.POSITIVE_INFINITY, new int[0]);
  }

  /** Takes scaled rows, of which at most {@code share} are junk. */
  public static Bulk of(HeldRows rows, double share, RandomGenerator random) {
    return new Search(rows, share).find(random);
  }

  /** Returns the sample's rows outside the bulk, rising: the farthest, if they pass the share. */
  public int[] junk() {
    return junk.clone();
  }

  /** Returns whether one of some scaled rows, which lie one after another, is in the bulk. */
  public boolean contains(double[] rows, int row) {
    for (Ball ball : balls) {
      if (ball.scoreOf(rows, row) <= limit) {
        return true;
      }
    }
    return balls.isEmpty();
  }

  private static final class Search {
    private final HeldRows rows;
    private final double[] values;
    private final double[] masses;
    private final double share;
    private final double[] scores;
    private final List<Ball> balls = new ArrayList<>();

    Search(HeldRows rows, double share) {
      this.rows = rows;
      this.share = share * (1 + ROUNDING);
      values = rows.toArray();
      masses = rows.masses();
      scores = new double[rows.size()];
      Arrays.fill(scores, Double.POSITIVE_INFINITY);
    }

    Bulk find(RandomGenerator random) {
      double limit = -1;
      int round = 0;
      do {
        addAnchorsAmong(rowsAbove(limit), random);
        limit = limit();
      } while (needsMoreAnchors(++round, limit));
      boolean passesShare = massAbove(scores, limit) > share;
      return new Bulk(balls, limit, rowsAbove(passesShare ? quantile(scores, 1 - share) : limit));
    }

    /**
     * More outside than the share may be a clean cluster that has no anchor yet, and rows just
     * outside may be part of one whose anchor lies at its edge.
     */
    private boolean needsMoreAnchors(int rounds, double limit) {
      double outside = massAbove(scores, limit);
      return rounds < MOST_ROUNDS
          && (outside > share || (rounds == 1 && outside > massAbove(scores, 2 * limit)));
    }

    private int[] rowsAbove(double limit) {
      return Indices.where(scores.length, row -> scores[row] > limit && masses[row] > 0);
    }

    private void addAnchorsAmong(int[] candidates, RandomGenerator random) {
      int[] drawn =
          Indices.evenlyByMass(
              Seeds.permutation(candidates.length, random),
              rows.select(candidates),
              ANCHORS_PER_ROUND);
      IntStream.of(drawn).distinct().forEach(place -> addAnchor(candidates[place]));
    }

    private void addAnchor(int anchor) {
      Run.checkInterrupted();
      int width = rows.dimension();
      Ball point = new Ball(Arrays.copyOfRange(values, anchor * width, (anchor + 1) * width), 0);
      double[] distances = new double[scores.length];
      for (int row = 0; row < distances.length; row++) {
        distances[row] = point.scoreOf(values, row);
      }
      double radius = quantile(distances, share);
      balls.add(new Ball(point.centre(), radius));
      for (int row = 0; row < distances.length; row++) {
        scores[row] = Math.min(scores[row], Math.max(radius, distances[row]));
      }
    }

    /** Doubles the margin for as long as what lies beyond it goes on from a thinning tail. */
    private double limit() {
      double median = quantile(scores, 0.5);
      double margin = MARGIN * (1 + SPREAD_ERROR / Math.sqrt(rows.effectiveSize()));
      double inner = massAbove(scores, median + margin / 2);
      double middle = massAbove(scores, median + margin);
      while (inner > middle) {
        double outer = massAbove(scores, median + 2 * margin);
        double last = inner - middle;
        if (last < THICK_TAIL && middle - outer > last * (1 + ROUNDING)) {
          break;
        }
        margin *= 2;
        inner = middle;
        middle = outer;
      }
      return median + margin;
    }

    private double massAbove(double[] lengths, double limit) {
      double mass = 0;
      for (int row = 0; row < lengths.length; row++) {
        mass += lengths[row] > limit ? masses[row] : 0;
      }
      return mass;
    }

    /** Returns the least of the lengths up to which the rows have more than this mass. */
    private double quantile(double[] lengths, double mass) {
      double[] sorted = Numbers.sorted(lengths);
      int high = sorted.length - 1;
      if (!rows.isWeighted()) {
        return sorted[Math.min(high, (int) (mass * sorted.length))];
      }
      for (int low = 0; low < high; ) {
        int middle = (low + high) >>> 1;
        if (massAbove(lengths, sorted[middle]) < 1 - mass) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return sorted[high];
    }
  }
}
