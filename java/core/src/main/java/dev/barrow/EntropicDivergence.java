package dev.barrow;

/** The result of {@link SinkhornDivergence}. */
public final class EntropicDivergence implements Score {
  private final Settings settings;
  private final EntropicTransport across;
  private final EntropicTransport firstBias;
  private final EntropicTransport secondBias;

  /** Between the kept parts of both samples, each scaled to a mass of 1. */
  private final double divergence;

  EntropicDivergence(
      Settings settings,
      EntropicTransport across,
      EntropicTransport firstBias,
      EntropicTransport secondBias) {
    this.settings = settings;
    this.across = across;
    this.firstBias = firstBias;
    this.secondBias = secondBias;
    divergence =
        Math.max(0, across.keptObjective() - (firstBias.objective() + secondBias.objective()) / 2);
  }

  /** {@return the divergence times the moved mass, in units of cost} It is never negative. */
  @Override
  public double cost() {
    return settings.trimming().movedMass() * divergence;
  }

  /** {@return the p-th root of {@link #cost}, in the data's units} */
  @Override
  public double distance() {
    return Math.pow(cost(), 1 / settings.order());
  }

  @Override
  public double rescaledDistance() {
    return settings.rescale(distance());
  }

  /** {@return λ in units of cost, as given or as chosen from the data} */
  public double regularisation() {
    return across.regularisation();
  }

  /** {@inheritDoc} It holds λ fixed, and the mass that is trimmed from each row. */
  @Override
  public Gradient gradient() {
    Gradient total = across.gradient();
    subtractMean(firstBias.gradient(), total.first());
    subtractMean(secondBias.gradient(), total.second());
    return total;
  }

  private void subtractMean(Gradient bias, double[] from) {
    double moved = settings.trimming().movedMass();
    for (int i = 0; i < from.length; i++) {
      from[i] -= moved * (bias.first()[i] + bias.second()[i]) / 2;
    }
  }

  @Override
  public String toString() {
    return "EntropicDivergence[distance=%s, regularisation=%s]"
        .formatted(distance(), regularisation());
  }
}
