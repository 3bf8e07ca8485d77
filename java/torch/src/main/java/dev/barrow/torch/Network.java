package dev.barrow.torch;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;

/** A trainable function of a batch. The first axis of a batch runs over its rows. */
public interface Network {
  /** {@return the outputs for a batch} */
  Tensor apply(Tensor batch);

  /** {@return the tensors to train, always in the same order} */
  List<Tensor> parameters();

  /** {@return any other tensors that a checkpoint must hold} By default there are none. */
  default List<Tensor> buffers() {
    return List.of();
  }

  /**
   * {@return a network with a PyTorch module's parameters and buffers, and this forward function}
   */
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

  /**
   * {@return a multilayer perceptron with leaky ReLUs between its layers}
   *
   * @param seed the seed of the initial weights
   * @param widths the widths of the input, of any hidden layers and of the output
   * @throws IllegalArgumentException unless there are at least two widths, each from 1 to 2^20
   */
  static Network perceptron(long seed, int... widths) {
    return new Perceptron(seed, widths);
  }

  /**
   * {@return this network followed by a function that is not trained, such as a final activation}
   */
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
