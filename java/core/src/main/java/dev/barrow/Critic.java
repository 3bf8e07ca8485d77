package dev.barrow;

import dev.barrow.internal.bridge.CriticCall;
import dev.barrow.internal.bridge.Numbers;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The objective of the critic in an outlier-robust Wasserstein GAN. From the critic's scores on a
 * batch of real samples and a batch of generated (fake) ones, it computes the objective and its
 * gradient with respect to the scores.
 *
 * <p>Ties are broken by position: of equal scores, the first is the maximum or minimum, or is the
 * one that is kept, and real scores come before fake ones. Instances are immutable.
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

  /**
   * {@return the objective mean real − (1 − ε) mean fake − ε max real} It allows for outliers among
   * the real samples only.
   *
   * @param eps the share ε of the real samples that may be outliers
   * @throws IllegalArgumentException unless ε is from 0 to 1
   */
  public static Critic oneSided(double eps) {
    return asymmetric(eps, 0);
  }

  /**
   * {@return the objective mean real − mean fake − ε (max − min)} The maximum and the minimum are
   * over both batches.
   *
   * @param eps the share ε of each batch that may be outliers
   * @throws IllegalArgumentException unless ε is from 0 to 1
   */
  public static Critic symmetric(double eps) {
    return of(Trimming.symmetric(eps), false);
  }

  /**
   * {@return the objective (1 − ε₂) (mean real − ε₁ max real) − (1 − ε₁) (mean fake − ε₂ min fake)}
   *
   * @param epsReal the share ε₁ of the real samples that may be outliers
   * @param epsFake the share ε₂ of the fake samples that may be outliers
   * @throws IllegalArgumentException unless both shares are from 0 to 1
   */
  public static Critic asymmetric(double epsReal, double epsFake) {
    return of(Trimming.asymmetric(epsReal, epsFake), false);
  }

  /**
   * {@return the objective mean real − mean fake, with the extreme scores counted as 0} Those are
   * the highest ε of the real scores and the lowest ε of the fake ones. A score on the boundary
   * counts in part.
   *
   * @throws IllegalArgumentException unless ε is from 0 to 1
   */
  public static Critic trimmed(double eps) {
    return of(Trimming.symmetric(eps), true);
  }

  /**
   * {@return the objective of {@link #trimmed(double)} with a separate share for each batch} Each
   * batch's mean is multiplied by the share that the other batch keeps.
   *
   * @throws IllegalArgumentException unless both shares are from 0 to 1
   */
  public static Critic trimmed(double epsReal, double epsFake) {
    return of(Trimming.asymmetric(epsReal, epsFake), true);
  }

  /** {@return a copy that runs on a device} The default is {@link Device#cpu()}. */
  public Critic on(Device device) {
    return new Critic(settings.withDevice(device), isTrimmed);
  }

  /**
   * {@return the objective and its gradient for one batch of real and fake scores}
   *
   * @throws IllegalArgumentException if an array is empty, or a score is not finite
   */
  public CriticValue evaluate(double[] real, double[] fake) {
    return evaluateAll(1, real, fake).get(0).get();
  }

  /** {@return the result of {@link #evaluate(double[], double[])}, in single precision} */
  public CriticValue evaluate(float[] real, float[] fake) {
    return evaluateAll(1, real, fake).get(0).get();
  }

  /**
   * Evaluates one batch without copying it, and writes the gradient to the last two buffers.
   *
   * @param <B> {@code FloatBuffer} or {@code DoubleBuffer}
   * @return the objective
   * @throws IllegalArgumentException if a buffer is not direct and in native byte order, a gradient
   *     is read-only or differs from its scores in length or type, or a score is not finite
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

  /**
   * Evaluates several batches of equal size, which are stored one after another in each array.
   *
   * @return an outcome for each batch, which is a failure if the batch has a score that is not
   *     finite
   * @throws IllegalArgumentException unless each array's length is a positive multiple of {@code
   *     batches}
   */
  public List<Outcome<CriticValue>> evaluateAll(int batches, double[] real, double[] fake) {
    return evaluateAll(
        Numbers.copyOf(real, lengthOfEach(batches, real.length)),
        Numbers.copyOf(fake, lengthOfEach(batches, fake.length)));
  }

  /** {@return the results of {@link #evaluateAll(int, double[], double[])}, in single precision} */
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
   * Puts the evaluation on the GPU's stream and returns at once, without copying anything. Every
   * array has a row for each batch, and must stay valid until the stream has done the work.
   *
   * @param results receives two doubles for each batch: the objective, and −1. If a score is not
   *     finite, they are NaN and the index of that score, counting the real scores and then the
   *     fake ones.
   * @throws IllegalArgumentException if the device is not a GPU, or the arrays' shapes or types do
   *     not match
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
