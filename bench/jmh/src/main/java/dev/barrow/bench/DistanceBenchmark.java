package dev.barrow.bench;

import dev.barrow.internal.sliced.FrameDesign;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleSupplier;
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
    call = library.equals("ortools") ? () -> OrToolsPeer.cost(workload) : Methods.callFor(workload);
    if (workload.text("method").equals("sliced")) {
      saveDirections(workload);
    }
  }

  /** A peer that takes the same directions has to give the same value. */
  private void saveDirections(Workload workload) throws IOException {
    double[] directions = FrameDesign.lines(workload.whole("d"), workload.whole("projections"), 0);
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * directions.length);
    bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer().put(directions);
    Files.write(Path.of(folder, "directions.f64"), bytes.array());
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
