package dev.barrow.internal.smooth;

import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Mixture;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.SmoothCalls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sample alone, or with a second sample or a mixture. */
public record SmoothProblem(HeldRows first, @Nullable HeldRows second, @Nullable Mixture mixture) {
  public static SmoothProblem of(RowPair pair) {
    return new SmoothProblem(pair.first(), pair.second(), null);
  }

  public SmoothProblem checked() {
    new RowPair(first, second == null ? first : second).checked();
    if (mixture != null && mixture.dimension() != first.dimension()) {
      throw new IllegalArgumentException(
          "the sample has "
              + first.dimension()
              + " columns, but the mixture has "
              + mixture.dimension());
    }
    return this;
  }

  public List<HeldRows> samples() {
    return second == null ? List.of(first) : List.of(first, second);
  }

  int rows() {
    return samples().stream().mapToInt(HeldRows::size).sum();
  }

  public SmoothCalls calls(SmoothOptions options) {
    return new SmoothCalls(
        first,
        second,
        mixture,
        options.sigma(),
        options.tolerance(),
        Seeds.random(options.seed(), 0).nextInt());
  }
}
