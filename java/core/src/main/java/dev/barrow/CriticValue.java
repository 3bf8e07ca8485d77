package dev.barrow;

import dev.barrow.internal.bridge.Numbers;

/** A critic's objective on one batch, and its derivatives with respect to the scores. */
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

  /** Returns the objective, which the critic maximises. */
  public double value() {
    return value;
  }

  /** Returns the derivative for each real score. */
  public double[] realGradient() {
    return realGradients.row(batch);
  }

  /** Returns the derivative for each fake score. */
  public double[] fakeGradient() {
    return fakeGradients.row(batch);
  }
}
