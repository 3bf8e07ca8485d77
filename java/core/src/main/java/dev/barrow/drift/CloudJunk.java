package dev.barrow.drift;

import java.util.List;

/**
 * Offers the rows that lie apart from a cloud of points.
 *
 * @param all the rows that the cloud was sampled from
 * @param point what a row's point is called in a sentence
 * @param keepsGaps whether the points have their own values, not ranks, so that one far row shows
 */
record CloudJunk(
    PointCloud cloud, Split all, List<Finding.Subject> subjects, String point, boolean keepsGaps) {
  /** A cluster of junk that is far enough to be told apart is one of the first axes. */
  private static final int CLUSTER_AXES = 4;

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
    new ScoreJunk(
            all,
            cloud.sample(),
            () -> cloud.score(score, all),
            subjects,
            what,
            other -> point + " " + relation + other,
            true)
        .offerTo(junk, cloud.score(score), direction, takesFar);
  }
}
