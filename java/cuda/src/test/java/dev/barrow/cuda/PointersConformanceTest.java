package dev.barrow.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.Clouds;
import dev.barrow.Critic;
import dev.barrow.Device;
import dev.barrow.DeviceArray;
import dev.barrow.InsufficientMemoryException;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Sinkhorn;
import dev.barrow.presets.cuda.CudaNative;
import org.bytedeco.javacpp.DoublePointer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Data that is already on the GPU. A second handle stands in for the caller's own allocator. */
@EnabledIfSystemProperty(named = "barrow.device", matches = "cuda")
class PointersConformanceTest {
  private final long[] allocator = new long[1];
  private final byte[] message = new byte[256];
  private Device gpu;

  @BeforeEach
  void open() {
    gpu = Cuda.open();
    assertThat(CudaNative.openCuda(0, 0, 0, allocator, new long[1], new byte[256], message))
        .isZero();
  }

  @AfterEach
  void close() {
    gpu.close();
    CudaNative.closeCuda(allocator[0]);
  }

  private DeviceArray upload(int columns, double... values) {
    long[] address = new long[1];
    try (DoublePointer host = new DoublePointer(values)) {
      long[] sample = {host.address(), 0, 0, values.length, 1, 0, 0};
      assertThat(CudaNative.uploadCuda(allocator[0], sample, address, message)).isZero();
    }
    return new DeviceArray(address[0], values.length / columns, columns, false, this);
  }

  /** The cost between two single points is their squared distance, so it reveals one of them. */
  private void assertHolds(DeviceArray row, double... expected) {
    Sinkhorn probe = Sinkhorn.ofOrder(2).withRegularisation(1).on(gpu);
    assertThat(probe.solve(Sample.wrap(row), Sample.of(expected, expected.length)).cost())
        .isLessThan(1e-20);
  }

  @Test
  void sinkhornReadsAndWritesInPlace() {
    DeviceArray first = upload(2, 0, 0);
    DeviceArray second = upload(2, 0, 0);
    Sinkhorn sinkhorn = Sinkhorn.ofOrder(2).on(gpu);
    double cost =
        sinkhorn
            .solve(Sample.wrap(upload(2, 1, 1)), Sample.wrap(upload(2, 4, 5)), first, second)
            .cost();
    Clouds.assertClose(cost, 25, 1e-13);
    assertHolds(first, -6, -8);
    assertHolds(second, 6, 8);
  }

  @Test
  void theCriticRunsOnTheStream() {
    DeviceArray realGradient = upload(2, 0, 0);
    DeviceArray results = upload(2, 0, 0);
    Critic.oneSided(0.25)
        .on(gpu)
        .enqueue(upload(2, 1, 3), upload(1, 4), realGradient, upload(1, 0), results);
    assertHolds(results, 2 - 3 - 0.75, -1);
    assertHolds(realGradient, 0.5, 0.25);
  }

  @Test
  void whatTheGpuCannotDoIsRefused() {
    Sample sample = Clouds.sample(1, 2000, 2);
    try (DoublePointer host = new DoublePointer(1, 2);
        Device small = Cuda.open(0, 100_000)) {
      assertThatThrownBy(
              () -> Sinkhorn.ofOrder(1).on(gpu).solve(Sample.wrap(Cuda.array(host, 1, 2)), sample))
          .hasMessageContaining("not GPU memory");
      assertThatThrownBy(() -> Sinkhorn.ofOrder(1).on(small).solve(sample, sample))
          .isInstanceOf(InsufficientMemoryException.class)
          .hasMessageContaining("GPU memory");
    }
    assertThatThrownBy(() -> RobustWasserstein.ofOrder(1).on(gpu))
        .hasMessageContaining("only on the CPU");
  }
}
