package dev.barrow.bench;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints the tables and draws the plots of the tests and estimators. Arguments choose parts. */
public final class StatisticsStudy {
  private interface Part {
    void run() throws IOException;
  }

  private StatisticsStudy() {}

  public static void main(String[] args) throws IOException {
    Map<String, Part> parts = new LinkedHashMap<>();
    parts.put("level", TestStudy::level);
    parts.put("power", TestStudy::power);
    parts.put("independence", TestStudy::independence);
    parts.put("weights", WeightStudy::underWeights);
    parts.put("ties", WeightStudy::underTies);
    parts.put("gaussian", FitStudy::gaussian);
    parts.put("mixtures", SearchStudy::mixtures);
    parts.put("max-sliced", SearchStudy::maxSliced);
    parts.put("errors", FitStudy::errors);
    parts.put("rate", FitStudy::smoothRate);
    parts.put("coverage", FitStudy::smoothCoverage);
    for (String name : args.length == 0 ? List.copyOf(parts.keySet()) : List.of(args)) {
      Objects.requireNonNull(parts.get(name), "the parts are " + parts.keySet()).run();
      System.out.println();
    }
  }
}
