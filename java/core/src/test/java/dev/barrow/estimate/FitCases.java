package dev.barrow.estimate;

import dev.barrow.Sample;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Samples on which a fit is easily wrong. */
final class FitCases {
  private FitCases() {}

  static Sample read(String name) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(
                    FitCases.class.getResourceAsStream("/cases/fits/" + name + ".csv.gz")),
                StandardCharsets.UTF_8))) {
      return Sample.of(
          lines
              .lines()
              .skip(1)
              .map(
                  line -> Arrays.stream(line.split(",")).mapToDouble(Double::parseDouble).toArray())
              .toArray(double[][]::new));
    }
  }
}
