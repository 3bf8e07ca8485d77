package dev.barrow.drift;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.Trimming;
import dev.barrow.internal.ByteReader;
import dev.barrow.internal.ByteWriter;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What the distance of a monitor of a {@link Sample} is measured from. */
record ScaledReference(ScoreSettings settings, ColumnScale scale, Sample scaledRows) {
  /** A double has no more significant digits than this. */
  private static final int MOST_DIGITS = 17;

  /** Fits the scale on all rows, and keeps at most so many of them. */
  static ScaledReference of(Sample reference, ScoreSettings settings, int mostRows) {
    ColumnScale scale = ColumnScale.of(reference);
    return new ScaledReference(
        settings, scale, scale.apply(reference.atMost(mostRows, Seeds.fast(settings.seed(), 0))));
  }

  void writeTo(ByteWriter out) {
    Trimming trimming = settings.trimming();
    out.float64(settings.order())
        .float64(trimming.first())
        .float64(trimming.second())
        .flag(trimming.isSymmetric())
        .int32(settings.projections())
        .int64(settings.seed())
        .list(
            IntStream.range(0, scaledRows.dimension()).boxed().toList(),
            column -> out.float64(scale.centre(column)).float64(scale.unit(column)))
        .raw(scaledRows.toBytes());
  }

  /** It takes all the remaining bytes. */
  static ScaledReference read(ByteReader in) {
    ScoreSettings settings =
        new ScoreSettings(
            in.float64(),
            new Trimming(in.float64(), in.float64(), in.flag()),
            in.int32(),
            in.int64());
    List<double[]> columns = in.list(() -> new double[] {in.float64(), in.float64()});
    Sample rows = Sample.fromBytes(in.rest());
    if (rows.dimension() != columns.size()) {
      throw new IllegalArgumentException("the saved reference's scale does not fit its rows");
    }
    ColumnScale scale =
        ColumnScale.of(
            columns.stream().mapToDouble(column -> column[0]).toArray(),
            columns.stream().mapToDouble(column -> column[1]).toArray());
    return new ScaledReference(settings, scale, rows);
  }

  /** Returns the rows in their own units, which format 1 does not hold. */
  Sample restoredRows() {
    double[] values = scaledRows.toArray();
    Arrays.setAll(values, at -> restored(at % scaledRows.dimension(), values[at]));
    return scaledRows.withRows(values);
  }

  /** The shortest decimal that scales to a value keeps a 0, or a 0.1, tied with a window's. */
  private double restored(int column, double scaled) {
    double centre = scale.centre(column);
    double value = scale.restore(column, scaled);
    int exponent = (int) Math.floor(Math.log10(Math.abs(centre) + Math.abs(value)));
    for (int digits = 0; digits <= MOST_DIGITS; digits++) {
      int decimals = digits - exponent - 1;
      double power = Math.pow(10, Math.abs(decimals));
      double rounded =
          decimals < 0 ? Math.rint(value / power) * power : Math.rint(value * power) / power;
      if ((rounded - centre) / scale.unit(column) == scaled) {
        return rounded + 0.0;
      }
    }
    return Math.clamp(value, -Double.MAX_VALUE, Double.MAX_VALUE);
  }
}
