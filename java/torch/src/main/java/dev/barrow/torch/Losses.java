package dev.barrow.torch;

import dev.barrow.Critic;
import dev.barrow.DeviceArray;
import dev.barrow.Distance;
import dev.barrow.Gradient;
import dev.barrow.Score;
import dev.barrow.Sinkhorn;
import java.nio.Buffer;
import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * Barrow's objectives as scalar tensors that PyTorch can differentiate once. A result belongs to
 * the caller's {@link PointerScope}, and all intermediate tensors are freed.
 */
public final class Losses {
  private Losses() {}

  /**
   * {@return a critic's objective for its scores on a real and a generated batch} It is computed in
   * the tensors' own memory. For tensors on a GPU, the critic must be on a device that was opened
   * on PyTorch's current stream.
   *
   * @throws IllegalArgumentException if the tensors differ in type or device, are not
   *     floating-point, or are empty. Also if a score on the CPU is not finite, which on a GPU
   *     gives NaN.
   */
  public static Tensor critic(Critic critic, Tensor realScores, Tensor fakeScores) {
    requireAlike(realScores, fakeScores);
    try (PointerScope scope = new PointerScope()) {
      List<Tensor> scores = List.of(Tensors.dense(realScores), Tensors.dense(fakeScores));
      List<Tensor> gradients = scores.stream().map(torch::empty_like).toList();
      List<Tensor> all = Stream.concat(scores.stream(), gradients.stream()).toList();
      Tensor value;
      if (realScores.is_cuda()) {
        Tensor results = realScores.new_empty(2).to(ScalarType.Double);
        List<DeviceArray> arrays =
            all.stream().map(each -> Tensors.deviceArrayOf(each, (int) each.numel())).toList();
        critic.enqueue(
            arrays.get(0),
            arrays.get(1),
            arrays.get(2),
            arrays.get(3),
            Tensors.deviceArrayOf(results, 2));
        value = results.select(0, 0);
      } else {
        List<Buffer> buffers = all.stream().map(Tensors::bufferOf).toList();
        value =
            scalar(critic.evaluate(buffers.get(0), buffers.get(1), buffers.get(2), buffers.get(3)));
      }
      return Tensors.escaping(
          scope, withGradients(value, List.of(realScores, fakeScores), gradients));
    }
  }

  /**
   * {@return the {@linkplain Score#objective objective} of a distance between two batches of rows}
   * That is the distance to the power p, unless the method says otherwise. Tensors on a GPU stay
   * there for {@link Sinkhorn}, which must be on PyTorch's current stream. For other distances they
   * are copied to the CPU.
   *
   * @throws IllegalArgumentException if the tensors differ in type, device or length of a row, are
   *     not floating-point, are empty, or have a value that is not finite
   */
  public static Tensor distance(Distance<?> distance, Tensor first, Tensor second) {
    requireAlike(first, second);
    try (PointerScope scope = new PointerScope()) {
      List<Tensor> gradients;
      Score score;
      if (first.is_cuda() && distance instanceof Sinkhorn sinkhorn) {
        gradients =
            Stream.of(first, second)
                .map(rows -> torch.zeros_like(Tensors.dense(rows)).to(ScalarType.Double))
                .toList();
        int columns = Tensors.columnsOf(first);
        score =
            sinkhorn.solve(
                Tensors.wrap(Tensors.dense(first)),
                Tensors.wrap(Tensors.dense(second)),
                Tensors.deviceArrayOf(gradients.get(0), columns),
                Tensors.deviceArrayOf(gradients.get(1), columns));
      } else {
        Distance<?> once =
            distance instanceof Sinkhorn sinkhorn ? sinkhorn.withGradient() : distance;
        score =
            once.solve(
                Tensors.wrap(Tensors.dense(first.cpu())),
                Tensors.wrap(Tensors.dense(second.cpu())));
        Gradient gradient = score.gradient();
        gradients =
            Stream.of(gradient.first(), gradient.second())
                .map(part -> Tensors.of(part, part.length))
                .toList();
      }
      return Tensors.escaping(
          scope, withGradients(scalar(score.objective()), List.of(first, second), gradients));
    }
  }

  private static void requireAlike(Tensor first, Tensor second) {
    if (!first.is_floating_point()
        || first.scalar_type().value != second.scalar_type().value
        || !first.device().equals(second.device())
        || !(first.is_cpu() || first.is_cuda())) {
      throw new IllegalArgumentException(
          "both tensors must have one floating-point type, and be on the CPU or on one CUDA"
              + " device");
    }
  }

  private static Tensor scalar(double value) {
    return Tensors.of(new double[] {value});
  }

  /** Each input less its detached self is 0, but has a gradient, which the factor makes ours. */
  private static Tensor withGradients(Tensor value, List<Tensor> inputs, List<Tensor> gradients) {
    Tensor loss = value.to(inputs.get(0));
    for (int i = 0; i < inputs.size(); i++) {
      Tensor input = inputs.get(i);
      loss =
          loss.add(input.sub(input.detach()).mul(gradients.get(i).to(input).view_as(input)).sum());
    }
    return loss;
  }
}
