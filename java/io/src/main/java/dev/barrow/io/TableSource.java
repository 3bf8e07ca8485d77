package dev.barrow.io;

import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file, a folder or a stream that holds a table, with its name for messages. */
public final class TableSource {
  private final String name;
  private final @Nullable Path path;
  private final @Nullable InputStream stream;

  private TableSource(String name, @Nullable Path path, @Nullable InputStream stream) {
    this.name = name;
    this.path = path;
    this.stream = stream;
  }

  /** {@return the source for a file, or for a folder of Parquet parts} Nothing is read yet. */
  public static TableSource of(Path path) {
    return new TableSource(path.toString(), path, null);
  }

  /**
   * {@return the source for the rest of a stream, which the caller must close}
   *
   * @param name what messages call the stream
   */
  public static TableSource of(InputStream stream, String name) {
    return new TableSource(Objects.requireNonNull(name), null, Objects.requireNonNull(stream));
  }

  /** {@return the name that messages show} */
  public String name() {
    return name;
  }

  Optional<Path> folder() {
    return Optional.ofNullable(path).filter(Files::isDirectory);
  }

  /** Returns the file if it can be read in any order, as a pipe cannot. */
  Optional<Path> regularFile() {
    return Optional.ofNullable(path).filter(TableSource::isLocal).filter(Files::isRegularFile);
  }

  private static boolean isLocal(Path path) {
    return path.getFileSystem().equals(FileSystems.getDefault());
  }

  /** Returns the number of bytes, or 0 if that is unknown. */
  long size() {
    return regularFile().map(file -> file.toFile().length()).orElse(0L);
  }

  InputStream open() throws IOException {
    if (path != null) {
      // A channel's stream fails on a pipe, where it asks for its position.
      return isLocal(path) ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
    }
    return new FilterInputStream(stream) {
      @Override
      public void close() {}
    };
  }

  @Override
  public String toString() {
    return name;
  }
}
