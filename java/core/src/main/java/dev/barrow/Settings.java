package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options that all trimmed distances have. Without a device, the default one is used. */
record Settings(
    double order,
    Metric metric,
    Trimming trimming,
    @Nullable Device chosenDevice,
    ProgressListener progress) {

  Settings {
    if (!(order >= 1 && order < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("the order p must be finite and at least 1: " + order);
    }
    Objects.requireNonNull(metric, "metric");
    Objects.requireNonNull(trimming, "trimming");
    Objects.requireNonNull(progress, "progress");
  }

  static Settings ofOrder(double order) {
    return new Settings(order, Metric.EUCLIDEAN, Trimming.NONE, null, ProgressListener.NONE);
  }

  Settings withMetric(Metric other) {
    return new Settings(order, other, trimming, chosenDevice, progress);
  }

  Settings withTrimming(Trimming other) {
    return new Settings(order, metric, other, chosenDevice, progress);
  }

  Settings withDevice(Device other) {
    return new Settings(order, metric, trimming, Objects.requireNonNull(other, "device"), progress);
  }

  Settings withProgress(ProgressListener other) {
    return new Settings(order, metric, trimming, chosenDevice, other);
  }

  Settings step(double begin, double end) {
    return withProgress(progress.step(begin, end));
  }

  /** For work that a result does on request, when its device may have been closed. */
  Settings afterwards() {
    Device open = chosenDevice == null || chosenDevice.isClosed() ? null : chosenDevice;
    return new Settings(order, metric, trimming, open, ProgressListener.NONE);
  }

  Device device() {
    return chosenDevice == null ? Device.cpu() : chosenDevice;
  }

  Settings requireCpu(String method) {
    if (chosenDevice != null && !chosenDevice.isCpu()) {
      throw new IllegalArgumentException(method + " runs only on the CPU, not on " + chosenDevice);
    }
    return this;
  }

  void requireGpu() {
    if (device().isCpu()) {
      throw new IllegalArgumentException("arrays on a GPU need that GPU as the device");
    }
  }

  double[] measure() {
    double[] fields = new double[CpuNative.kMeasureFields];
    fields[CpuNative.kMeasureMetric] = metric.code();
    fields[CpuNative.kMeasureOrder] = order;
    fields[CpuNative.kMeasureTrimFirst] = trimming.first();
    fields[CpuNative.kMeasureTrimSecond] = trimming.second();
    fields[CpuNative.kMeasureIsSymmetric] = trimming.isSymmetric() ? 1 : 0;
    return fields;
  }

  double rescale(double distance) {
    return distance * Math.pow(trimming.movedMass(), -1 / order);
  }

  void call(double work, Object inputs, NativeCall.Body body) {
    NativeCall.run(device(), progress, work, inputs, body);
  }
}
