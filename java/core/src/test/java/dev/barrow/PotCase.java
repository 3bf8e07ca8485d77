package dev.barrow;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.ObjectMapper;

/**
 * Weighted samples with the answers of POT 0.9.7.
 *
 * @param images what {@code ot.da.EMDTransport} makes of the first sample, with equal weights and
 *     the second as its target
 * @param newImages what it makes of {@code newRows}
 * @param barycentre what {@code ot.lp.free_support_barycenter} finds from {@code start}
 */
@SuppressWarnings("ArrayRecordComponent")
record PotCase(
    double[][][] rows,
    double[][] weights,
    double[] shares,
    double[][] newRows,
    double[][] start,
    double[] images,
    double[] newImages,
    double[] barycentre) {
  static PotCase load() throws IOException {
    try (InputStream in = PotCase.class.getResourceAsStream("/cases/mapping.json")) {
      return new ObjectMapper().readValue(in, PotCase.class);
    }
  }

  List<Sample> weighted() {
    return IntStream.range(0, rows.length)
        .mapToObj(i -> Sample.of(rows[i]).withWeights(weights[i]))
        .toList();
  }
}
