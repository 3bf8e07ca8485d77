package dev.barrow.gan;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** An IDX file of unsigned bytes, gzipped or not. Its first axis counts the items. */
@SuppressWarnings("ArrayRecordComponent")
record IdxFile(int[] shape, byte[] bytes) {
  private static final int MOST_BYTES = 1 << 28;

  static IdxFile read(Path file, int axes) throws IOException {
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
      raw.mark(1);
      boolean isZipped = raw.read() == 0x1f;
      raw.reset();
      DataInputStream in = new DataInputStream(isZipped ? new GZIPInputStream(raw) : raw);
      if (in.readInt() != 0x800 + axes) {
        throw new IllegalArgumentException(
            file + ": this is not an IDX file of unsigned bytes with " + axes + " axes");
      }
      int[] shape = new int[axes];
      double size = 1;
      for (int axis = 0; axis < axes; axis++) {
        shape[axis] = in.readInt();
        size *= Math.max(0, shape[axis]);
      }
      if (size < 1 || size > MOST_BYTES) {
        throw new IllegalArgumentException(
            file
                + ": its shape "
                + Arrays.toString(shape)
                + " is empty, or over the limit of 256 MiB");
      }
      byte[] bytes = new byte[(int) size];
      in.readFully(bytes);
      return new IdxFile(shape, bytes);
    } catch (EOFException e) {
      throw new IllegalArgumentException(file + ": the file ends too early", e);
    }
  }
}
