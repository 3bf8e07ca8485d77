package dev.barrow.internal.sliced;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Measure;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.Slices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Gradient ascent of a slice's distance over frames, from several starts at once. The distance has
 * kinks, so each iterate tries a step of its own angle, and adapts that angle to what it finds.
 */
public final class FrameAscent {
  private static final int TRIAL_ROUNDS = 8;
  private static final int FINALISTS = 4;

  /**
   * A trimmed distance has many local maxima, and the high ones lie together. So lines around the
   * first one are measured, up to an angle of one radian, and the best of those start a second
   * ascent.
   */
  private static final int SCOUTS = 48;

  private static final double NEAREST_SCOUT = 0.2;
  private static final int SECOND_STARTS = 6;

  private static final int MOST_ROUNDS = 300;
  private static final int ROUGH_ROUNDS = 20;
  private static final double MOMENTUM = 0.5;

  /** The cosine of about 2.5 degrees. */
  private static final double SAME_LINE = 0.999;

  /** An ascent ends when so many rounds gain less than this share. */
  private static final int PATIENCE = 12;

  private static final double LEAST_GAIN = 2e-4;

  /** A frame, and the distance there. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Maximum(double[] frame, double distance) {}

  /** One start, and the best frame that it has led to. */
  private static final class Iterate {
    private double[] frame;
    private double distance = -1;
    private double[] heading;
    private double[] slope;
    private double angle = 0.5;
    private double milestone;
    private int roundsSinceMilestone;

    private Iterate(double[] start) {
      frame = start;
      heading = new double[start.length];
      slope = heading;
    }
  }

  private final Run run;
  private final Measure measure;
  private final RowPair pair;
  private final int width;
  private final int dimension;
  private final double[] avoided;
  private final Random random;

  /** Frames stay orthogonal to the orthonormal vectors in {@code avoided}. */
  public FrameAscent(
      Run run, Measure measure, RowPair pair, int width, double[] avoided, Random random) {
    this.run = run;
    this.measure = measure;
    this.pair = pair;
    this.width = width;
    this.dimension = pair.first().dimension();
    this.avoided = avoided;
    this.random = random;
  }

  /** The starts need not be orthonormal. Zeros stand for a random one. */
  public Maximum best(List<double[]> starts) {
    if (width > 1 || measure.movedMass() == 1 || avoided.length >= dimension * (dimension - 1)) {
      return best(starts, FINALISTS, MOST_ROUNDS, run);
    }
    Maximum first = best(starts, FINALISTS, MOST_ROUNDS, run.step(0, 0.7));
    List<double[]> scouts =
        bestFirst(scoutsAround(first.frame()), new Slices(run.step(0.7, 0.7), measure, pair));
    Maximum second =
        best(scouts.subList(0, SECOND_STARTS), 2, TRIAL_ROUNDS + 4, run.step(0.7, 0.9));
    return second.distance() > first.distance()
        ? best(List.of(second.frame()), 1, MOST_ROUNDS, run.step(0.9, 1))
        : first;
  }

  private List<double[]> scoutsAround(double[] line) {
    List<double[]> scouts = new ArrayList<>();
    for (int i = 0; i < SCOUTS; i++) {
      double angle = NEAREST_SCOUT + (1 - NEAREST_SCOUT) * (i + 0.5) / SCOUTS;
      double[] across = new double[dimension];
      Arrays.setAll(across, k -> random.nextGaussian());
      scouts.add(MathArrays.ebeAdd(line, MathArrays.scale(Math.tan(angle), tangent(across, line))));
    }
    return scouts;
  }

  /** Returns the lines that have a direction, at unit length, from the largest distance down. */
  static List<double[]> bestFirst(List<double[]> lines, Slices slices) {
    List<double[]> units =
        lines.stream().filter(line -> Frames.normalise(line, 0, line.length)).toList();
    return units.isEmpty()
        ? units
        : IntStream.of(Indices.largestFirst(slices.distances(1, Flat.join(units))))
            .mapToObj(units::get)
            .toList();
  }

