package dev.barrow.estimate;

import dev.barrow.Device;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Transport;
import dev.barrow.access.Internals;
import dev.barrow.internal.smooth.SmoothNodes;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The cost of moving the positive part of some weights on nodes onto the negative part. */
record NodeNorm(Sample nodes, Device device) {
  /** The witness is a 1-Lipschitz function on the nodes that attains the norm, and its gradient. */
  record Value(double norm, Supplier<double[]> witness) {}

  static NodeNorm on(SmoothNodes nodes, Device device) {
    return new NodeNorm(Internals.sampleOf(nodes.nodes()), device);
  }

  Value of(double[] weights) {
    double[] positive = Arrays.stream(weights).map(weight -> Math.max(0, weight)).toArray();
    double[] negative = MathArrays.ebeSubtract(positive, weights);
    double mass = Math.min(Arrays.stream(positive).sum(), Arrays.stream(negative).sum());
    if (mass < 1e-13) {
      return new Value(0, () -> new double[weights.length]);
    }
    Transport transport =
        RobustWasserstein.ofOrder(1)
            .on(device)
            .solve(nodes.withWeights(positive), nodes.withWeights(negative));
    return new Value(
        mass * transport.distance(),
        () -> {
          double[] first = transport.firstPotentials();
          double[] second = transport.secondPotentials();
          return IntStream.range(0, weights.length)
              .mapToDouble(node -> weights[node] > 0 ? first[node] : -second[node])
              .toArray();
        });
  }
}
