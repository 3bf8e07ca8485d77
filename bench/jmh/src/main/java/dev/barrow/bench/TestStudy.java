package dev.barrow.bench;

import dev.barrow.Sample;
import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.hypothesis.TwoSampleTest;
import dev.barrow.report.Plot.Axis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** The level and the power of the robust tests, for docs/tests.md. */
final class TestStudy {
  private static final double EPS = 0.1;
  private static final int TRIALS = Integer.getInteger("trials", 1000);

  /** Spoils normal rows. The sign tells the two samples apart. */
  private interface Junk {
    double[][] spoil(double[][] rows, int sign, Random random);
  }

  private static final Junk NONE = (rows, _, _) -> rows;
  private static final Junk FAR_IN_ONE =
      (rows, sign, _) -> Draws.moved(rows, sign > 0 ? EPS : 0, 50);
  private static final Junk FAR_IN_BOTH = (rows, sign, _) -> Draws.moved(rows, EPS, 50 * sign);

  private TestStudy() {}

  private static Map<String, Junk> kinds() {
    Map<String, Junk> kinds = new LinkedHashMap<>();
    kinds.put("None", NONE);
    kinds.put("Far in one sample", FAR_IN_ONE);
    kinds.put("Far in both, on opposite sides", FAR_IN_BOTH);
    kinds.put(
        "The same, among heavy tails (t, 3 degrees)",
        (rows, sign, random) ->
            FAR_IN_BOTH.spoil(Draws.heavyTailed(rows, 3, random), sign, random));
    kinds.put("Filler at ±2e₁", (rows, sign, _) -> Draws.filled(rows, EPS, 2 * sign));
    kinds.put(
        "Filler at 0 and e₁, among whole numbers",
        (rows, sign, _) -> Draws.filled(Draws.mapped(rows, Math::rint), EPS, sign > 0 ? 0 : 1));
    kinds.put(
        "Adversary: tight clusters at ±2e₁",
        (rows, sign, random) ->
            Draws.mapped(
                Draws.filled(rows, EPS, 2 * sign), value -> value + 0.01 * random.nextGaussian()));
    kinds.put("Adversary: opposite tails mirrored", TestStudy::mirrorTail);
    return kinds;
  }

  private static double[][] mirrorTail(double[][] rows, int sign, Random random) {
    Arrays.sort(rows, Comparator.comparingDouble(row -> sign * row[0]));
    for (int row = 0; row < Math.round(EPS * rows.length); row++) {
      rows[row][0] *= -1;
    }
    return rows;
  }

  private static double rejects(
      TwoSampleTest test, Junk junk, int[] shape, double shift, int trials) {
    return Draws.mean(
        trials,
        random -> {
          double[][] x = junk.spoil(Draws.normal(random, shape[0], shape[2]), 1, random);
          double[][] y =
              Draws.moved(
                  junk.spoil(Draws.normal(random, shape[1], shape[2]), -1, random), 1, shift);
          return test.withSeed(random.nextLong()).test(Sample.of(x), Sample.of(y)).pValue() <= 0.05
              ? 1
              : 0;
        });
  }

  static void level() {
    int[][] shapes = {{80, 80, 2}, {80, 80, 8}, {40, 200, 8}, {500, 500, 1}, {1500, 1000, 2}};
    Draws.printRow(
        List.of(
            "Junk",
            "80 and 80 × 2",
            "80 and 80 × 8",
            "40 and 200 × 8",
            "500 and 500 × 1",
            "1,500 and 1,000 × 2"));
    TwoSampleTest test = TwoSampleTest.trimming(EPS).withReplicates(19);
    kinds()
        .forEach((name, junk) -> {
          List<String> cells = new ArrayList<>(List.of(name));
          for (int[] shape : shapes) {
            TwoSampleTest sized = shape[0] > 1000 ? test.withProjections(16) : test;
            cells.add(
                Draws.percent(rejects(sized, junk, shape, 0, TRIALS))
                    + " / "
                    + Draws.percent(rejects(sized.conservative(), junk, shape, 0, TRIALS)));
          }
          Draws.printRow(cells);
        });
  }

