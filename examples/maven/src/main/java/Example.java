import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Transport;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import java.util.Arrays;
import java.util.Random;

/** A comparison and a distance, on made-up rows of which one is junk. */
public final class Example {
  private Example() {}

  private static double[][] rows(long seed) {
    Random random = new Random(seed);
    double[][] rows = new double[2000][];
    Arrays.setAll(rows, _ -> random.doubles(3).toArray());
    return rows;
  }

  public static void main(String[] args) {
    double[][] referenceRows = rows(1);
    double[][] currentRows = rows(2);
    currentRows[57][0] = -9999;

    Sample reference = Sample.of(referenceRows);
    Sample current = Sample.of(currentRows);
    DriftReport report = Comparison.standard().compare(reference, current);
    Transport t = RobustWasserstein.ofOrder(1).trimming(0.05).solve(reference, current);

    System.out.println("odd rows " + Arrays.toString(report.current().rows()));
    System.out.println("p = " + report.test().pValue() + ", distance = " + t.distance());
  }
}
