package dev.barrow;

import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Caller;
import dev.barrow.internal.bridge.Measure;
import dev.barrow.internal.bridge.RowMetric;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.Slices;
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
    Device open = chosenDevice == null || chosenDevice.opened().isClosed() ? null : chosenDevice;
    return new Settings(order, metric, trimming, open, ProgressListener.NONE);
  }

  Device device() {
    return chosenDevice == null ? Device.cpu() : chosenDevice;
  }

  Settings requireCpu(String method) {
    if (chosenDevice != null) {
      chosenDevice.opened().requireCpu(method);
    }
    return this;
  }

  Run run(long seed) {
    return new Run(device().opened(), progress::advancedTo, seed);
  }

  Caller caller() {
    return run(0);
  }

  /** Throws unless the device can compare the two samples. */
  RowPair checked(SamplePair pair) {
    return pair.rows().checkedFor(device().isCpu());
  }

  Slices slices(SamplePair pair) {
    return new Slices(caller(), measure(), pair.rows());
  }

  void requireGpu() {
    if (device().isCpu()) {
      throw new IllegalArgumentException("arrays on a GPU need that GPU as the device");
    }
  }

  Measure measure() {
    RowMetric between =
        switch (metric) {
          case EUCLIDEAN -> RowMetric.EUCLIDEAN;
          case MANHATTAN -> RowMetric.MANHATTAN;
          case CHEBYSHEV -> RowMetric.CHEBYSHEV;
          case COSINE -> RowMetric.COSINE;
        };
    return new Measure(
        between,
        order,
        trimming.first(),
        trimming.second(),
        trimming.isSymmetric(),
        trimming.movedMass());
  }

  double rescale(double distance) {
    return distance * Math.pow(trimming.movedMass(), -1 / order);
  }
}
