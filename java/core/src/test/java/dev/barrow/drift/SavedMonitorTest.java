package dev.barrow.drift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.Clouds;
import dev.barrow.Device;
import dev.barrow.Elbow;
import dev.barrow.Sample;
import dev.barrow.SlicedWasserstein;
import dev.barrow.Trimming;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedMonitorTest {
  @TempDir Path folder;

  private static byte[] stored(String name) throws IOException {
    try (InputStream in =
        SavedMonitorTest.class.getResourceAsStream("/stored/" + name + ".barrow")) {
      return in.readAllBytes();
    }
  }

  /** It holds the rows (10, 1), (20, 2) and (40, 4) with the weights 1, 2 and 2. */
  @Test
  void opensFormatOne() throws IOException {
    Monitor monitor = Monitor.fromBytes(stored("reference-v1"), Device.cpu());
    assertThat(monitor.settings())
        .isEqualTo(new ScoreSettings(2, Trimming.asymmetric(0, 0.25), 8, 5));
    // The units are 20 and 2. The last row is trimmed, and the rest moved by one unit along an
    // axis.
    Sample window =
        Sample.of(new double[][] {{30, 1}, {40, 2}, {60, 4}, {1e9, 1e9}}).withWeights(3, 6, 6, 5);
    double ofAUnitMove =
        SlicedWasserstein.ofOrder(2)
            .withProjections(8)
            .withSeed(5)
            .estimate(Sample.of(new double[1][2]), Sample.of(new double[][] {{1, 0}}))
            .distance();
    Clouds.assertClose(monitor.score(window).distance(), ofAUnitMove, 1e-12);
    // The stored seed must go on giving the same lines, or old scores could not be compared.
    Clouds.assertClose(ofAUnitMove, 0.5960823420017273, 1e-12);
    assertThat(monitor.score(window).elbow()).isEqualTo(new Elbow(0.25, 0, 0.25));
  }

  private static double[][] tiedRows(long seed, int count) {
    Random random = new Random(seed);
    double[][] rows = new double[count][];
    Arrays.setAll(
        rows,
        _ ->
            new double[] {
              Math.rint(100 * Math.exp(random.nextGaussian())) / 10,
              random.nextInt(3) == 0 ? 0 : 0.1 * (1 + random.nextInt(9)),
              1e6 + random.nextGaussian()
            });
    return rows;
  }

  /** The file holds {@code tiedRows(1, 150)}. The numbers are those of the code that wrote it. */
  @Test
  void formatOneKeepsItsNumbersAndGainsAVerdict() throws IOException {
    double[][] rows = tiedRows(2, 100);
    IntStream.range(0, 8).forEach(row -> rows[row][0] = -9999);
    Sample window = Sample.of(rows);
    DriftReport compared = Comparison.standard().compare(Sample.of(tiedRows(1, 150)), window);
    Monitor opened = Monitor.fromBytes(stored("reference-v1-exact"), Device.cpu());
    for (Monitor monitor : List.of(opened, Monitor.fromBytes(opened.toBytes(), Device.cpu()))) {
      WindowScore score = monitor.score(window);
      Clouds.assertClose(score.distance(), 39.79043823661783, 1e-12);
      assertThat(score.elbow()).isEqualTo(new Elbow(0.09, 0.02, 0.09));
      assertThat(score.junk().rows()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
      assertThat(score.pValue()).isEqualTo(compared.pValue());
    }
  }

  /**
   * The file holds a monitor of {@code new Loans(1, 240)} with a level of 0.1, without its ages and
   * with its arrears as categories. It is calibrated on six runs of 40 rows.
   */
  @Test
  void opensFormatTwo() throws IOException {
    Monitor monitor = Monitor.fromBytes(stored("reference-v2"), Device.cpu());
    assertThat(monitor.columns())
        .containsExactly("income", "amount", "arrears", "grade", "insured");
    assertThat(monitor.categorical()).containsExactly("arrears");
    assertThat(monitor.periods()).isEqualTo(6);
    Loans reference = new Loans(1, 240);
    assertThat(monitor.reference().column("income").asNumbers().toArray())
        .isEqualTo(reference.income);
    WindowScore score =
        monitor.score(new Loans(2, 40).change((loans, row) -> loans.grade[row] = "D").table());
    assertThat(score.report().level()).isEqualTo(0.1);
    assertThat(score.movedColumns()).extracting(ColumnChange::name).containsExactly("grade");
    Clouds.assertClose(score.threshold(), 1.7809362732459184, 1e-12);
    assertThat(monitor.toBytes()).isEqualTo(stored("reference-v2"));
  }

  @Test
  void aColumnThatIsLeftOutIsNotSaved() {
    Table table =
        Loans.with(new Loans(1, 3).table(), CategoryColumn.of("patient", "Ada", "Bob", "Cyd"));
    byte[] bytes = Monitor.of(table, Comparison.standard().excluding("patient")).toBytes();
    assertThat(new String(bytes, UTF_8)).contains("patient").doesNotContain("Ada");
    assertThat(Monitor.fromBytes(bytes, Device.cpu()).score(table).findings()).isEmpty();
  }

  @Test
  void refusesADamagedOrLaterFile() throws IOException {
    Path file = folder.resolve("reference");
    for (byte[] whole :
        List.of(stored("reference-v1"), Monitor.of(new Loans(1, 2).table()).toBytes())) {
      for (int place = 0; place < whole.length; place++) {
        byte[] changed = whole.clone();
        changed[place] ^= 4;
        for (byte[] bytes : List.of(changed, Arrays.copyOf(whole, place))) {
          Files.write(file, bytes);
          assertThatThrownBy(() -> Monitor.load(file))
              .isInstanceOf(IOException.class)
              .hasMessageContaining(
                  place < 8
                      ? "not a reference"
                      : place < 12 && bytes.length > 11 ? "reads up to 2" : "damaged");
        }
      }
    }
  }
}
