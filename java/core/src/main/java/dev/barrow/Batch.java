package dev.barrow;

import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.RowPair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** Checks a batch's pairs, and hands the sound ones to native code in chunks of bounded size. */
final class Batch {
  /** Solves pairs that have been checked, in one native call. */
  interface ChunkSolver<R> {
    List<Outcome<R>> solve(List<SamplePair> pairs, Settings settings);
  }

  static final long ROWS_PER_CHUNK = 1 << 22;
  private static final int PAIRS_PER_CHUNK = 1 << 13;

  /** The copies of so many coordinates reuse one call's scratch memory, which is still cached. */
  private static final long CACHED_COORDINATES = 1 << 21;

  /** So many pairs keep every thread busy. */
  private static final int FEWEST_PAIRS_A_THREAD = 32;

  private Batch() {}

  static <R> List<Outcome<R>> solve(
      List<SamplePair> given, Settings settings, ChunkSolver<R> solver) {
    List<SamplePair> pairs = List.copyOf(given);
    List<Outcome<R>> outcomes = new ArrayList<>(Collections.nCopies(pairs.size(), null));
    // A GPU overlaps its copies with its work only within a call.
    int fewestPairs =
        settings.device().isCpu()
            ? FEWEST_PAIRS_A_THREAD * settings.device().threads()
            : PAIRS_PER_CHUNK;
    for (int end = 0; end < pairs.size(); ) {
      double begin = end;
      List<SamplePair> chunk = new ArrayList<>();
      List<Integer> places = new ArrayList<>();
      long rows = 0;
      long coordinates = 0;
      for (; end < pairs.size() && chunk.size() < PAIRS_PER_CHUNK; end++) {
        SamplePair pair = pairs.get(end);
        rows += pair.rows().rows();
        coordinates += (long) pair.rows().rows() * pair.first().dimension();
        if ((rows > ROWS_PER_CHUNK && !chunk.isEmpty())
            || (coordinates > CACHED_COORDINATES && chunk.size() >= fewestPairs)) {
          break;
        }
        try {
          settings.checked(pair);
          chunk.add(pair);
          places.add(end);
        } catch (IllegalArgumentException e) {
          outcomes.set(end, Outcome.failed(e));
        }
      }
      if (!chunk.isEmpty()) {
        List<Outcome<R>> solved =
            solver.solve(chunk, settings.step(begin / pairs.size(), (double) end / pairs.size()));
        for (int i = 0; i < places.size(); i++) {
          outcomes.set(places.get(i), solved.get(i));
        }
      }
    }
    return Collections.unmodifiableList(outcomes);
  }

  /** For methods that are parallel within one pair. */
  static <R> List<Outcome<R>> solveInTurn(
      List<SamplePair> pairs, Settings settings, BiFunction<SamplePair, Settings, R> solver) {
    return solve(
        pairs,
        settings,
        (chunk, chunkSettings) -> {
          List<Outcome<R>> outcomes = new ArrayList<>();
          for (SamplePair pair : chunk) {
            double done = outcomes.size();
            try {
              outcomes.add(
                  Outcome.of(
                      solver.apply(
                          pair,
                          chunkSettings.step(done / chunk.size(), (done + 1) / chunk.size()))));
            } catch (IllegalArgumentException | BarrowException e) {
              outcomes.add(Outcome.failed(e));
            }
          }
          return outcomes;
        });
  }

  static List<RowPair> rowsOf(List<SamplePair> pairs) {
    List<RowPair> rows = new ArrayList<>(pairs.size());
    for (SamplePair pair : pairs) {
      rows.add(pair.rows());
    }
    return rows;
  }

  /** {@code resultOf} is asked only about the problems that succeeded. */
  static <R> List<Outcome<R>> outcomes(BatchResults<?> results, IntFunction<R> resultOf) {
    List<Outcome<R>> outcomes = new ArrayList<>(results.size());
    for (int problem = 0; problem < results.size(); problem++) {
      Optional<RuntimeException> failure = results.failure(problem);
      outcomes.add(
          failure.isPresent()
              ? Outcome.failed(failure.get())
              : Outcome.of(resultOf.apply(problem)));
    }
    return outcomes;
  }
}
