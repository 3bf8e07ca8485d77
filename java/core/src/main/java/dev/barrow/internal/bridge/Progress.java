package dev.barrow.internal.bridge;

/** Hears of the share of a call that is done, on the calling thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = _ -> {};

  void advancedTo(double fraction);

  /** Returns the progress of one step, which spans this one's {@code begin} to {@code end}. */
  default Progress step(double begin, double end) {
    return fraction -> advancedTo(fraction >= 1 ? end : begin + fraction * (end - begin));
  }
}
