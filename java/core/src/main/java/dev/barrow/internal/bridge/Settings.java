package dev.barrow.internal.bridge;

import dev.barrow.Device;
import dev.barrow.Metric;
import dev.barrow.ProgressListener;
import dev.barrow.Trimming;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import dev.barrow.presets.cpu.CpuNative;
import dev.barrow.spi.Backend;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options that all trimmed distances have. Without a device, the default one is used. */
public record Settings(
    double order,
    Metric metric,
    Trimming trimming,
    @Nullable Device chosenDevice,
    ProgressListener progress) {

  public Settings {
    if (!(order >= 1 && order < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("the order p must be finite and at least 1: " + order);
    }
    Objects.requireNonNull(metric, "metric");
    Objects.requireNonNull(trimming, "trimming");
    Objects.requireNonNull(progress, "progress");
  }

  public static Settings ofOrder(double order) {
    return new Settings(order, Metric.EUCLIDEAN, Trimming.NONE, null, ProgressListener.NONE);
  }

  public Settings withMetric(Metric other) {
    return new Settings(order, other, trimming, chosenDevice, progress);
  }

  public Settings withTrimming(Trimming other) {
    return new Settings(order, metric, other, chosenDevice, progress);
  }

  public Settings withDevice(Device other) {
    return new Settings(order, metric, trimming, Objects.requireNonNull(other, "device"), progress);
  }

  public Settings withProgress(ProgressListener other) {
    return new Settings(order, metric, trimming, chosenDevice, other);
  }

  public Settings step(double begin, double end) {
    return withProgress(progress.step(begin, end));
  }

  /** For work that a result does on request, when its device may have been closed. */
  public Settings afterwards() {
    Device open = chosenDevice == null || Inside.of(chosenDevice).isClosed() ? null : chosenDevice;
    return new Settings(order, metric, trimming, open, ProgressListener.NONE);
  }

  public Device device() {
    return chosenDevice == null ? Device.cpu() : chosenDevice;
  }

  public Settings requireCpu(String method) {
    if (chosenDevice != null) {
      Checks.cpu(chosenDevice, method);
    }
    return this;
  }

  public Run run(long seed) {
    return new Run(device(), progress, seed);
  }

  public Backend backend() {
    return Inside.of(device()).backend();
  }

  public void requireGpu() {
    if (device().isCpu()) {
      throw new IllegalArgumentException("arrays on a GPU need that GPU as the device");
    }
  }

  public double[] measure() {
    double[] fields = new double[CpuNative.kMeasureFields];
    fields[CpuNative.kMeasureMetric] =
        switch (metric) {
          case EUCLIDEAN -> CpuNative.kEuclidean;
          case MANHATTAN -> CpuNative.kManhattan;
          case CHEBYSHEV -> CpuNative.kChebyshev;
          case COSINE -> CpuNative.kCosine;
        };
    fields[CpuNative.kMeasureOrder] = order;
    fields[CpuNative.kMeasureTrimFirst] = trimming.first();
    fields[CpuNative.kMeasureTrimSecond] = trimming.second();
    fields[CpuNative.kMeasureIsSymmetric] = trimming.isSymmetric() ? 1 : 0;
    return fields;
  }

  public double rescale(double distance) {
    return distance * Math.pow(trimming.movedMass(), -1 / order);
  }

  public void call(double work, Object inputs, NativeCall.Fallible call) {
    call(work, inputs, NativeCall.checked(call));
  }

  public void call(double work, Object inputs, NativeCall.Body body) {
    NativeCall.run(device(), progress, work, inputs, body);
  }
}
