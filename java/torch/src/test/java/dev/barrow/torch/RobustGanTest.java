package dev.barrow.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.LinearImpl;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("try")
class RobustGanTest {
  @TempDir Path folder;

  /** A cloud at (1, 0), of which a fifth lies at (−2, 2) instead. */
  private static Tensor contaminated() {
    double[][] rows = Clouds.map(Clouds.normal(new Random(1), 2000, 2), value -> 0.25 * value);
    for (int row = 0; row < rows.length; row++) {
      rows[row][0] += row % 5 == 0 ? -2 : 1;
      rows[row][1] += row % 5 == 0 ? 2 : 0;
    }
    return Tensors.of(Sample.of(rows));
  }

  private static RobustGan small(GanSettings settings, int width) {
    return RobustGan.of(
        contaminated(),
        Network.perceptron(1, 4, width, width, 2),
        Network.perceptron(2, 2, width, width, 1),
        settings.withLatentSize(4).withBatches(128, 5).withLearningRate(1e-3).withPenalty(0.3));
  }

  private static double[] generated(RobustGan gan) {
    return Tensors.toSample(gan.generate(2000, 0)).toArray();
  }

  private static double junkShare(GanSettings settings) {
    try (var _ = new PointerScope();
        RobustGan gan = small(settings, 32)) {
      gan.trainTo(500, ProgressListener.NONE);
      double[] points = generated(gan);
      assertThat(
              IntStream.range(0, 2000)
                  .filter(i -> Math.hypot(points[2 * i] - 1, points[2 * i + 1]) < 1)
                  .count())
          .isGreaterThan(900);
      return IntStream.range(0, 2000).filter(i -> points[2 * i] < -0.5).count() / 2000.0;
    }
  }

  @Test
  void onlyTheStandardModelLearnsTheJunk() {
    assertThat(junkShare(GanSettings.trimming(0))).isGreaterThan(0.12);
    assertThat(junkShare(GanSettings.trimming(0.3))).isLessThan(0.03);
    assertThat(junkShare(GanSettings.trimming(0.3).withSigma(0.2))).isLessThan(0.03);
  }

  @Test
  void aResumedRunIsTheUnbrokenOne() throws IOException {
    GanSettings settings = GanSettings.trimming(0.2).withSigma(0.1).withSeed(4);
    Path file = folder.resolve("run");
    try (var _ = new PointerScope();
        RobustGan unbroken = RobustGan.withDefaultNetworks(contaminated(), settings);
        RobustGan first = RobustGan.withDefaultNetworks(contaminated(), settings);
        RobustGan second = RobustGan.withDefaultNetworks(contaminated(), settings);
        RobustGan other = RobustGan.withDefaultNetworks(contaminated(), settings.withSeed(5))) {
      unbroken.trainTo(8, ProgressListener.NONE);
      first.trainTo(3, file, ProgressListener.NONE);
      second.trainTo(8, file, ProgressListener.NONE);
      assertThat(generated(second)).isEqualTo(generated(unbroken)).isNotEqualTo(generated(first));
      assertThat(folder.toFile().list()).containsExactly("run");
      assertThatThrownBy(() -> other.load(file)).hasMessageContaining("other settings");
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 1;
      assertThatThrownBy(() -> first.load(Files.write(file, bytes)))
          .hasMessageContaining("damaged");
      assertThat(first.steps()).isEqualTo(3);
    }
  }

  @Test
  void opensFormatOne() throws IOException {
    try (var _ = new PointerScope();
        RobustGan loaded = small(GanSettings.trimming(0.3), 2);
        RobustGan trained = small(GanSettings.trimming(0.3), 2)) {
      Path stored = Path.of("src/test/resources/checkpoint-v1");
      trained.trainTo(5, ProgressListener.NONE);
      loaded.load(stored);
      assertThat(loaded.steps()).isEqualTo(5);
      Stream.of(loaded, trained).forEach(gan -> gan.trainTo(10, ProgressListener.NONE));
      assertThat(generated(loaded)).containsExactly(generated(trained), within(1e-4));
    }
  }

  @Test
  void trainsAPyTorchModuleAndLeavesNoPointersBehind() {
    try (var _ = new PointerScope()) {
      LinearImpl layer = new LinearImpl(64, 2);
      double before = layer.weight().sum().item_double();
      try (RobustGan gan =
          RobustGan.of(
              contaminated(),
              Network.of(layer, layer::forward),
              Network.perceptron(1, 2, 8, 1),
              GanSettings.trimming(0.1))) {
        gan.trainTo(2, ProgressListener.NONE);
        long pointers = Pointer.totalCount();
        gan.trainTo(50, ProgressListener.NONE);
        assertThat(Pointer.totalCount()).isLessThanOrEqualTo(pointers);
      }
      assertThat(layer.weight().sum().item_double()).isNotEqualTo(before);
    }
  }
}
