package dev.barrow.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/** Opens a file, and hands it to the reader that its first bytes call for. */
public final class TableFiles {
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};
  private static final byte[] PARQUET = "PAR1\25".getBytes(UTF_8);

  private TableFiles() {}

  /**
   * Reads delimited text, a NumPy array or Parquet, gzipped or not. The name "-" is standard input.
   *
   * @param onRead hears how many more of the file's bytes have been read
   */
  public static Table read(String file, ReadOptions options, LongConsumer onRead) {
    try (InputStream raw = file.equals("-") ? System.in : new FileInputStream(file)) {
      InputStream in = new BufferedInputStream(counted(raw, onRead), 1 << 16);
      boolean isZipped = startsWith(in, GZIP);
      if (isZipped) {
        in = new BufferedInputStream(new GZIPInputStream(in, 1 << 16));
      }
      if (startsWith(in, PARQUET)) {
        boolean canSeek = !isZipped && !file.equals("-") && Files.isRegularFile(Path.of(file));
        return canSeek
            ? ParquetReader.read(file, Path.of(file), options, onRead)
            : readCopy(file, in, options);
      }
      return startsWith(in, NpyReader.MAGIC)
          ? NpyReader.read(file, in, options)
          : CsvTableReader.read(file, in, options);
    } catch (IOException e) {
      throw new InputException(file, e);
    } catch (UncheckedIOException e) {
      throw new InputException(file, e.getCause() == null ? new IOException(e) : e.getCause());
    }
  }

  /** Parquet is read from its end. */
  private static Table readCopy(String file, InputStream in, ReadOptions options)
      throws IOException {
    Path copy = Files.createTempFile("barrow", ".parquet");
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
      return ParquetReader.read(file, copy, options, bytes -> {});
    } finally {
      Files.delete(copy);
    }
  }

  private static InputStream counted(InputStream raw, LongConsumer onRead) {
    return new FilterInputStream(raw) {
      @Override
      public int read(byte[] into, int begin, int most) throws IOException {
        int count = super.read(into, begin, most);
        onRead.accept(Math.max(0, count));
        return count;
      }
    };
  }

  private static boolean startsWith(InputStream in, byte[] magic) throws IOException {
    in.mark(magic.length);
    byte[] start = in.readNBytes(magic.length);
    in.reset();
    return Arrays.equals(start, magic);
  }
}
