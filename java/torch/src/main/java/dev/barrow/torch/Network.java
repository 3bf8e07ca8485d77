package dev.barrow.torch;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;

/** A function of a batch that can be trained. Its first axis counts the rows. */
public interface Network {
  /** Returns the outputs for a batch. */
  Tensor apply(Tensor batch);

  /** Returns the tensors to train, always in the same order. */
  List<Tensor> parameters();

  /** Returns any other tensors that a checkpoint must hold. */
  default List<Tensor> buffers() {
    return List.of();
  }

  /** Returns a PyTorch module with its forward function. */
  static Network of(org.bytedeco.pytorch.Module module, UnaryOperator<Tensor> forward) {
    return new Network() {
      @Override
      public Tensor apply(Tensor batch) {
        return forward.apply(batch);
      }

      @Override
      public List<Tensor> parameters() {
        return listOf(module.parameters());
      }

      @Override
      public List<Tensor> buffers() {
        return listOf(module.buffers());
      }

      // A vector's elements would be freed with it.
      private List<Tensor> listOf(TensorVector tensors) {
        return Arrays.stream(tensors.get()).map(Tensor::new).toList();
      }
    };
  }

  /** Returns layers of these widths, from input to output, with leaky ReLUs between them. */
  static Network perceptron(long seed, int... widths) {
    return new Perceptron(seed, widths);
  }

  /** Returns this network with a fixed function after it. */
  default Network then(UnaryOperator<Tensor> last) {
    Network first = this;
    return new Network() {
      @Override
      public Tensor apply(Tensor batch) {
        return last.apply(first.apply(batch));
      }

      @Override
      public List<Tensor> parameters() {
        return first.parameters();
      }

      @Override
      public List<Tensor> buffers() {
        return first.buffers();
      }
    };
  }
}
