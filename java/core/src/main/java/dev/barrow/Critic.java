package dev.barrow;

import dev.barrow.internal.bridge.CriticCall;
import dev.barrow.internal.bridge.Numbers;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The objective of a robust Wasserstein GAN's critic, from its scores on real and on generated
 * samples. Of equal scores the first is the extreme or is kept, and real ones come before fake.
 */
public final class Critic {
  static {
    PublicExceptions.install();
  }

  private final Settings settings;
  private final boolean isTrimmed;

  private Critic(Settings settings, boolean isTrimmed) {
    this.settings = settings;
    this.isTrimmed = isTrimmed;
  }

  private static Critic of(Trimming trimming, boolean isTrimmed) {
    return new Critic(Settings.ofOrder(1).withTrimming(trimming), isTrimmed);
  }

  /** Returns mean real − (1 − ε) mean fake − ε max real, for outliers among the real samples. */
  public static Critic oneSided(double eps) {
    return asymmetric(eps, 0);
  }

  /** Returns mean real − mean fake − ε (max − min), with the extremes over both batches. */
  public static Critic symmetric(double eps) {
    return of(Trimming.symmetric(eps), false);
  }

  /**
   * Returns (1 − ε₂) (mean real − ε₁ max real) − (1 − ε₁) (mean fake − ε₂ min fake), where ε₁ is
   * the real samples' share and ε₂ the fake ones'.
   */
  public static Critic asymmetric(double epsReal, double epsFake) {
    return of(Trimming.asymmetric(epsReal, epsFake), false);
  }

  /**
   * Returns mean real − mean fake with the highest ε of the real scores and the lowest ε of the
   * fake ones counted as 0. A score on the boundary counts in part.
   */
  public static Critic trimmed(double eps) {
    return of(Trimming.symmetric(eps), true);
  }

  /**
   * Like {@link #trimmed(double)} with each batch's own share, and scaled by what the other keeps.
   */
  public static Critic trimmed(double epsReal, double epsFake) {
    return of(Trimming.asymmetric(epsReal, epsFake), true);
  }

  /** Returns this objective on another device. */
  public Critic on(Device device) {
    return new Critic(settings.withDevice(device), isTrimmed);
  }

  /** Evaluates one batch, and throws if a score is not finite. */
  public CriticValue evaluate(double[] real, double[] fake) {
    return evaluateAll(1, real, fake).get(0).get();
  }

  /** Like {@link #evaluate(double[], double[])}, in single precision. */
  public CriticValue evaluate(float[] real, float[] fake) {
    return evaluateAll(1, real, fake).get(0).get();
  }

  /**
   * Evaluates one batch in place, and returns its value. All four are direct buffers in native byte
   * order, of floats or else of doubles. It throws if a score is not finite.
   */
  public <B extends Buffer> double evaluate(B real, B fake, B realGradient, B fakeGradient) {
    List<Numbers> rows =
        Stream.of(real, fake, realGradient, fakeGradient).map(Numbers::borrowRow).toList();
    if (real.remaining() != realGradient.remaining()
        || fake.remaining() != fakeGradient.remaining()
        || rows.stream().map(Numbers::isFloat).distinct().count() > 1
        || realGradient.isReadOnly()
        || fakeGradient.isReadOnly()) {
      throw new IllegalArgumentException(
          "the gradients must be writable, and of the scores' lengths and type");
    }
    return evaluateAll(rows.get(0), rows.get(1), rows.get(2), rows.get(3)).get(0).get().value();
  }

  /** Evaluates batches of equal size that lie one after another. Each may fail by itself. */
  public List<Outcome<CriticValue>> evaluateAll(int batches, double[] real, double[] fake) {
    return evaluateAll(
        Numbers.copyOf(real, lengthOfEach(batches, real.length)),
        Numbers.copyOf(fake, lengthOfEach(batches, fake.length)));
  }

  /** Like {@link #evaluateAll(int, double[], double[])}, in single precision. */
  public List<Outcome<CriticValue>> evaluateAll(int batches, float[] real, float[] fake) {
    return evaluateAll(
        Numbers.copyOf(real, lengthOfEach(batches, real.length)),
        Numbers.copyOf(fake, lengthOfEach(batches, fake.length)));
  }

  private List<Outcome<CriticValue>> evaluateAll(Numbers real, Numbers fake) {
    return evaluateAll(
        real,
        fake,
        Numbers.zeros(real.rows(), real.columns(), real.isFloat()),
        Numbers.zeros(fake.rows(), fake.columns(), fake.isFloat()));
  }

  private List<Outcome<CriticValue>> evaluateAll(
      Numbers real, Numbers fake, Numbers realGradients, Numbers fakeGradients) {
    Numbers results = Numbers.zeros(real.rows(), CriticCall.RESULT_COLUMNS, false);
    CriticCall call = new CriticCall(real, fake, realGradients, fakeGradients, results);
    call.run(settings.caller(), settings.measure(), isTrimmed);
    List<Outcome<CriticValue>> outcomes = new ArrayList<>();
    for (int batch = 0; batch < real.rows(); batch++) {
      int fault = call.fault(batch);
      if (fault < 0) {
        double value = call.value(batch);
        outcomes.add(Outcome.of(new CriticValue(value, realGradients, fakeGradients, batch)));
        continue;
      }
      boolean isReal = fault < real.columns();
      int index = isReal ? fault : fault - real.columns();
      String reason =
          String.format(
              "the %s score at index %d is %s",
              isReal ? "real" : "fake", index, (isReal ? real : fake).get(batch, index));
      outcomes.add(Outcome.failed(new IllegalArgumentException(reason)));
    }
    return outcomes;
  }

  private static int lengthOfEach(int batches, int scores) {
    if (batches < 1 || scores % batches != 0) {
      throw new IllegalArgumentException(scores + " scores do not make " + batches + " batches");
    }
    return scores / batches;
  }

  /**
   * Puts the work on the GPU's stream and returns at once, with no copy. All arrays have a row for
   * each batch, and must stay valid until the stream has done it.
   *
   * @param results two doubles a batch: the value, and −1. If a score is not finite they are NaN
   *     and the score's place, counting the real scores and then the fake ones.
   */
  public void enqueue(
      DeviceArray real,
      DeviceArray fake,
      DeviceArray realGradient,
      DeviceArray fakeGradient,
      DeviceArray results) {
    settings.requireGpu();
    int batches = real.points.rows();
    boolean isFloat = real.points.isFloat();
    int fakes = fake.points.columns();
    fake.points.requireShape(batches, fakes, isFloat, "the fake scores");
    realGradient.points.requireShape(batches, real.points.columns(), isFloat, "the real gradient");
    fakeGradient.points.requireShape(batches, fakes, isFloat, "the fake gradient");
    results.points.requireShape(batches, CriticCall.RESULT_COLUMNS, false, "the results");
    new CriticCall(
            real.points, fake.points, realGradient.points, fakeGradient.points, results.points)
        .run(settings.caller(), settings.measure(), isTrimmed);
  }
}
