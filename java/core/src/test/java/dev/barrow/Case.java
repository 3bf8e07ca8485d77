package dev.barrow;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import tools.jackson.databind.ObjectMapper;

/** A problem whose value comes from an independent solver. Absent fields are null. */
@SuppressWarnings("ArrayRecordComponent")
public record Case(
    String name,
    double p,
    Double eps,
    Double epsX,
    Double epsY,
    Double reg,
    double[][] x,
    double[][] y,
    double[] a,
    double[] b,
    double cost,
    Double distance,
    Double sigma,
    Double tolerance) {

  public static List<Case> load(String set) {
    try (InputStream in = Case.class.getResourceAsStream("/cases/" + set + ".json")) {
      return List.of(new ObjectMapper().readValue(in, Case[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Case> robust() {
    return load("robust");
  }

  public static List<Case> entropic() {
    return load("entropic");
  }

  public static List<Case> smooth() {
    return load("smooth");
  }

  public Sample first() {
    return a == null ? Sample.of(x) : Sample.of(x).withWeights(a);
  }

  public Sample second() {
    return b == null ? Sample.of(y) : Sample.of(y).withWeights(b);
  }

  public Trimming trimming() {
    return eps != null ? Trimming.symmetric(eps) : Trimming.asymmetric(epsX, epsY);
  }

  @Override
  public String toString() {
    return name;
  }
}
