package dev.barrow.bench;

import dev.barrow.Mapping;
import dev.barrow.RobustBarycentre;
import dev.barrow.Sample;
import dev.barrow.io.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Times maps and barycentres for bench/peers/mapping_speed.py in one warm JVM. A request is its
 * name, ε and files. The answer is the best time in seconds, and then the result's numbers.
 */
public final class MappingServer {
  private MappingServer() {}

  public static void main(String[] args) {
    CompareServer.serve(MappingServer::answer);
  }

  private static String answer(String[] request) {
    double eps = Double.parseDouble(request[1]);
    List<Sample> files =
        Stream.of(request).skip(2).map(file -> TableFiles.read(Path.of(file)).toSample()).toList();
    return switch (request[0]) {
      case "map" -> timed(() -> map(files.get(0), files.get(1), files.get(2), eps));
      case "fixed point" ->
          timed(() ->
              barycentre(files, eps).withStart(files.getFirst()).withTolerance(0).solve().rows());
      case "default" ->
          timed(() -> barycentre(files, eps).withRows(files.getFirst().size()).solve().rows());
      default -> throw new IllegalArgumentException("there is no request " + request[0]);
    };
  }

  private static Sample map(Sample source, Sample target, Sample rows, double eps) {
    return Mapping.of(target).trimming(eps).withScaledColumns(false).fit(source).apply(rows).rows();
  }

  /** The first file is the start, and the others are the samples. */
  private static RobustBarycentre barycentre(List<Sample> files, double eps) {
    return RobustBarycentre.of(files.subList(1, files.size()))
        .trimming(eps)
        .withScaledColumns(false);
  }

  /** A short job has much Java in it, which one round of timing would not yet have compiled. */
  private static String timed(Supplier<Sample> job) {
    var _ = MatrixServer.timed(job, _ -> DoubleStream.empty());
    return MatrixServer.timed(job, rows -> DoubleStream.of(rows.toArray()))
        .mapToObj(Double::toString)
        .collect(Collectors.joining("\t"));
  }
}
