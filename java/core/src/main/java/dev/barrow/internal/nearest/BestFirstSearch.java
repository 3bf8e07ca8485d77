package dev.barrow.internal.nearest;

import dev.barrow.internal.bridge.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates of least distance, and of least index among equals. It always works on the
 * lowest bounds: a rough one is tightened, and a tight one is replaced by the distance. It ends
 * when no bound comes before the last of the best distances.
 */
public final class BestFirstSearch {
  /** Returns the distances of some candidates. */
  public interface Solver {
    List<Double> solve(int[] candidates, Progress progress);
  }

  /** Returns better lower bounds for some candidates, whose distances are roughly of this scale. */
  public interface Tightener {
    List<Double> tighten(int[] candidates, double scale, Progress progress);
  }

  /** A candidate with a lower bound on its distance, or with that distance. */
  public record Entry(int index, double value) {}

  private static final Comparator<Entry> ORDER =
      Comparator.comparingDouble(Entry::value).thenComparingInt(Entry::index);

  /**
   * A batch runs in parallel, but its later members may prove needless. So it grows with the work
   * done, and not with the threads, on which the number of solves would then depend.
   */
  private static final int FIRST_BATCH = 2;

  private static final int STEPS_PER_EXTRA_MEMBER = 4;

  private final int count;
  private final Solver solver;
  private final @Nullable Tightener tightener;
  private final NavigableSet<Entry> rough = new TreeSet<>(ORDER);
  private final NavigableSet<Entry> tight = new TreeSet<>(ORDER);
  private final NavigableSet<Entry> best = new TreeSet<>(ORDER);
  private int tightened;
  private int solved;
  private double done;

  /** Without a tightener, the given bounds are final. */
  public BestFirstSearch(int count, double[] bounds, Solver solver, @Nullable Tightener tightener) {
    this.count = count;
    this.solver = solver;
    this.tightener = tightener;
    boolean isWorthTightening = tightener != null && count < bounds.length;
    for (int index = 0; index < bounds.length; index++) {
      (isWorthTightening ? rough : tight).add(new Entry(index, bounds[index]));
    }
  }

  /** Returns the nearest candidates in order. */
  public List<Entry> run(Progress progress) {
    while (!rough.isEmpty() || !tight.isEmpty()) {
      if (rough.isEmpty()
          || (!tight.isEmpty() && ORDER.compare(tight.first(), rough.first()) < 0)) {
        int needed = rough.isEmpty() ? count - best.size() : 0;
        solve(take(tight, Math.max(needed, batchSize(solved))), progress);
      } else if (tightener == null || best.isEmpty() || best.last().value == 0) {
        // Tightening needs the scale of a positive distance.
        solve(take(rough, 1), progress);
      } else {
        tighten(take(rough, batchSize(tightened)), tightener, progress);
      }
      if (best.size() == count) {
        rough.tailSet(best.last(), true).clear();
        tight.tailSet(best.last(), true).clear();
      }
    }
    progress.advancedTo(1);
    return List.copyOf(best);
  }

  public int solved() {
    return solved;
  }

  private static int batchSize(int steps) {
    return FIRST_BATCH + steps / STEPS_PER_EXTRA_MEMBER;
  }

  private static List<Entry> take(NavigableSet<Entry> from, int most) {
    List<Entry> batch = new ArrayList<>();
    while (batch.size() < most && !from.isEmpty()) {
      batch.add(from.removeFirst());
    }
    return batch;
  }

  private static int[] indicesOf(List<Entry> batch) {
    return batch.stream().mapToInt(Entry::index).toArray();
  }

  /** Gives a batch its share of what is left, as if no more candidates were ruled out. */
  private Progress stepOf(Progress progress, double steps, int stepsAfterwards) {
    double begin = done;
    double later = stepsAfterwards + 2.0 * rough.size() + tight.size();
    done = Math.min(1, done + (1 - done) * steps / (steps + later));
    return progress.step(begin, done);
  }

  private void solve(List<Entry> batch, Progress progress) {
    List<Double> distances = solver.solve(indicesOf(batch), stepOf(progress, batch.size(), 0));
    for (int i = 0; i < batch.size(); i++) {
      best.add(new Entry(batch.get(i).index, distances.get(i)));
      if (best.size() > count) {
        best.removeLast();
      }
    }
    solved += batch.size();
  }

  private void tighten(List<Entry> batch, Tightener by, Progress progress) {
    double scale = Math.max(best.last().value, batch.getFirst().value);
    List<Double> bounds =
        by.tighten(indicesOf(batch), scale, stepOf(progress, batch.size(), batch.size()));
    for (int i = 0; i < batch.size(); i++) {
      tight.add(new Entry(batch.get(i).index, Math.max(batch.get(i).value, bounds.get(i))));
    }
    tightened += batch.size();
  }
}
