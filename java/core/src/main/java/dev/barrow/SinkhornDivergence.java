package dev.barrow;

import dev.barrow.internal.bridge.Entropy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The debiased Sinkhorn divergence: the objective of two samples, less the mean of each one's
 * objective with itself, all at one λ. It is 0 for equal samples. See {@link Sinkhorn#debiased}.
 */
public final class SinkhornDivergence implements Distance<Score> {
  private final Sinkhorn sinkhorn;

  /** A prepared reference against itself. */
  private final @Nullable EntropicTransport referenceBias;

  SinkhornDivergence(Sinkhorn sinkhorn, @Nullable EntropicTransport referenceBias) {
    this.sinkhorn = sinkhorn;
    this.referenceBias = referenceBias;
  }

  private record Divergence(
      double order, EntropicTransport across, EntropicTransport first, EntropicTransport second)
      implements Score {
    @Override
    public double cost() {
      return Math.max(0, across.objective() - (first.objective() + second.objective()) / 2);
    }

    @Override
    public double distance() {
      return Math.pow(cost(), 1 / order);
    }

    @Override
    public double rescaledDistance() {
      return distance();
    }

    @Override
    public Gradient gradient() {
      Gradient total = across.gradient();
      subtractMean(first.gradient(), total.first());
      subtractMean(second.gradient(), total.second());
      return total;
    }

    private static void subtractMean(Gradient bias, double[] from) {
      for (int i = 0; i < from.length; i++) {
        from[i] -= (bias.first()[i] + bias.second()[i]) / 2;
      }
    }
  }

  @Override
  public List<Outcome<Score>> solveAll(List<SamplePair> pairs) {
    return Batch.solve(pairs, sinkhorn.settings, this::solveChunk);
  }

  private List<Outcome<Score>> solveChunk(List<SamplePair> pairs, Settings settings) {
    List<Outcome<EntropicTransport>> across =
        Sinkhorn.solveChunk(
            settings.step(0, 0.5), pairs, Collections.nCopies(pairs.size(), sinkhorn.options));
    List<SamplePair> selves = new ArrayList<>();
    List<Entropy> options = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      SamplePair pair = pairs.get(i);
      if (!across.get(i).succeeded()) {
        continue;
      }
      for (Sample own :
          referenceBias == null ? List.of(pair.first(), pair.second()) : List.of(pair.second())) {
        selves.add(new SamplePair(own, own));
        options.add(sinkhorn.options.withRegularisation(across.get(i).get().regularisation()));
      }
    }
    List<Outcome<EntropicTransport>> biases =
        selves.isEmpty() ? List.of() : Sinkhorn.solveChunk(settings.step(0.5, 1), selves, options);
    List<Outcome<Score>> outcomes = new ArrayList<>();
    int next = 0;
    for (Outcome<EntropicTransport> outcome : across) {
      if (!outcome.succeeded()) {
        outcomes.add(outcome.map(result -> result));
        continue;
      }
      Outcome<EntropicTransport> first =
          referenceBias == null ? biases.get(next++) : Outcome.of(referenceBias);
      Outcome<EntropicTransport> second = biases.get(next++);
      outcomes.add(
          (first.succeeded() ? second : first)
              .map(bias -> new Divergence(settings.order(), outcome.get(), first.get(), bias)));
    }
    return outcomes;
  }

  @Override
  public Prepared<Score> prepare(Sample reference) {
    Sample owned = reference.owned();
    Sinkhorn settled = sinkhorn.settledBy(owned);
    Sample held = settled.settings.device().hold(owned);
    return new Prepared<>(new SinkhornDivergence(settled, settled.solve(held, held)), held);
  }

  @Override
  public SinkhornDivergence on(Device device) {
    return sinkhorn.on(device).debiased();
  }

  @Override
  public SinkhornDivergence withProgress(ProgressListener listener) {
    return sinkhorn.withProgress(listener).debiased();
  }
}
