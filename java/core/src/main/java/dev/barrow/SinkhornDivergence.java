package dev.barrow;

import dev.barrow.internal.bridge.Entropy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * The debiased Sinkhorn divergence: the objective of two samples, less the mean of each one's
 * objective with itself, all at one λ. It is 0 for equal samples. {@link Sinkhorn#debiased} makes
 * one, and its results are of the type {@link EntropicDivergence}.
 *
 * <p>With trimming, it is the divergence between the parts of both samples that the entropic plan
 * keeps, times the moved mass. If the two trimmed shares differ, so do the kept parts of equal
 * samples, and their divergence is slightly above 0.
 */
public final class SinkhornDivergence implements Distance<Score> {
  final Sinkhorn sinkhorn;

  /** Prepared samples against themselves, by identity. */
  private final Map<Sample, Outcome<EntropicTransport>> knownBiases;

  SinkhornDivergence(Sinkhorn sinkhorn, Map<Sample, Outcome<EntropicTransport>> knownBiases) {
    this.sinkhorn = sinkhorn;
    this.knownBiases = knownBiases;
  }

  /**
   * Compares two samples.
   *
   * @return the divergence, with its λ
   * @throws IllegalArgumentException if the samples differ in their number of columns
   * @throws NotConvergedException if one of the three solves stops short
   */
  @Override
  public EntropicDivergence solve(Sample first, Sample second) {
    return (EntropicDivergence) Distance.super.solve(first, second);
  }

  @Override
  public List<Outcome<Score>> solveAll(List<SamplePair> pairs) {
    return Batch.solve(pairs, sinkhorn.settings, this::solveChunk);
  }

  private List<Outcome<Score>> solveChunk(List<SamplePair> pairs, Settings settings) {
    double share = knownBiases.isEmpty() ? 0.5 : 0.9;
    List<Outcome<EntropicTransport>> across =
        Sinkhorn.solveChunk(
            settings.step(0, share), pairs, Collections.nCopies(pairs.size(), sinkhorn.options));
    Iterator<Outcome<EntropicTransport>> biases =
        biasesOf(
            across.stream().filter(Outcome::succeeded).map(Outcome::get).toList(),
            settings.step(share, 1));
    List<Outcome<Score>> outcomes = new ArrayList<>();
    for (Outcome<EntropicTransport> outcome : across) {
      if (!outcome.succeeded()) {
        outcomes.add(outcome.map(result -> result));
        continue;
      }
      Outcome<EntropicTransport> first = biases.next();
      Outcome<EntropicTransport> second = biases.next();
      outcomes.add(
          (first.succeeded() ? second : first)
              .map(bias -> new EntropicDivergence(settings, outcome.get(), first.get(), bias)));
    }
    return outcomes;
  }

  /** Returns, for each result, its first and then its second kept part against itself. */
  private Iterator<Outcome<EntropicTransport>> biasesOf(
      List<EntropicTransport> results, Settings settings) {
    List<Sample> parts = new ArrayList<>();
    List<SamplePair> unknown = new ArrayList<>();
    List<Entropy> options = new ArrayList<>();
    for (EntropicTransport result : results) {
      for (Sample part : List.of(result.keptPart(0), result.keptPart(1))) {
        parts.add(part);
        if (!knownBiases.containsKey(part)) {
          unknown.add(new SamplePair(part, part));
          options.add(sinkhorn.options.withRegularisation(result.regularisation()));
        }
      }
    }
    Iterator<Outcome<EntropicTransport>> solved =
        unknown.isEmpty()
            ? Collections.emptyIterator()
            : Sinkhorn.solveChunk(settings.withTrimming(Trimming.NONE), unknown, options)
                .iterator();
    settings.progress().advancedTo(1);
    List<Outcome<EntropicTransport>> biases = new ArrayList<>();
    for (Sample part : parts) {
      Outcome<EntropicTransport> known = knownBiases.get(part);
      biases.add(known == null ? solved.next() : known);
    }
    return biases.iterator();
  }

  /** {@inheritDoc} Here it settles λ and, without trimming, solves the reference against itself. */
  @Override
  public Prepared<Score> prepare(Sample reference) {
    Sample owned = reference.owned();
    Sinkhorn settled = sinkhorn.settledBy(owned);
    Sample held = settled.settings.device().hold(owned);
    SinkhornDivergence ready =
        settled.debiased().knowing(List.of(held), settled.settings.progress());
    ready.knownBiases.values().forEach(Outcome::get);
    return new Prepared<>(ready, held);
  }

  /** Solves samples against themselves once for all their pairs. λ must be settled. */
  SinkhornDivergence knowing(List<Sample> samples, ProgressListener progress) {
    if (sinkhorn.trimming().movedMass() < 1) {
      // What is kept of a sample depends on the other one.
      return this;
    }
    List<Outcome<EntropicTransport>> solved =
        sinkhorn
            .withProgress(progress)
            .solveAll(samples.stream().map(sample -> new SamplePair(sample, sample)).toList());
    IdentityHashMap<Sample, Outcome<EntropicTransport>> biases = new IdentityHashMap<>();
    for (int i = 0; i < samples.size(); i++) {
      biases.put(samples.get(i), solved.get(i));
    }
    return new SinkhornDivergence(sinkhorn, biases);
  }

  @Override
  public SinkhornDivergence on(Device device) {
    return sinkhorn.on(device).debiased();
  }

  @Override
  public SinkhornDivergence withProgress(ProgressListener listener) {
    return new SinkhornDivergence(sinkhorn.withProgress(listener), knownBiases);
  }
}
