package dev.barrow.internal.bridge;

import dev.barrow.BarrowException;
import dev.barrow.InsufficientMemoryException;
import dev.barrow.Outcome;
import dev.barrow.SamplePair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Checks a batch's pairs, and hands the sound ones to native code in chunks of bounded size. */
public final class Batch {
  /** Solves pairs that have been checked, in one native call. */
  public interface ChunkSolver<R> {
    List<Outcome<R>> solve(List<SamplePair> pairs, Settings settings);
  }

  private static final long ROWS_PER_CHUNK = 1 << 22;
  private static final int PAIRS_PER_CHUNK = 1 << 13;

  private Batch() {}

  public static <R> List<Outcome<R>> solve(
      List<SamplePair> given, Settings settings, ChunkSolver<R> solver) {
    List<SamplePair> pairs = List.copyOf(given);
    List<Outcome<R>> outcomes = new ArrayList<>(Collections.nCopies(pairs.size(), null));
    for (int end = 0; end < pairs.size(); ) {
      double begin = end;
      List<SamplePair> chunk = new ArrayList<>();
      List<Integer> places = new ArrayList<>();
      long rows = 0;
      for (; end < pairs.size() && chunk.size() < PAIRS_PER_CHUNK; end++) {
        SamplePair pair = pairs.get(end);
        rows += Pairs.rows(pair);
        if (rows > ROWS_PER_CHUNK && !chunk.isEmpty()) {
          break;
        }
        try {
          Pairs.check(pair, settings.device());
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
  public static <R> List<Outcome<R>> solveInTurn(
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

  public static <A> A results(Supplier<A> allocation) {
    try {
      return allocation.get();
    } catch (OutOfMemoryError e) {
      throw new InsufficientMemoryException(
          "the Java heap has no memory for the results; raise -Xmx");
    }
  }

  public static double workOf(List<SamplePair> pairs) {
    double work = 0;
    for (SamplePair pair : pairs) {
      work += Pairs.work(pair);
    }
    return work;
  }

  public static int rowsOf(List<SamplePair> pairs) {
    int rows = 0;
    for (SamplePair pair : pairs) {
      rows += Pairs.rows(pair);
    }
    return rows;
  }
}
