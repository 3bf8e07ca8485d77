package dev.barrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
  /**
   * Returns what a program printed, in a small JVM that has next to no direct memory and ignores
   * System.gc().
   */
  private static String run(Class<?> program, String... args)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms64m",
                "-Xmx64m",
                "-XX:+AlwaysPreTouch",
                "-XX:+DisableExplicitGC",
                "-XX:MaxDirectMemorySize=1m",
                // The optimising compiler's own memory would blur the readings.
                "-XX:TieredStopAtLevel=1",
                "--class-path",
                System.getProperty("java.class.path"),
                program.getName()));
    command.addAll(List.of(args));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @ParameterizedTest
  @CsvSource({"1, 16000", "6144, 112"})
  void discardedSamplesNeedNoForcedCollection(String kilobytes, String rounds)
      throws IOException, InterruptedException {
    assertThat(run(DiscardedSamples.class, kilobytes, rounds)).contains("resident MB");
  }

  /** Copies an array that takes more than half the heap. */
  static final class TooLarge {
    private TooLarge() {}

    public static void main(String[] args) {
      double[] values = new double[(int) (Runtime.getRuntime().maxMemory() * 0.55 / Double.BYTES)];
      try {
        System.out.println(Sample.of(values));
      } catch (InsufficientMemoryException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void aSampleBeyondTheHeapIsRefused() throws IOException, InterruptedException {
    assertThat(run(TooLarge.class)).contains("raise -Xmx");
  }

  @Test
  void callsThatShareScratchMemoryAndKeptCopiesSeeTheirOwnRows() {
    try (Device device = Device.openCpu(4)) {
      RobustWasserstein exact = RobustWasserstein.ofOrder(1).on(device);
      Sample origin = Sample.of(new double[150_000]);
      device.forEach(
          40,
          shift -> {
            double[] values = new double[1 + new Random(shift).nextInt(200_000)];
            Arrays.fill(values, shift);
            Sample moved = Sample.of(values);
            Arrays.fill(values, -1);
            for (int call = 0; call < 4; call++) {
              assertThat(exact.solve(origin, moved).distance()).isCloseTo(shift, within(1e-9));
            }
          });
    }
  }
}
