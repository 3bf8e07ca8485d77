package dev.barrow.torch;

import org.bytedeco.openblas.global.openblas_nolapack;
import org.bytedeco.pytorch.Adam;
import org.bytedeco.pytorch.AdamOptions;
import org.bytedeco.pytorch.BoolOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;

/** What every training loop does with a network. */
final class Training {
  static {
    // The preset's OpenBLAS and OpenMP each keep threads spinning, and together slow a step
    // tenfold.
    if (System.getenv("OPENBLAS_NUM_THREADS") == null && System.getenv("OMP_NUM_THREADS") == null) {
      openblas_nolapack.blas_set_num_threads(1);
    }
  }

  private Training() {}

  static Adam adam(Network network, double learningRate) {
    AdamOptions options = new AdamOptions(learningRate);
    options.betas().put(0, 0.5).put(1, 0.9);
    return new Adam(new TensorVector(network.parameters().toArray(Tensor[]::new)), options);
  }

  /** Returns by how much the critic's slope passes 1 at each point, in a form to differentiate. */
  static Tensor excessSlopes(Network critic, Tensor points) {
    Tensor inputs = points.detach().requires_grad_();
    Tensor slopes =
        torch
            .grad(
                new TensorVector(critic.apply(inputs).sum()),
                new TensorVector(inputs),
                new TensorVector(),
                new BoolOptional(true),
                true,
                false)
            .get(0);
    // The small term keeps the root differentiable where the critic is flat.
    return slopes
        .reshape(points.size(0), -1)
        .square()
        .sum(1)
        .add(new Scalar(1e-12))
        .sqrt()
        .sub(new Scalar(1));
  }

  /** Computes the gradient for this network alone, and takes a step. */
  static void descend(Tensor loss, Network network, Adam optimiser) {
    optimiser.zero_grad();
    torch.backward(
        new TensorVector(loss),
        new TensorVector(),
        new BoolOptional(),
        false,
        new TensorVector(network.parameters().toArray(Tensor[]::new)));
    optimiser.step();
  }
}