  /** Like {@link #best}, for a maximum that is only to start another ascent. */
  Maximum roughBest(List<double[]> starts) {
    return best(starts, 1, ROUGH_ROUNDS, run);
  }

  private Maximum best(List<double[]> starts, int finalists, int mostRounds, Run own) {
    List<Iterate> iterates = new ArrayList<>(starts.stream().map(Iterate::new).toList());
    Comparator<Iterate> highestFirst = Comparator.comparingDouble(iterate -> -iterate.distance);
    for (int round = 0; round < mostRounds; round++) {
      iterates.sort(highestFirst);
      if (round > 0 && width == 1) {
        dropFollowers(iterates);
      }
      if (round == TRIAL_ROUNDS && iterates.size() > finalists) {
        iterates.subList(finalists, iterates.size()).clear();
      }
      List<Iterate> active =
          iterates.stream().filter(iterate -> iterate.roundsSinceMilestone < PATIENCE).toList();
      if (active.isEmpty()) {
        break;
      }
      step(active, own.step(round / (round + 15.0), (round + 1) / (round + 16.0)));
    }
    Iterate highest = Collections.min(iterates, highestFirst);
    return new Maximum(highest.frame, highest.distance);
  }

  /** An iterate on nearly the line of a higher one would only repeat its steps. */
  private static void dropFollowers(List<Iterate> highestFirst) {
    for (int i = 0; i < highestFirst.size(); i++) {
      double[] line = highestFirst.get(i).frame;
      highestFirst
          .subList(i + 1, highestFirst.size())
          .removeIf(lower -> Math.abs(MathArrays.linearCombination(line, lower.frame)) > SAME_LINE);
    }
  }

  private void step(List<Iterate> iterates, Run step) {
    int size = width * dimension;
    double[] tried = Flat.join(iterates.stream().map(this::nextFrame).toList());
    double[] slopes = new double[tried.length];
    double[] distances = new Slices(step, measure, pair).distancesAndSlopes(width, tried, slopes);
    for (int i = 0; i < iterates.size(); i++) {
      Iterate iterate = iterates.get(i);
      if (distances[i] > iterate.distance) {
        iterate.angle = Math.min(1, iterate.angle * 1.3);
        iterate.distance = distances[i];
        iterate.frame = Arrays.copyOfRange(tried, i * size, (i + 1) * size);
        iterate.slope =
            tangent(Arrays.copyOfRange(slopes, i * size, (i + 1) * size), iterate.frame);
        double[] heading = iterate.heading;
        double[] slope = iterate.slope;
        Arrays.setAll(heading, k -> slope[k] + MOMENTUM * heading[k]);
        tangent(heading, iterate.frame);
      } else {
        iterate.angle *= 0.4;
        iterate.heading = iterate.slope.clone();
      }
      boolean hasGained = iterate.distance > iterate.milestone * (1 + LEAST_GAIN);
      iterate.milestone = hasGained ? iterate.distance : iterate.milestone;
      iterate.roundsSinceMilestone = hasGained ? 0 : iterate.roundsSinceMilestone + 1;
    }
  }

  private double[] nextFrame(Iterate iterate) {
    double[] moved = new double[iterate.frame.length];
    Arrays.setAll(moved, k -> iterate.frame[k] + iterate.angle * iterate.heading[k]);
    double[] all =
        Frames.orthonormalised(MathArrays.concatenate(avoided, moved), dimension, random);
    return Arrays.copyOfRange(all, avoided.length, all.length);
  }

  /** Keeps the part of a change that turns the frame's subspace, at unit length. */
  private double[] tangent(double[] change, double[] frame) {
    Frames.normalise(change, 0, change.length);
    for (int begin = 0; begin < change.length; begin += dimension) {
      Frames.removeParts(change, begin, frame, frame.length, dimension);
      Frames.removeParts(change, begin, avoided, avoided.length, dimension);
    }
    if (!Frames.normalise(change, 0, change.length)) {
      Arrays.fill(change, 0);
    }
    return change;
  }
}
