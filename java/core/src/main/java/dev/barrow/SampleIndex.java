package dev.barrow;

import dev.barrow.internal.Loops;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Progress;
import dev.barrow.internal.nearest.BestFirstSearch;
import dev.barrow.internal.nearest.BestFirstSearch.Entry;
import dev.barrow.internal.nearest.LowerBounds;
import dev.barrow.internal.nearest.LowerBounds.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Candidates that are ready for queries, from {@link NearestSamples#fit}. It is immutable, and any
 * number of threads may query it.
 */
public final class SampleIndex {
  private final Distance<?> distance;
  private final int count;
  private final NamedSamples candidates;
  private final ProgressListener progress;

  /** One for each candidate, or none if the method has no lower bounds. */
  private final List<Summary> summaries;

  SampleIndex(Distance<?> distance, int count, NamedSamples given, ProgressListener progress) {
    this.distance = distance;
    this.count = count;
    this.progress = progress;
    ProgressListener paced = new PacedProgress(progress);
    if (distance instanceof RobustWasserstein exact && exact.trimming().movedMass() > 0) {
      NamedSamples prepared = given.preparedFor(exact, paced.step(0, 0.5));
      LowerBounds bounds = new LowerBounds(exact.settings.measure());
      Run run = exact.settings.withProgress(paced.step(0.5, 1)).run(0);
      summaries = Loops.map(run, given.size(), i -> bounds.ofSecond(prepared.get(i).rows()));
      candidates = prepared;
    } else {
      summaries = List.of();
      candidates = given.map(Sample::owned);
      paced.advancedTo(1);
    }
  }

  /** {@return the number of candidates} */
  public int size() {
    return candidates.size();
  }

  /**
   * Finds the candidates that are nearest to a query. A failed solve ends the call, and its message
   * names the candidate.
   *
   * @param query the first sample of each comparison, with the candidates' columns
   * @return the same candidates and distances as solving all of them would give
   * @throws IllegalArgumentException if the columns differ, or the method refuses the query
   * @throws NotConvergedException if the solver stops short on a candidate
   * @throws InsufficientMemoryException if a solve passes the device's budget
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public Ranking apply(Sample query) {
    candidates.requireColumnsOf(query, "the query");
    Solves solves = new Solves(query);
    BestFirstSearch search =
        distance instanceof RobustWasserstein exact && !summaries.isEmpty()
            ? boundedSearch(exact.settings, solves)
            : new BestFirstSearch(size(), new double[size()], solves::of, null);
    List<Entry> found = search.run(new PacedProgress(progress)::advancedTo);
    List<Entry> nearest = found.subList(0, Math.min(count, size()));
    return new Ranking(
        nearest.stream().mapToInt(Entry::index).toArray(),
        nearest.stream().mapToDouble(Entry::value).toArray(),
        search.solved(),
        size() - search.solved());
  }

  private BestFirstSearch boundedSearch(Settings settings, Solves solves) {
    LowerBounds bounds = new LowerBounds(settings.measure());
    Sample query = solves.prepared.held();
    Summary own = bounds.ofFirst(query.rows());
    double[] rough =
        summaries.stream().mapToDouble(each -> bounds.byQuantiles(own, each)).toArray();
    if (!bounds.hasNeighbourBound(query.dimension())) {
      return new BestFirstSearch(count, rough, solves::of, null);
    }
    Run run = settings.run(0).quiet();
    return new BestFirstSearch(
        count,
        rough,
        solves::of,
        (indices, scale, step) ->
            Loops.map(
                run.withProgress(step),
                indices.length,
                i -> {
                  Summary other = summaries.get(indices[i]);
                  return bounds.isQuickerToSolve(own, other)
                      ? 0
                      : bounds.byNeighbours(own, other, scale, run);
                }));
  }

  /** The solves of one query. */
  private final class Solves {
    private final ProgressRelay relay = new ProgressRelay();
    private final Prepared<?> prepared;

    Solves(Sample query) {
      try {
        prepared = distance.withProgress(relay).prepare(query);
      } catch (IllegalArgumentException | BarrowException e) {
        throw NamedSamples.about("the query", e);
      }
    }

    /** Solves in batches, since each result holds a plan. */
    List<Double> of(int[] indices, Progress step) {
      List<Double> distances = new ArrayList<>();
      for (int end = 0; end < indices.length; ) {
        int begin = end;
        for (long rows = 0; end < indices.length && rows < Batch.ROWS_PER_CHUNK; end++) {
          rows += prepared.held().size() + candidates.get(indices[end]).size();
        }
        relay.sendTo(
            step.step((double) begin / indices.length, (double) end / indices.length)::advancedTo);
        List<Sample> batch =
            IntStream.range(begin, end).mapToObj(i -> candidates.get(indices[i])).toList();
        for (Outcome<? extends Score> outcome : prepared.solveAll(batch)) {
          if (!outcome.succeeded()) {
            throw NamedSamples.about(
                "the query against " + candidates.label(indices[distances.size()]),
                outcome.failure().orElseThrow());
          }
          distances.add(outcome.get().distance());
        }
      }
      return distances;
    }
  }
}
