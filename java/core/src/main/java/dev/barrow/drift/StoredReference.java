package dev.barrow.drift;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.Trimming;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Checksum;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What a monitor keeps, and its format, which docs/monitoring.md describes. */
record StoredReference(ScoreSettings settings, ColumnScale scale, Sample scaledRows) {
  private static final byte[] MAGIC = "BARROWRF".getBytes(US_ASCII);
  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 53;

  byte[] toBytes() {
    byte[] rows = scaledRows.toBytes();
    int width = scaledRows.dimension();
    Trimming trimming = settings.trimming();
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.addExact(rows.length, HEADER_BYTES + 16 * width + Integer.BYTES));
    bytes.put(MAGIC).putInt(VERSION).putDouble(settings.order());
    bytes
        .putDouble(trimming.first())
        .putDouble(trimming.second())
        .put((byte) (trimming.isSymmetric() ? 1 : 0));
    bytes.putInt(settings.projections()).putLong(settings.seed()).putInt(width);
    for (int column = 0; column < width; column++) {
      bytes.putDouble(scale.centre(column)).putDouble(scale.unit(column));
    }
    return bytes.put(rows).putInt(Checksum.of(bytes.array(), bytes.position())).array();
  }

  /** Some other large file is refused before it is read. */
  static byte[] readFile(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      requireMagic(in.readNBytes(MAGIC.length));
    }
    if (Files.size(file) > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException("a saved reference has at most 2 GiB");
    }
    return Files.readAllBytes(file);
  }

  private static void requireMagic(byte[] all) {
    if (!Arrays.equals(Arrays.copyOf(all, MAGIC.length), MAGIC)) {
      throw new IllegalArgumentException("this is not a reference that Barrow saved");
    }
  }

  static StoredReference parse(byte[] all) {
    requireMagic(all);
    String damaged = "the saved reference is damaged or cut short";
    try {
      ByteBuffer bytes = ByteBuffer.wrap(all).position(MAGIC.length);
      int version = bytes.getInt();
      if (version != VERSION) {
        throw new IllegalArgumentException(
            "the reference has format " + version + ", and this Barrow reads up to " + VERSION);
      }
      if (!Checksum.endsRightly(all)) {
        throw new IllegalArgumentException(damaged);
      }
      bytes.limit(all.length - Integer.BYTES);
      ScoreSettings settings =
          new ScoreSettings(
              bytes.getDouble(),
              new Trimming(bytes.getDouble(), bytes.getDouble(), bytes.get() != 0),
              bytes.getInt(),
              bytes.getLong());
      int width = Checks.count(bytes.getInt(), bytes.remaining() / 16, "the number of columns");
      double[] centres = new double[width];
      double[] spreads = new double[width];
      for (int column = 0; column < width; column++) {
        centres[column] = bytes.getDouble();
        spreads[column] = bytes.getDouble();
      }
      Sample rows = Sample.fromBytes(bytes);
      if (rows.dimension() != width) {
        throw new IllegalArgumentException(damaged);
      }
      return new StoredReference(settings, ColumnScale.of(centres, spreads), rows);
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException(damaged, e);
    }
  }
}
