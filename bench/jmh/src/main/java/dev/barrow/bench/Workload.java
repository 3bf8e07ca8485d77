package dev.barrow.bench;

import dev.barrow.Metric;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/** The options and the points in a folder that the native harness has written. */
final class Workload {
  /** One sample as an application would hold it. Arrays that are not used are empty. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Points(double[] doubles, float[] floats, double[] weights, int dimension) {
    Sample toSample() {
      Sample sample =
          floats.length > 0 ? Sample.of(floats, dimension) : Sample.of(doubles, dimension);
      return weights.length > 0 ? sample.withWeights(weights) : sample;
    }
  }

  private final Properties options = new Properties();
  private final List<Points> firsts;
  private final List<Points> seconds;

  Workload(Path folder) throws IOException {
    try (Reader reader = Files.newBufferedReader(folder.resolve("workload.properties"))) {
      options.load(reader);
    }
    firsts = load(folder.resolve("x.f64"), folder.resolve("a.f64"), whole("n"));
    seconds = load(folder.resolve("y.f64"), folder.resolve("b.f64"), whole("m"));
  }

  private List<Points> load(Path pointsFile, Path weightsFile, int rows) throws IOException {
    DoubleBuffer allPoints = read(pointsFile);
    DoubleBuffer allWeights = read(weightsFile);
    List<Points> samples = new ArrayList<>();
    while (allPoints.hasRemaining()) {
      double[] doubles = new double[rows * whole("d")];
      double[] weights = new double[allWeights.hasRemaining() ? rows : 0];
      allPoints.get(doubles);
      allWeights.get(weights);
      float[] floats = new float[whole("float") != 0 ? doubles.length : 0];
      for (int i = 0; i < floats.length; i++) {
        floats[i] = (float) doubles[i];
      }
      samples.add(new Points(doubles, floats, weights, whole("d")));
    }
    return samples;
  }

  private static DoubleBuffer read(Path file) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(file))
        .order(ByteOrder.nativeOrder())
        .asDoubleBuffer();
  }

  String text(String key) {
    return Objects.requireNonNull(options.getProperty(key), key);
  }

  double number(String key) {
    return Double.parseDouble(text(key));
  }

  int whole(String key) {
    return Integer.parseInt(text(key));
  }

  Metric metric() {
    return List.of(Metric.EUCLIDEAN, Metric.MANHATTAN, Metric.CHEBYSHEV, Metric.COSINE)
        .get(whole("metric"));
  }

  float[] floats(int side) {
    return (side == 0 ? firsts : seconds).get(0).floats();
  }

  /** Copies and checks the points anew, as a caller who starts from arrays must. */
  List<SamplePair> pairs() {
    List<SamplePair> pairs = new ArrayList<>();
    for (int i = 0; i < firsts.size(); i++) {
      pairs.add(new SamplePair(firsts.get(i).toSample(), seconds.get(i).toSample()));
    }
    return pairs;
  }
}
