package dev.barrow.torch;

import dev.barrow.DeviceArray;
import dev.barrow.Sample;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Iterator;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Converts between samples and PyTorch tensors. */
public final class Tensors {
  private Tensors() {}

  /**
   * {@return a copy of a sample's rows as a matrix in single precision} Weights are ignored. The
   * tensor belongs to the caller's {@link PointerScope}.
   */
  public static Tensor of(Sample sample) {
    try (PointerScope scope = new PointerScope()) {
      return escaping(
          scope, of(sample.toArray(), sample.size(), sample.dimension()).to(ScalarType.Float));
    }
  }

  /**
   * {@return a copy of a tensor as a sample} The first axis runs over the rows, and the other axes
   * are flattened.
   *
   * @throws IllegalArgumentException if the tensor is empty, has 2^28 values or more, or has one
   *     that is not finite
   */
  public static Sample toSample(Tensor tensor) {
    try (var _ = new PointerScope()) {
      Tensor rows = dense(tensor.cpu());
      return Sample.of(wrap(rows).toArray(), columnsOf(rows));
    }
  }

  static Tensor of(double[] values, long... shape) {
    Tensor tensor = torch.empty(shape, torch.dtype(ScalarType.Double), null);
    ((DoubleBuffer) bufferOf(tensor)).put(values);
    return tensor;
  }

  /** Lets a tensor outlive the scope. It joins the caller's scope, if there is one. */
  static Tensor escaping(PointerScope scope, Tensor tensor) {
    tensor.retainReference();
    scope.detach(tensor);
    Iterator<PointerScope> outer = PointerScope.getScopeIterator();
    outer.next();
    if (outer.hasNext()) {
      outer.next().attach(tensor);
      tensor.releaseReference();
    }
    return tensor;
  }

  static boolean isFloat(Tensor tensor) {
    return tensor.scalar_type().intern() == ScalarType.Float;
  }

  /** The tensor's own memory, unless that is strided or in neither floats nor doubles. */
  static Tensor dense(Tensor tensor) {
    if (tensor.numel() == 0 || tensor.numel() >= 1 << 28) {
      throw new IllegalArgumentException(
          "a tensor needs from 1 to below 2^28 numbers, not " + tensor.numel());
    }
    boolean isDouble = tensor.scalar_type().intern() == ScalarType.Double;
    return tensor.detach().to(isDouble ? ScalarType.Double : ScalarType.Float).contiguous();
  }

  static int columnsOf(Tensor tensor) {
    return tensor.dim() == 0 ? 1 : (int) (tensor.numel() / tensor.size(0));
  }

  static Buffer bufferOf(Tensor dense) {
    return isFloat(dense)
        ? dense.data_ptr_float().capacity(dense.numel()).asBuffer()
        : dense.data_ptr_double().capacity(dense.numel()).asBuffer();
  }

  static DeviceArray deviceArrayOf(Tensor dense, int columns) {
    return new DeviceArray(
        dense.data_ptr().address(),
        (int) (dense.numel() / columns),
        columns,
        isFloat(dense),
        dense);
  }

  /** The sample is valid only as long as the tensor. */
  static Sample wrap(Tensor dense) {
    if (dense.is_cuda()) {
      return Sample.wrap(deviceArrayOf(dense, columnsOf(dense)));
    }
    Buffer buffer = bufferOf(dense);
    return buffer instanceof FloatBuffer floats
        ? Sample.wrap(floats, columnsOf(dense))
        : Sample.wrap((DoubleBuffer) buffer, columnsOf(dense));
  }
}
