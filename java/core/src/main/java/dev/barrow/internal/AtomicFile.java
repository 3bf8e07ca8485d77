package dev.barrow.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes a file so that it appears whole or not at all. */
public final class AtomicFile {
  /** Fills a draft, which exists and is empty. */
  public interface Content {
    void writeTo(Path draft) throws IOException;
  }

  private AtomicFile() {}

  public static void write(Path file, Content content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path draft = draftBeside(target);
    try {
      content.writeTo(draft);
      commit(draft, target);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  public static Path draftBeside(Path target) throws IOException {
    return Files.createFile(target.resolveSibling(".barrow-" + UUID.randomUUID() + ".part"));
  }

  public static void commit(Path draft, Path target) throws IOException {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
