package dev.barrow;

import dev.barrow.internal.bridge.Numbers;

/** The objective of a {@link Critic} on one batch, and its gradient with respect to the scores. */
public final class CriticValue {
  private final double value;
  private final Numbers realGradients;
  private final Numbers fakeGradients;
  private final int batch;

  CriticValue(double value, Numbers realGradients, Numbers fakeGradients, int batch) {
    this.value = value;
    this.realGradients = realGradients;
    this.fakeGradients = fakeGradients;
    this.batch = batch;
  }

  /** {@return the objective, which the critic maximises} */
  public double value() {
    return value;
  }

  /** {@return the derivative of the objective with respect to each real score} */
  public double[] realGradient() {
    return realGradients.row(batch);
  }

  /** {@return the derivative of the objective with respect to each fake score} */
  public double[] fakeGradient() {
    return fakeGradients.row(batch);
  }
}
