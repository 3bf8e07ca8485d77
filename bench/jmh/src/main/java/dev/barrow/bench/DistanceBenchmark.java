package dev.barrow.bench;

import dev.barrow.Critic;
import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.GaussianMixture;
import dev.barrow.Precision;
import dev.barrow.RobustWasserstein;
import dev.barrow.SamplePair;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import dev.barrow.SmoothWasserstein;
import dev.barrow.TrimmingCurve;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.Model;
import dev.barrow.hypothesis.TwoSampleTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.hipparchus.linear.MatrixUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times a workload from Java arrays to its cost, and leaves the cost and the process's memory
 * figures in the workload's folder.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(1)
public class DistanceBenchmark {
  @Param("workload")
  public String folder;

  /** Barrow, or a peer that runs on the JVM. */
  @Param("barrow")
  public String library;

  private DoubleSupplier call;
  private double value;

  @Setup
  public void load() throws IOException {
    Workload workload = new Workload(Path.of(folder));
    call = library.equals("ortools") ? () -> OrToolsPeer.cost(workload) : barrow(workload);
  }

  private static DoubleSupplier barrow(Workload workload) {
    if (workload.text("method").equals("critic")) {
      return critic(workload);
    }
    double p = workload.number("p");
    double eps = workload.number("eps");
    if (workload.text("method").equals("curve")) {
      return () -> {
        SamplePair pair = workload.pairs().get(0);
        double[] costs =
            TrimmingCurve.ofOrder(p).upTo(eps).trace(pair.first(), pair.second()).cost();
        return costs[costs.length - 1];
      };
    }
    if (workload.text("method").equals("test")) {
      TwoSampleTest test = TwoSampleTest.trimming(eps).withReplicates(workload.whole("replicates"));
      return () -> {
        SamplePair pair = workload.pairs().get(0);
        return test.test(pair.first(), pair.second()).statistic();
      };
    }
    if (workload.text("method").equals("fit")) {
      return () -> {
        GaussianMixture fitted =
            MinimumDistance.trimming(eps)
                .fit(workload.pairs().get(0).first(), Model.gaussian())
                .parameters();
        return MatrixUtils.createRealMatrix(fitted.covariance(0)).getTrace();
      };
    }
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(workload.number("sigma"));
    if (workload.text("method").equals("bootstrap")) {
      return () -> {
        SamplePair pair = workload.pairs().get(0);
        return smooth
            .inference(workload.whole("replicates"))
            .interval(pair.first(), pair.second(), 0.95)
            .estimate()
            .distance();
      };
    }
    Distance<?> distance =
        switch (workload.text("method")) {
          case "exact" -> RobustWasserstein.ofOrder(p).trimming(eps);
          case "sinkhorn" -> sinkhorn(workload).trimming(eps);
          case "smooth" -> smooth;
          case "sliced" ->
              SlicedWasserstein.ofOrder(p)
                  .trimming(eps)
                  .withProjections(workload.whole("projections"));
          default -> throw new IllegalArgumentException(workload.text("method"));
        };
    Distance<?> placed = distance.on(Device.open(workload.text("device")));
    return () ->
        placed.solveAll(workload.pairs()).stream()
            .mapToDouble(outcome -> outcome.get().cost())
            .average()
            .orElseThrow();
  }

  private static Sinkhorn sinkhorn(Workload workload) {
    Sinkhorn method =
        Sinkhorn.ofOrder(workload.number("p"))
            .withPrecision(List.of(Precision.values()).get(workload.whole("float")));
    if (workload.number("reg") > 0) {
      method = method.withRegularisation(workload.number("reg"));
    }
    int iterations = workload.whole("iterations");
    return iterations > 0 ? method.withIterations(iterations) : method;
  }

  private static DoubleSupplier critic(Workload workload) {
    Critic critic =
        Critic.oneSided(workload.number("eps")).on(Device.open(workload.text("device")));
    return () -> critic.evaluate(workload.floats(0), workload.floats(1)).value();
  }

  @Benchmark
  public double solve() {
    value = call.getAsDouble();
    return value;
  }

  @TearDown
  public void saveValue() throws IOException {
    Files.writeString(Path.of(folder, library + ".value"), Double.toString(value));
    Files.write(Path.of(folder, "memory"), Files.readAllLines(Path.of("/proc/self/status")));
  }
}
