package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;
import org.jspecify.annotations.Nullable;

/** Loads the CPU library once, and keeps the reason if that fails. */
final class NativeLibrary {
  private static final @Nullable String FAILURE = load();

  private NativeLibrary() {}

  private static @Nullable String load() {
    try {
      CpuNative.closeCpu(0);
      return null;
    } catch (LinkageError e) {
      return e.getCause() == null ? e.toString() : e + ", caused by " + e.getCause();
    }
  }

  static void require() {
    if (FAILURE != null) {
      throw new DeviceException(
          String.format(
              "Barrow's native library did not load on %s %s: %s",
              System.getProperty("os.name"), System.getProperty("os.arch"), FAILURE));
    }
  }
}
