package dev.barrow.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.Critic;
import dev.barrow.Distance;
import dev.barrow.Plan;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares values and gradients with PyTorch's own of the plain formulas. */
@SuppressWarnings("try")
class LossesTest {
  private static Tensor rows(long seed, int count, int columns) {
    return Tensors.of(Clouds.sample(seed, count, columns).toArray(), count, columns)
        .requires_grad_();
  }

  private static void assertAgrees(
      Tensor x,
      Tensor y,
      BinaryOperator<Tensor> ours,
      BinaryOperator<Tensor> plain,
      double tolerance) {
    List<double[]> found = new ArrayList<>();
    for (BinaryOperator<Tensor> formula : List.of(ours, plain)) {
      // The factors show that the chain rule passes through on both sides.
      Tensor loss = formula.apply(x.mul(new Scalar(2)), y.mul(new Scalar(1.5))).mul(new Scalar(-3));
      TensorVector gradients = torch.grad(new TensorVector(loss), new TensorVector(x, y));
      found.add(
          MathArrays.concatenate(
              new double[] {loss.item_double()},
              Tensors.toSample(gradients.get(0)).toArray(),
              Tensors.toSample(gradients.get(1)).toArray()));
    }
    assertThat(found.get(0)).containsExactly(found.get(1), within(tolerance));
  }

  private static Tensor times(double factor, Tensor tensor) {
    return tensor.mul(new Scalar(factor));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void criticObjectives(boolean isFloat) {
    try (var _ = new PointerScope()) {
      ScalarType type = isFloat ? ScalarType.Float : ScalarType.Double;
      double tolerance = isFloat ? 1e-5 : 1e-12;
      // A column of a matrix is strided.
      Tensor real = rows(1, 40, 3).to(type).select(1, 1);
      Tensor fake = rows(2, 20, 1).to(type).select(1, 0);
      assertAgrees(
          real,
          fake,
          (r, f) -> Losses.critic(Critic.oneSided(0.2), r, f),
          (r, f) -> r.mean().sub(times(0.8, f.mean())).sub(times(0.2, r.max())),
          tolerance);
      assertAgrees(
          real,
          fake,
          (r, f) -> Losses.critic(Critic.symmetric(0.2), r, f),
          (r, f) ->
              r.mean()
                  .sub(f.mean())
                  .sub(times(0.2, r.max().maximum(f.max()).sub(r.min().minimum(f.min())))),
          tolerance);
      assertAgrees(
          real,
          fake,
          (r, f) -> Losses.critic(Critic.asymmetric(0.2, 0.1), r, f),
          (r, f) ->
              times(0.9, r.mean().sub(times(0.2, r.max())))
                  .sub(times(0.8, f.mean().sub(times(0.1, f.min())))),
          tolerance);
      assertAgrees(
          real,
          fake,
          (r, f) -> Losses.critic(Critic.trimmed(0.2), r, f),
          (r, f) ->
              times(
                  0.8,
                  r.sort()
                      .get0()
                      .narrow(0, 0, 32)
                      .mean()
                      .sub(f.sort().get0().narrow(0, 4, 16).mean())),
          tolerance);
      assertAgrees(
          real,
          fake,
          (r, f) -> Losses.critic(Critic.trimmed(0.2, 0.1), r, f),
          (r, f) ->
              times(
                  0.72,
                  r.sort()
                      .get0()
                      .narrow(0, 0, 32)
                      .mean()
                      .sub(f.sort().get0().narrow(0, 2, 18).mean())),
          tolerance);
      assertThat(Losses.critic(Critic.trimmed(0), real, fake).scalar_type().intern())
          .isEqualTo(type);
    }
  }

  @Test
  void exactAndSlicedDistancesOnTheLine() {
    try (var _ = new PointerScope()) {
      for (Distance<?> distance :
          List.of(RobustWasserstein.ofOrder(2), SlicedWasserstein.ofOrder(2))) {
        assertAgrees(
            rows(1, 30, 1),
            rows(2, 30, 1),
            (x, y) -> Losses.distance(distance, x, y),
            (x, y) -> x.sort(0, false).get0().sub(y.sort(0, false).get0()).square().mean(),
            1e-10);
      }
    }
  }

  @Test
  void aTrimmedDistanceIsTheCostOfItsPlan() {
    RobustWasserstein exact = RobustWasserstein.ofOrder(1).trimming(0.2);
    BinaryOperator<Tensor> ofThePlan =
        (x, y) -> {
          Plan plan = exact.solve(Tensors.toSample(x), Tensors.toSample(y)).plan();
          return IntStream.range(0, plan.size())
              .mapToObj(move ->
                  times(
                      plan.mass(move),
                      x.select(0, plan.firstRow(move))
                          .sub(y.select(0, plan.secondRow(move)))
                          .norm()))
              .reduce(Tensor::add)
              .orElseThrow();
        };
    try (var _ = new PointerScope()) {
      assertAgrees(
          rows(1, 15, 3), rows(2, 10, 3), (x, y) -> Losses.distance(exact, x, y), ofThePlan, 1e-10);
    }
  }

  @Test
  void sinkhornIsTheLimitOfItsUnrolledIterations() {
    BinaryOperator<Tensor> unrolled =
        (x, y) -> {
          Tensor kernel = times(-1 / 4.0, x.unsqueeze(1).sub(y.unsqueeze(0)).square().sum(2)).exp();
          Tensor u = torch.ones_like(x.narrow(1, 0, 1));
          Tensor v = u;
          for (int i = 0; i < 300; i++) {
            v = times(1.0 / x.size(0), kernel.t().mm(u)).reciprocal();
            u = times(1.0 / y.size(0), kernel.mm(v)).reciprocal();
          }
          return times(4, u.log().mean().add(v.log().mean()));
        };
    try (var _ = new PointerScope()) {
      assertAgrees(
          rows(1, 12, 2),
          rows(2, 9, 2),
          (x, y) -> Losses.distance(Sinkhorn.ofOrder(2).withRegularisation(4), x, y),
          unrolled,
          1e-6);
    }
  }

  @Test
  void badTensorsAreRefused() {
    try (var _ = new PointerScope()) {
      Tensor good = rows(1, 4, 1);
      assertThatThrownBy(() -> Losses.critic(Critic.oneSided(0.1), good, times(Double.NaN, good)))
          .hasMessageContaining("fake score at index 0");
      assertThatThrownBy(() -> Losses.critic(Critic.oneSided(0.1), good, good.to(ScalarType.Float)))
          .hasMessageContaining("one floating-point type");
      assertThatThrownBy(() -> Losses.distance(RobustWasserstein.ofOrder(1), good, rows(1, 4, 2)))
          .hasMessageContaining("columns");
    }
  }
}
