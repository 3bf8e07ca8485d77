package dev.barrow.presets.cpu;

import org.bytedeco.javacpp.annotation.NoException;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.Info;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** Tells JavaCPP how to bind the flat API, LEMON's solver included. Not for applications. */
@Properties(
    value =
        @Platform(
            value = "linux",
            include = {
              "barrow/runtime.h",
              "barrow/exact.h",
              "barrow/sinkhorn.h",
              "barrow/critic.h",
              "barrow/sliced.h",
              "barrow/curve.h",
              "barrow/neighbours.h",
              "barrow/smooth.h",
              "barrow/matrices.h"
            },
            preload = {"hwy@.1", "hwy_contrib@.1", "tbb@.12"}),
    target = "dev.barrow.presets.cpu.CpuNative")
@NoException
public class CpuPreset implements InfoMapper {
  @Override
  public void map(InfoMap infoMap) {
    mapToArrays(infoMap);
  }

  /** Binds pointers as primitive arrays, since each JavaCPP pointer object takes a global lock. */
  public static void mapToArrays(InfoMap infoMap) {
    infoMap
        .put(new Info("double").valueTypes("double").pointerTypes("double[]"))
        .put(new Info("int").valueTypes("int").pointerTypes("int[]"))
        .put(new Info("int64_t").cast().valueTypes("long").pointerTypes("long[]"))
        .put(new Info("char").cast().valueTypes("byte").pointerTypes("byte[]"))
        .put(new Info("void").valueTypes("void").pointerTypes("java.nio.Buffer"));
  }
}
