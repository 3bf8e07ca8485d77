package dev.barrow.bench;

import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import dev.barrow.drift.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** The checks of docs/reliability.md that need a JVM. The argument names one, and a miss throws. */
public final class StressStudy {
  private StressStudy() {}

  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new IllegalStateException(what);
    }
  }

  private static void sharedObjects() throws InterruptedException, ExecutionException {
    SamplePair pair = Calls.samples(200, 4);
    Monitor monitor = Monitor.of(pair.second());
    List<Calls.Call> calls = new ArrayList<>(Calls.all());
    calls.add(
        new Calls.Call("monitor", 0, (samples, _) -> monitor.score(samples.first()).distance()));
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try (Device one = Device.openCpu(1);
        Device two = Device.openCpu(2);
        Device eight = Device.openCpu(8)) {
      for (Calls.Call call : calls) {
        double expected = call.body().applyAsDouble(pair, one);
        List<Callable<Double>> tasks =
            IntStream.range(0, 16)
                .<Callable<Double>>mapToObj(
                    i -> () -> call.body().applyAsDouble(pair, i % 2 == 0 ? two : eight))
                .toList();
        for (Future<Double> result : threads.invokeAll(tasks)) {
          require(
              result.get() == expected,
              call.name() + " gave " + result.get() + ", not " + expected);
        }
      }
    } finally {
      threads.shutdownNow();
    }
    System.out.println(
        calls.size() + " features gave the same bits from 16 threads, on devices of 1, 2 and 8.");
  }

  private static void smallCalls() {
    List<Distance<?>> distances =
        List.of(
            RobustWasserstein.ofOrder(1).trimming(0.25),
            Sinkhorn.ofOrder(2).withIterations(3),
            SlicedWasserstein.ofOrder(1).withProjections(2));
    Random random = new Random(1);
    List<Long> megabytes = new ArrayList<>();
    for (int call = 1; call <= 1_000_000; call++) {
      distances
          .get(call % 3)
          .solve(Sample.of(Draws.normal(random, 8, 2)), Sample.of(Draws.normal(random, 8, 2)));
      if (call % 100_000 == 0) {
        megabytes.add(residentMegabytes());
      }
    }
    System.out.println("Resident MB after each 100,000 calls: " + megabytes);
    require(megabytes.get(9) < Collections.max(megabytes.subList(0, 4)) + 16, "memory grew");
  }

  private static long residentMegabytes() {
    try {
      return Long.parseLong(
              Files.readString(Path.of("/proc/self/status"))
                  .replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"))
          / 1024;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void interrupts() throws InterruptedException {
    SamplePair wide = Calls.samples(3000, 2000);
    long worst = 0;
    for (Calls.Call call : Calls.all()) {
      worst = Math.max(worst, millisToStop(call, Calls.samples(call.longRows(), 8)));
      // The smooth fit takes too few parameters for so many columns.
      if (!call.name().equals("smooth fit")) {
        worst = Math.max(worst, millisToStop(call, wide));
      }
    }
    require(worst < 1000, "an interrupt took " + worst + " ms");
  }

  private static long millisToStop(Calls.Call call, SamplePair pair) throws InterruptedException {
    long longest = 0;
    for (long delay : new long[] {100, 700, 1600}) {
      FutureTask<Double> task =
          new FutureTask<>(() -> call.body().applyAsDouble(pair, Device.cpu()));
      Thread thread = new Thread(task);
      thread.start();
      thread.join(delay);
      long start = System.nanoTime();
      thread.interrupt();
      thread.join();
      longest = Math.max(longest, (System.nanoTime() - start) / 1_000_000);
      try {
        task.get();
      } catch (ExecutionException e) {
        require(
            e.getCause() instanceof CancellationException, call.name() + " threw " + e.getCause());
      }
    }
    System.out.println(call.name() + " on " + pair.first() + " stopped within " + longest + " ms");
    return longest;
  }

  private static void once() {
    double distance =
        RobustWasserstein.ofOrder(1)
            .solve(Sample.of(new double[] {1}), Sample.of(new double[] {4}))
            .distance();
    require(distance == 3, "the distance is " + distance);
  }

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    switch (args.length == 1 ? args[0] : "") {
      case "threads" -> sharedObjects();
      case "calls" -> smallCalls();
      case "interrupts" -> interrupts();
      case "once" -> once();
      default -> throw new IllegalArgumentException("name threads, calls, interrupts or once");
    }
  }
}
