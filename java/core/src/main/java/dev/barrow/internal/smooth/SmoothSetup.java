package dev.barrow.internal.smooth;

import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Settings;

/** All the options of a smooth distance. */
public record SmoothSetup(Settings settings, SmoothOptions options) {
  public Run run() {
    return settings.run(options.seed());
  }
}
