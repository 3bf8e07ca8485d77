package dev.barrow.internal.bridge;

import java.lang.ref.Cleaner;

/** Frees native copies once their owners have been collected. Its thread starts on first use. */
final class Cleanup {
  private static final Cleaner CLEANER = Cleaner.create();

  private Cleanup() {}

  /** The action must not refer to the owner. */
  static void after(Object owner, Runnable action) {
    CLEANER.register(owner, action);
  }
}
