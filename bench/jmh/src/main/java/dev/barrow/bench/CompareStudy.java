package dev.barrow.bench;

import dev.barrow.Sample;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.hypothesis.Statistic;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the table of docs/compare.md. Arguments are the numbers of its rows. */
public final class CompareStudy {
  private static final int TRIALS = Integer.getInteger("trials", 200);
  private static final int ROWS = 5000;
  private static final int COLUMNS = 20;

  private record Case(String name, Function<Random, double[][]> draw, double shift, double junk) {}

  private CompareStudy() {}

  private static double[][] normal(Random random) {
    return Draws.normal(random, ROWS, COLUMNS);
  }

  /** Three clusters of unequal weight and width, the same in every trial. */
  private static double[][] clustered(Random random) {
    double[][] centres = Draws.normal(new Random(1), 3, COLUMNS);
    double[][] rows = normal(random);
    for (double[] row : rows) {
      int cluster = random.nextDouble() < 0.6 ? 0 : random.nextDouble() < 0.9 ? 1 : 2;
      Arrays.setAll(row, axis -> 20 * centres[cluster][axis] + (1 + 2 * cluster) * row[axis]);
    }
    return rows;
  }

  private static double[] trial(Case each, Random random) {
    double[][] reference = each.draw().apply(random);
    double[][] current = each.draw().apply(random);
    for (int row = 0; row < ROWS; row++) {
      current[row][7] += each.shift();
      if (row < each.junk() * ROWS) {
        Arrays.setAll(current[row], axis -> 20 * random.nextGaussian());
      }
    }
    // The choice of the reported distances does not touch the test.
    DriftReport report =
        Comparison.standard()
            .withMethod(Statistic.SLICED)
            .withReplicates(199)
            .withSeed(random.nextLong())
            .compare(Sample.of(reference), Sample.of(current));
    List<Integer> moved = report.movedColumns().stream().map(ColumnChange::column).toList();
    int[] junk = IntStream.range(0, (int) (each.junk() * ROWS)).toArray();
    boolean listsJunk =
        report.reference().share() == 0 && Arrays.equals(report.current().rows(), junk);
    return new double[] {
      report.isSignificant() ? 1 : 0, moved.contains(7) ? 1 : 0, listsJunk ? 1 : 0
    };
  }

  public static void main(String[] args) {
    Function<Random, double[][]> student = random -> Draws.heavyTailed(normal(random), 3, random);
    List<Case> cases =
        List.of(
            new Case("Normal", CompareStudy::normal, 0, 0),
            new Case("Student's t, 3 degrees", student, 0, 0),
            new Case("Cauchy", random -> Draws.heavyTailed(normal(random), 1, random), 0, 0),
            new Case("Clusters", CompareStudy::clustered, 0, 0),
            new Case("Normal, 5% junk", CompareStudy::normal, 0, 0.05),
            new Case("Normal, one column shifted by 0.5", CompareStudy::normal, 0.5, 0),
            new Case("The same, 5% junk", CompareStudy::normal, 0.5, 0.05));
    Draws.printRow(List.of("Data", "Significant", "That column named", "Exactly the junk listed"));
    for (int row = 0; row < cases.size(); row++) {
      Case each = cases.get(row);
      if (args.length == 0 || List.of(args).contains("" + row)) {
        double[] shares =
            Draws.means(each.shift() == 0 ? TRIALS : TRIALS / 4, random -> trial(each, random));
        Draws.printRow(
            Stream.concat(Stream.of(each.name()), Arrays.stream(shares).mapToObj(Draws::percent))
                .toList());
      }
    }
  }
}
