package dev.barrow;

import dev.barrow.internal.bridge.Progress;

/** Receives a call's progress on the calling thread, about ten times a second and at the end. */
@FunctionalInterface
public interface ProgressListener {
  /** A listener that does nothing. This is the default. */
  ProgressListener NONE = _ -> {};

  /**
   * Receives an estimate of how much of the call is done. An exception that is thrown here stops
   * the call and reaches its caller.
   *
   * @param fraction from 0 to 1. It never falls, and is 1 at the end.
   */
  void advancedTo(double fraction);

  /**
   * {@return a listener for one step of a longer task} It maps the step's progress from 0 to 1 onto
   * this listener's range from {@code begin} to {@code end}.
   */
  default ProgressListener step(double begin, double end) {
    Progress whole = this::advancedTo;
    return whole.step(begin, end)::advancedTo;
  }
}
