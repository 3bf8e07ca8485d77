package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.Clouds;
import dev.barrow.Device;
import dev.barrow.Elbow;
import dev.barrow.Sample;
import dev.barrow.SlicedWasserstein;
import dev.barrow.Trimming;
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

class MonitorTest {
  @TempDir Path folder;

  private static Sample window(long seed) {
    double[][] rows = Clouds.normal(new Random(seed), 100, 2);
    rows[0][0] = 1e6;
    return Sample.of(rows);
  }

  @Test
  void manyThreadsGetTheSameScoresWithEachWindowsElbow() {
    Monitor monitor = Monitor.of(Clouds.sample(0, 200, 2));
    List<WindowScore> inTurn =
        IntStream.range(0, 16).mapToObj(seed -> monitor.score(window(seed))).toList();
    assertThat(IntStream.range(0, 16).parallel().mapToObj(seed -> monitor.score(window(seed))))
        .isEqualTo(inTurn);
    assertThat(inTurn)
        .allSatisfy(score -> {
          assertThat(score.elbow()).isEqualTo(new Elbow(0.01, 0, 0.01));
          assertThat(score.distance()).isLessThan(1);
        });
  }

  @Test
  void aReloadedMonitorScoresExactlyAsBefore() throws IOException {
    Sample reference = Clouds.sample(0, 200, 2).withWeights(new Random(1).doubles(200).toArray());
    for (int projections : new int[] {0, 40}) {
      Monitor monitor =
          Monitor.of(reference, new ScoreSettings(1.5, Trimming.symmetric(0.1), projections, 9));
      monitor.save(folder.resolve("reference"));
      Monitor loaded = Monitor.load(folder.resolve("reference"));
      assertThat(loaded.settings()).isEqualTo(monitor.settings());
      assertThat(loaded.score(window(1))).isEqualTo(monitor.score(window(1)));
    }
    assertThat(folder.toFile().list()).containsExactly("reference");
  }

  /** It holds the rows (10, 1), (20, 2) and (40, 4) with the weights 1, 2 and 2. */
  private static byte[] versionOne() throws IOException {
    try (InputStream in = MonitorTest.class.getResourceAsStream("/stored/reference-v1.barrow")) {
      return in.readAllBytes();
    }
  }

  @Test
  void opensFormatOne() throws IOException {
    Monitor monitor = Monitor.fromBytes(versionOne(), Device.cpu());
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
  }

  @Test
  void refusesADamagedOrLaterFile() throws IOException {
    Path file = folder.resolve("reference");
    for (int place = 0; place < versionOne().length; place++) {
      byte[] changed = versionOne();
      changed[place] ^= 2;
      for (byte[] bytes : List.of(changed, Arrays.copyOf(versionOne(), place))) {
        Files.write(file, bytes);
        assertThatThrownBy(() -> Monitor.load(file))
            .isInstanceOf(IOException.class)
            .hasMessageContaining(
                place < 8
                    ? "not a reference"
                    : place == 11 && bytes.length > 11 ? "format 3" : "reference");
      }
    }
  }
}
