package dev.barrow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Makes and drops samples, and throws if resident memory grows. The arguments are a sample's size
 * in kilobytes and the number of rounds. MemoryTest and bin/stress run it without explicit
 * collections.
 */
final class DiscardedSamples {
  private static final int STAGES = 8;

  private DiscardedSamples() {}

  public static void main(String[] args) throws IOException {
    int numbers = Integer.parseInt(args[0]) * 1024 / Double.BYTES;
    int rounds = Integer.parseInt(args[1]);
    // Wide rows against a small sample keep the solves quick.
    int width = (int) Math.sqrt(numbers);
    double[] values = new Random(0).doubles(numbers - numbers % width).toArray();
    Sample other = Sample.of(Arrays.copyOf(values, 2 * width), width);
    List<Long> megabytes = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      use(Sample.of(values, width), other, round);
      if ((round + 1) % (rounds / STAGES) == 0) {
        megabytes.add(residentMegabytes());
      }
    }
    System.out.println(rounds + " samples of " + args[0] + " KB, resident MB: " + megabytes);
    // Kept copies wait for the collector, and may take half as much as the heap.
    long slack = (Runtime.getRuntime().maxMemory() >> 20) / 2;
    if (megabytes.get(STAGES - 1) > Collections.max(megabytes.subList(0, STAGES / 2)) + slack) {
      throw new IllegalStateException("memory grew");
    }
  }

  private static void use(Sample sample, Sample other, int round) {
    List<Sample> windows = List.of(other, other);
    RobustWasserstein exact = RobustWasserstein.ofOrder(2).trimming(0.1);
    Sinkhorn entropic = Sinkhorn.ofOrder(2).withRegularisation(10).withIterations(2);
    SlicedWasserstein sliced = SlicedWasserstein.ofOrder(2).withProjections(4);
    switch (round % 7) {
      case 0 -> exact.solve(sample, other).gradient();
      case 1 -> entropic.withGradient().solve(sample, other);
      case 2 -> sliced.solve(sample, other).gradient();
      case 3 -> exact.solve(sample.withWeights(sample.masses()), other);
      case 4, 5 -> {
        Prepared<?> prepared = (round % 7 == 4 ? exact : sliced).prepare(sample);
        for (int call = 0; call < 3; call++) {
          prepared.solveAll(windows).forEach(Outcome::get);
        }
      }
      default -> sample.size();
    }
  }

  private static long residentMegabytes() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
  }
}
