package dev.barrow.presets.cuda;

import dev.barrow.presets.cpu.CpuPreset;
import org.bytedeco.javacpp.annotation.NoException;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** Tells JavaCPP how to bind the CUDA library. Not for applications. */
@Properties(
    value = @Platform(value = "linux", include = "barrow/cuda.h"),
    target = "dev.barrow.presets.cuda.CudaNative")
@NoException
public class CudaPreset implements InfoMapper {
  @Override
  public void map(InfoMap infoMap) {
    CpuPreset.mapToArrays(infoMap);
  }
}
