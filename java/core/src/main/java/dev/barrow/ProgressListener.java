package dev.barrow;

import dev.barrow.internal.bridge.Progress;

/** Hears of a call's progress on the calling thread, about ten times a second and at the end. */
@FunctionalInterface
public interface ProgressListener {
  /** Listens to nothing. */
  ProgressListener NONE = _ -> {};

  /**
   * Receives an estimate of the share done, which never falls and ends at 1. An exception thrown
   * here stops the call and reaches its caller.
   */
  void advancedTo(double fraction);

  /** Returns a listener for one step, which spans this one's {@code begin} to {@code end}. */
  default ProgressListener step(double begin, double end) {
    Progress whole = this::advancedTo;
    return whole.step(begin, end)::advancedTo;
  }
}
