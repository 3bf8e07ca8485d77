package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import org.bytedeco.javacpp.Loader;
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
    if (FAILURE != null
        && NativeLibrary.class
                .getClassLoader()
                .getResource(
                    "dev/barrow/presets/cpu/" + Loader.getPlatform() + "/libjniCpuNative.so")
            == null) {
      throw Failure.ofDevice(
          "this build of Barrow does not support "
              + Loader.getPlatform()
              + ": no jar on the class path has its native library, and releases are for Linux on"
              + " x86-64 and arm64");
    }
    if (FAILURE != null) {
      throw Failure.ofDevice(
          String.format(
              "Barrow's native library did not load on %s %s: %s",
              System.getProperty("os.name"), System.getProperty("os.arch"), FAILURE));
    }
  }
}
