package dev.barrow.bench;

import dev.barrow.Distance;
import dev.barrow.EntropicTransport;
import dev.barrow.NearestSamples;
import dev.barrow.PairwiseDistances;
import dev.barrow.Plan;
import dev.barrow.Ranking;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SampleIndex;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import dev.barrow.internal.Flat;
import dev.barrow.internal.sliced.FrameDesign;
import dev.barrow.io.TableFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Times matrices, searches, plans and divergences for bench/peers/matrix_speed.py in one warm JVM.
 * A request is a line of tab-separated words, each {@code key=value}. An answer has the best time
 * in seconds, and then the job's numbers.
 */
public final class MatrixServer {
  /** The early calls warm the JVM up, and the fastest counts, as it does for the peer. */
  private static final long TIMED_NANOS = 1_500_000_000L;

  private final Map<String, String> options;
  private final List<double[]> arrays = new ArrayList<>();
  private final int dimension;

  private MatrixServer(String[] request) {
    options =
        Stream.of(request)
            .map(word -> word.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    Sample all = TableFiles.read(Path.of(text("file"))).numbers().toSample();
    dimension = all.dimension();
    double[] values = all.toArray();
    int begin = 0;
    for (String size : text("sizes").split(",", -1)) {
      int end = begin + Integer.parseInt(size) * dimension;
      arrays.add(Arrays.copyOfRange(values, begin, end));
      begin = end;
    }
  }

  public static void main(String[] args) {
    CompareServer.serve(request ->
        new MatrixServer(request)
            .answer()
            .mapToObj(Double::toString)
            .collect(Collectors.joining("\t")));
  }

  private String text(String key) {
    return Objects.requireNonNull(options.get(key), key);
  }

  private double number(String key) {
    return Double.parseDouble(text(key));
  }

  private DoubleStream answer() {
    return switch (text("job")) {
      case "directions" -> Arrays.stream(FrameDesign.lines(dimension, 256, 0));
      case "matrix" ->
          timed(
              () -> PairwiseDistances.of(distance()).solve(samples()),
              matrix -> Arrays.stream(Flat.join(List.of(matrix.distances()))));
      case "nearest" -> timed(this::rankings, MatrixServer::numbersOf);
      case "plan" -> timed(this::plan, MatrixServer::numbersOf);
      default -> throw new IllegalArgumentException("there is no job " + text("job"));
    };
  }

  static <R> DoubleStream timed(Supplier<R> call, Function<R, DoubleStream> numbers) {
    long best = Long.MAX_VALUE;
    for (long first = System.nanoTime(); ; ) {
      long start = System.nanoTime();
      R result = call.get();
      long end = System.nanoTime();
      best = Math.min(best, end - start);
      if (end - first > TIMED_NANOS) {
        return DoubleStream.concat(DoubleStream.of(best / 1e9), numbers.apply(result));
      }
    }
  }

  private List<Sample> samples() {
    return arrays.stream().map(values -> Sample.of(values, dimension)).toList();
  }

  private Sinkhorn sinkhorn() {
    return Sinkhorn.ofOrder(2)
        .trimming(number("eps"))
        .withRegularisation(number("reg"))
        .withTolerance(number("tolerance"));
  }

  private Distance<?> distance() {
    return switch (text("method")) {
      case "exact" -> RobustWasserstein.ofOrder(2).trimming(number("eps"));
      case "sliced" -> SlicedWasserstein.ofOrder(2).trimming(number("eps"));
      case "sinkhorn" -> sinkhorn();
      case "debiased" -> sinkhorn().debiased();
      default -> throw new IllegalArgumentException("there is no method " + text("method"));
    };
  }

  /** The first samples are the queries. The time includes that of the index. */
  private List<Ranking> rankings() {
    List<Sample> samples = samples();
    int queries = (int) number("queries");
    SampleIndex index =
        NearestSamples.of(distance())
            .withCount((int) number("count"))
            .fit(samples.subList(queries, samples.size()));
    return samples.subList(0, queries).stream().map(index::apply).toList();
  }

  /** Returns the number of skipped solves, and then each query's distances. */
  private static DoubleStream numbersOf(List<Ranking> rankings) {
    return DoubleStream.concat(
        DoubleStream.of(rankings.stream().mapToInt(Ranking::skipped).sum()),
        rankings.stream().flatMapToDouble(ranking -> Arrays.stream(ranking.distances())));
  }

  private Plan plan() {
    List<Sample> samples = samples();
    EntropicTransport solved = sinkhorn().solve(samples.get(0), samples.get(1));
    return solved.planAbove(number("threshold"));
  }

  /** Returns the plan's mass in each of 8 × 8 classes of rows, by their indices modulo 8. */
  private static DoubleStream numbersOf(Plan plan) {
    double[] masses = new double[64];
    for (int move = 0; move < plan.size(); move++) {
      masses[plan.firstRow(move) % 8 * 8 + plan.secondRow(move) % 8] += plan.mass(move);
    }
    return Arrays.stream(masses);
  }
}
