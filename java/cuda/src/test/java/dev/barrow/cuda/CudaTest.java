package dev.barrow.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.Device;
import dev.barrow.DeviceException;
import dev.barrow.DocExamples;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Sinkhorn;
import java.nio.file.Path;
import org.bytedeco.javacpp.FloatPointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real library, with or without a GPU. */
class CudaTest {
  @Test
  void aMissingGpuIsAnErrorWithTheReason() {
    assertThatThrownBy(() -> Device.open("cuda:99"))
        .isInstanceOf(DeviceException.class)
        .hasMessageMatching("CUDA failed in looking for a GPU: .+|there is no GPU number 99.*");
  }

  @Test
  void theCpuNeverReadsADevicePointer() {
    // JavaCPP allocates through whichever of its libraries is loaded.
    Device.cpu();
    try (FloatPointer pointer = new FloatPointer(6)) {
      Sample rows = Sample.wrap(Cuda.array(pointer, 3, 2));
      assertThatThrownBy(() -> Sinkhorn.ofOrder(2).solve(rows, rows))
          .hasMessageContaining("on a GPU");
      assertThatThrownBy(() -> RobustWasserstein.ofOrder(2).prepare(rows))
          .hasMessageContaining("on a GPU");
      assertThatThrownBy(() -> Cuda.array(pointer, 4, 2)).hasMessageContaining("has 6 numbers");
    }
  }

  @Test
  void theDocsCompile(@TempDir Path folder) throws Exception {
    String fields =
        "CUstream_st stream; FloatPointer xPointer; DoublePointer xGradient, yGradient; int n, m,"
            + " d; Sinkhorn sinkhorn; DeviceArray real, fake, realGradient, fakeGradient, results;"
            + " Sample x, y; List<Sample> windows;";
    assertThat(
            DocExamples.compile(
                "docs/gpu.md",
                folder,
                "import dev.barrow.cuda.*; import org.bytedeco.javacpp.*; import"
                    + " org.bytedeco.cuda.cudart.CUstream_st;",
                fields))
        .hasMethods("run");
  }
}
