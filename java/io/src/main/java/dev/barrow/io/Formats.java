package dev.barrow.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.barrow.table.Table;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Opens a source, and hands it to the reader that its first bytes call for. */
final class Formats {
  private static final int BUFFER_BYTES = 1 << 16;

  private Formats() {}

  static Table read(TableSource source, Reading reading) {
    try {
      Optional<Path> folder = source.folder();
      if (folder.isPresent()) {
        return ParquetReader.read(ParquetPart.allIn(folder.get(), reading), reading);
      }
      try (InputStream raw = source.open()) {
        InputStream in = new BufferedInputStream(reading.progress().counting(raw), BUFFER_BYTES);
        if (!startOf(in).startsWith(Gzip.MAGIC)) {
          return read(in, source.regularFile(), reading);
        }
        try (InputStream plain = new BufferedInputStream(new Gzip(in), BUFFER_BYTES)) {
          return read(plain, Optional.empty(), reading);
        }
      }
    } catch (IOException e) {
      throw new InputException(reading.file(), e);
    } catch (UncheckedIOException e) {
      throw new InputException(
          reading.file(), e.getCause() == null ? new IOException(e) : e.getCause());
    }
  }

  private static Table read(InputStream in, Optional<Path> file, Reading reading)
      throws IOException {
    String start = startOf(in);
    if (start.startsWith("PAR1\25")) {
      return file.isPresent()
          ? ParquetReader.read(ParquetPart.only(file.get()), reading)
          : readCopy(in, reading);
    }
    if (start.startsWith(NpyReader.MAGIC)) {
      return NpyReader.read(
          in, file.isPresent() ? Files.size(file.get()) : Long.MAX_VALUE, reading);
    }
    OtherFormats.refuse(start, reading);
    return CsvReader.read(Utf8.of(in, start), reading);
  }

  /** Parquet is read from its end. */
  private static Table readCopy(InputStream in, Reading reading) throws IOException {
    Path copy = Files.createTempFile("barrow", ".parquet");
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
      return ParquetReader.read(ParquetPart.only(copy), reading);
    } finally {
      Files.delete(copy);
    }
  }

  /** Returns the first bytes as one character each, and leaves them in the stream. */
  private static String startOf(InputStream in) throws IOException {
    in.mark(BUFFER_BYTES);
    byte[] start = in.readNBytes(BUFFER_BYTES);
    in.reset();
    return new String(start, ISO_8859_1);
  }
}
