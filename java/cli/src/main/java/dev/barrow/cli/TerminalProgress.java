package dev.barrow.cli;

import dev.barrow.ProgressListener;
import java.io.PrintWriter;

/** Shows a percentage on one line of standard error, once work has taken a second. */
final class TerminalProgress implements ProgressListener, AutoCloseable {
  /** Java cannot tell whether standard error is a terminal, so the launcher says. */
  static final boolean IS_TERMINAL = Boolean.getBoolean("barrow.terminal");

  private final long start = System.nanoTime();
  private final PrintWriter err;
  private boolean shown;

  TerminalProgress(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void advancedTo(double fraction) {
    show("working", fraction);
  }

  void show(String activity, double fraction) {
    long seconds = (System.nanoTime() - start) / 1_000_000_000;
    if (IS_TERMINAL && seconds > 0) {
      err.printf("\r%s: %2d%% after %d s", activity, (int) (100 * fraction), seconds).flush();
      shown = true;
    }
  }

  @Override
  public void close() {
    erase();
  }

  void erase() {
    if (shown) {
      err.append("\r").append(" ".repeat(40)).append("\r").flush();
    }
  }
}
