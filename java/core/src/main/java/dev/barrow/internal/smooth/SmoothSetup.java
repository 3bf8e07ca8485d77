package dev.barrow.internal.smooth;

import dev.barrow.internal.Run;

/** All the options of a smooth distance. */
public record SmoothSetup(Run run, SmoothOptions options) {}
