package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Offers the rows that lie apart from a cloud of points. */
final class CloudJunk {
  /** A cluster of junk that is far enough to be told apart is one of the first axes. */
  private static final int CLUSTER_AXES = 4;

  private final PointCloud cloud;
  private final Split all;
  private final List<Finding.Subject> subjects;
  private final String point;
  private final boolean keepsGaps;
  private final Set<Integer> searched = new HashSet<>();

  /** The same junk stands out by several scores, so all rows are scored once for all of them. */
  private final Supplier<Map<Integer, double[]>> ofAll;

  /**
   * Takes the cloud, and what to call its rows.
   *
   * @param all the rows that the cloud was sampled from
   * @param point what a row's point is called in a sentence
   * @param keepsGaps whether the points have their own values, not ranks, so that one far row shows
   */
  CloudJunk(
      PointCloud cloud,
      Split all,
      List<Finding.Subject> subjects,
      String point,
      boolean keepsGaps) {
    this.cloud = cloud;
    this.all = all;
    this.subjects = subjects;
    this.point = point;
    this.keepsGaps = keepsGaps;
    ofAll = new Lazy<>(() -> cloud.scores(searched, all));
  }

  void offerTo(JunkCandidates junk) {
    offer(junk, cloud.isolation(), 1, keepsGaps, "isolated", "far from those of ");
    offer(junk, cloud.offAxes(), 1, keepsGaps, "unlike the rest", "unlike any of ");
    if (keepsGaps) {
      offer(junk, cloud.offAxes(), -1, false, "blank", "with less detail than any of ");
    }
    for (int axis = 0; axis < Math.min(CLUSTER_AXES, cloud.offAxes()); axis++) {
      for (int direction : new int[] {-1, 1}) {
        offer(junk, axis, direction, false, "a separate cluster", "in a cluster apart from ");
      }
    }
  }

  private void offer(
      JunkCandidates junk,
      int score,
      int direction,
      boolean takesFar,
      String what,
      String relation) {
    searched.add(score);
    new ScoreJunk(
            all,
            cloud.sample(),
            rows ->
                Objects.requireNonNull(
                    (rows.equals(all) ? ofAll.get() : cloud.scores(Set.of(score), rows))
                        .get(score)),
            subjects,
            what,
            other -> point + " " + relation + other,
            true)
        .offerTo(junk, cloud.score(score), direction, takesFar);
  }
}
