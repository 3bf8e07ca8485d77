package dev.barrow.torch;

import dev.barrow.ModuleSupport;
import java.util.Arrays;
import org.bytedeco.pytorch.GeneratorOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * Random tensors from one stream of a seed, so that a step's numbers depend on nothing before it.
 */
final class Noise {
  private final GeneratorOptional generator;

  Noise(long seed, long stream) {
    generator =
        new GeneratorOptional(
            torch.make_generator_cpu(ModuleSupport.random(seed, stream).nextLong()));
  }

  Tensor uniform(long... shape) {
    return torch.empty(shape).uniform_(0, 1, generator);
  }

  Tensor normal(long... shape) {
    return torch.empty(shape).normal_(0, 1, generator);
  }

  /** Draws rows with replacement. */
  Tensor rowsOf(Tensor data, int count) {
    Tensor places = torch.empty(count).to(ScalarType.Long).random_(data.size(0), generator);
    return data.index_select(0, places.to(data.device(), ScalarType.Long));
  }

  /** A point on the line between each two rows. */
  Tensor between(Tensor first, Tensor second) {
    long[] shape = new long[(int) first.dim()];
    Arrays.fill(shape, 1);
    shape[0] = first.size(0);
    return torch.lerp(first, second, uniform(shape).to(first));
  }
}
