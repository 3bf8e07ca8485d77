package dev.barrow.torch;

import dev.barrow.ModuleSupport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/** Dense layers with leaky ReLUs between them. */
final class Perceptron implements Network {
  private static final double LEAK = 0.2;

  /** Each layer's weights, and then its biases. */
  private final List<Tensor> parameters = new ArrayList<>();

  Perceptron(long seed, int... widths) {
    if (widths.length < 2) {
      throw new IllegalArgumentException(
          "a perceptron needs the widths of its input and its output");
    }
    Arrays.stream(widths).forEach(width -> ModuleSupport.requireCount(width, 1 << 20, "a width"));
    try (PointerScope scope = new PointerScope()) {
      Noise noise = new Noise(seed, 0);
      for (int layer = 1; layer < widths.length; layer++) {
        Scalar range = new Scalar(2 / Math.sqrt(widths[layer - 1]));
        for (long[] shape :
            List.of(new long[] {widths[layer], widths[layer - 1]}, new long[] {widths[layer]})) {
          parameters.add(
              Tensors.escaping(
                  scope, noise.uniform(shape).sub(new Scalar(0.5)).mul(range).requires_grad_()));
        }
      }
    }
  }

  @Override
  public Tensor apply(Tensor batch) {
    Tensor values = batch.reshape(batch.size(0), -1);
    for (int i = 0; i < parameters.size(); i += 2) {
      values =
          torch.linear(
              i == 0 ? values : torch.leaky_relu(values, new Scalar(LEAK)),
              parameters.get(i),
              parameters.get(i + 1));
    }
    return values;
  }

  @Override
  public List<Tensor> parameters() {
    return List.copyOf(parameters);
  }
}
