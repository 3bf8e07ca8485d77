package dev.barrow.internal.bridge;

/** Where a native call runs, and who hears of its progress. */
public interface Caller {
  OpenDevice device();

  Progress progress();
}
