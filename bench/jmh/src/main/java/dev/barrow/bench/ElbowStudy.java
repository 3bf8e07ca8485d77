package dev.barrow.bench;

import dev.barrow.Elbow;
import dev.barrow.Sample;
import dev.barrow.TrimmingCurve;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Prints how often the elbow is within one percentage point of the truth, as docs/curve.md shows.
 */
public final class ElbowStudy {
  private interface Law {
    double[] draw(Random random, int dimension, int side);
  }

  /**
   * Each side's outliers are a cluster at this distance or, if it is 0, scattered from 100 to 1e6.
   */
  private record Scenario(
      String name, Law law, double firstShare, double secondShare, double distance) {}

  private static final Law NORMAL = (random, d, _) -> normal(random, d, 1, 0);
  private static final Law SHIFTED = (random, d, side) -> normal(random, d, 1, 2.0 * side);

  private static final List<Scenario> SCENARIOS =
      List.of(
          new Scenario("Normal", NORMAL, 0, 0, 0),
          new Scenario("Normal, shifted by 2", SHIFTED, 0, 0, 0),
          new Scenario(
              "Normal, 1.5 times as wide",
              (r, d, side) -> normal(r, d, 1 + 0.5 * side, 0),
              0,
              0,
              0),
          new Scenario(
              "Uniform, shifted",
              (r, d, side) -> r.doubles(d).map(u -> u + 0.2 * side).toArray(),
              0,
              0,
              0),
          new Scenario(
              "Rounded normal, shifted",
              (r, d, side) -> Arrays.stream(normal(r, d, 2, side)).map(Math::rint).toArray(),
              0,
              0,
              0),
          new Scenario(
              "Two clusters 20 apart", (r, d, _) -> normal(r, d, 1, 20.0 * r.nextInt(2)), 0, 0, 0),
          new Scenario("Student's t, 3 degrees", (r, d, _) -> student(r, d, 3), 0, 0, 0),
          new Scenario("Cauchy", (r, d, _) -> student(r, d, 1), 0, 0, 0),
          new Scenario("2% at distance 30", NORMAL, 0.02, 0, 30),
          new Scenario("10% and 4% at distance 30, shifted", SHIFTED, 0.1, 0.04, 30),
          new Scenario("5% and 25% at distance 30", NORMAL, 0.05, 0.25, 30),
          new Scenario("2% and 2% scattered", NORMAL, 0.02, 0.02, 0),
          new Scenario("25% and 10% scattered, shifted", SHIFTED, 0.25, 0.1, 0));

  private static final int[][] SIZES = {
    {100, 2}, {500, 1}, {500, 2}, {500, 8}, {500, 32}, {1000, 4}
  };

  private ElbowStudy() {}

  private static double[] normal(Random random, int dimension, double width, double shift) {
    double[][] row = Draws.mapped(Draws.normal(random, 1, dimension), z -> width * z);
    return Draws.moved(row, 1, shift)[0];
  }

  private static double[] student(Random random, int dimension, int degrees) {
    return Draws.heavyTailed(Draws.normal(random, 1, dimension), degrees, random)[0];
  }

  private static Sample draw(Scenario scenario, Random random, int rows, int dimension, int side) {
    long outliers = Math.round(rows * (side == 0 ? scenario.firstShare() : scenario.secondShare()));
    double[][] points = new double[rows][];
    for (int row = 0; row < rows; row++) {
      double far =
          scenario.distance() > 0 ? scenario.distance() : Math.pow(10, 2 + 4 * random.nextDouble());
      points[row] =
          row < outliers
              ? normal(random, dimension, 1, side == 0 ? far : -far)
              : scenario.law().draw(random, dimension, side);
    }
    return Sample.of(points);
  }

  /** With no outliers, only an elbow of 0 is right. */
  private static boolean isRight(Scenario scenario, int[] size, int trial, double order) {
    Random random = new Random(1000003L * trial + size[1]);
    Sample first = draw(scenario, random, size[0], size[1], 0);
    Elbow elbow =
        TrimmingCurve.ofOrder(order)
            .trace(first, draw(scenario, random, size[0], size[1], 1))
            .elbow();
    double truth = Math.max(scenario.firstShare(), scenario.secondShare());
    double slack = truth == 0 ? 0 : 0.01 + 1e-9;
    return Math.abs(elbow.eps() - truth) <= slack
        && Math.abs(elbow.firstShare() - scenario.firstShare()) <= slack
        && Math.abs(elbow.secondShare() - scenario.secondShare()) <= slack;
  }

  /** The arguments are the number of trials and the order. */
  public static void main(String[] args) {
    int trials = args.length > 0 ? Integer.parseInt(args[0]) : 100;
    double order = args.length > 1 ? Double.parseDouble(args[1]) : 1;
    StringJoiner header = new StringJoiner(" | ", "| Data | ", " |");
    Arrays.stream(SIZES).forEach(size -> header.add(size[0] + " × " + size[1]));
    System.out.println(header + "\n|---|" + "--:|".repeat(SIZES.length));
    for (Scenario scenario : SCENARIOS) {
      StringJoiner line = new StringJoiner(" | ", "| " + scenario.name() + " | ", " |");
      for (int[] size : SIZES) {
        long right =
            IntStream.range(0, trials)
                .parallel()
                .filter(trial -> isRight(scenario, size, trial, order))
                .count();
        line.add(100 * right / trials + "%");
      }
      System.out.println(line);
    }
  }
}