  static void power() throws IOException {
    TwoSampleTest test = TwoSampleTest.trimming(EPS).withReplicates(59);
    Draws.printRow(List.of("Shift", "Junk", "d = 2", "d = 8"));
    for (double shift : new double[] {0.75, 1.5}) {
      for (String name : List.copyOf(kinds().keySet()).subList(shift < 1 ? 0 : 2, 3)) {
        Junk junk = Objects.requireNonNull(kinds().get(name));
        Draws.printRow(
            List.of(
                "" + shift,
                name,
                Draws.percent(rejects(test, junk, new int[] {80, 80, 2}, shift, TRIALS)),
                Draws.percent(rejects(test, junk, new int[] {80, 80, 8}, shift, TRIALS))));
      }
    }
    Chart chart =
        new Chart(
            new Axis("shift", false, List.of(0.0, 1.0, 2.0, 3.0)),
            new Axis("share rejected", false, List.of(0.0, 0.2, 0.4, 0.6, 0.8, 1.0)));
    double[] shifts = IntStream.rangeClosed(0, 15).mapToDouble(i -> 0.2 * i).toArray();
    Draws.printRow(List.of("Mode", "Shift found in 80%"));
    for (int dimension : new int[] {2, 8}) {
      for (int mode = 0; mode < 2; mode++) {
        TwoSampleTest own = mode == 0 ? test : test.conservative();
        double[] powers = new double[shifts.length];
        for (int i = 0; i < powers.length; i++) {
          powers[i] =
              i > 0 && powers[i - 1] == 1
                  ? 1
                  : rejects(own, FAR_IN_BOTH, new int[] {80, 80, dimension}, shifts[i], TRIALS / 5);
        }
        int above =
            IntStream.range(0, powers.length)
                .filter(i -> powers[i] >= 0.8)
                .findFirst()
                .orElseThrow();
        String name = (mode == 0 ? "Default" : "Conservative") + ", d = " + dimension;
        Draws.printRow(
            List.of(
                name,
                String.format(
                    Locale.ROOT,
                    "%.2f",
                    shifts[above]
                        - 0.2 * (powers[above] - 0.8) / (powers[above] - powers[above - 1]))));
        chart.line(name, dimension / 8, mode, shifts, powers);
      }
    }
    chart.save(Path.of("docs/tests-power.svg"));
  }

  static void independence() {
    Draws.printRow(
        List.of(
            "Junk",
            "100 rows, 1 and 1 columns",
            "100 rows, 3 and 2 columns",
            "Correlation 0.5, 1 and 1"));
    Map<String, Junk> kinds = kinds();
    kinds.keySet().removeIf(name -> name.contains("mirrored"));
    IndependenceTest test = IndependenceTest.trimming(EPS).withProjections(32).withReplicates(19);
    kinds.forEach((name, junk) -> {
      List<String> cells = new ArrayList<>(List.of(name));
      for (double[] setting : new double[][] {{1, 1, 0}, {3, 2, 0}, {1, 1, 0.5}}) {
        cells.add(
            Draws.percent(rejects(test, junk, setting, TRIALS))
                + " / "
                + Draws.percent(rejects(test.conservative(), junk, setting, TRIALS)));
      }
      Draws.printRow(cells);
    });
  }

  private static double rejects(IndependenceTest test, Junk junk, double[] setting, int trials) {
    return Draws.mean(
        trials,
        random -> {
          double[][] x = Draws.normal(random, 100, (int) setting[0]);
          double[][] y = Draws.normal(random, 100, (int) setting[1]);
          for (int row = 0; row < x.length; row++) {
            y[row][0] = setting[2] * x[row][0] + Math.sqrt(1 - setting[2] * setting[2]) * y[row][0];
          }
          return test.withSeed(random.nextLong())
                      .test(
                          Sample.of(junk.spoil(x, 1, random)), Sample.of(junk.spoil(y, -1, random)))
                      .pValue()
                  <= 0.05
              ? 1
              : 0;
        });
  }
}
