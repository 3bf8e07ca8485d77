package dev.barrow;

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
    /** Writes the whole content. */
    void writeTo(Path draft) throws IOException;
  }

  private AtomicFile() {}

  /**
   * Has {@code content} fill a draft, and then puts that in the file's place. A symbolic link is
   * followed. If anything throws, the draft is deleted and an existing file stays as it was.
   */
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

  /**
   * Creates an empty, hidden file in the target's folder, for a caller that writes several files
   * before it commits any. The caller deletes a draft that it does not commit.
   */
  public static Path draftBeside(Path target) throws IOException {
    return Files.createFile(target.resolveSibling(".barrow-" + UUID.randomUUID() + ".part"));
  }

  /**
   * Forces a draft to the disk, and renames it to the target in one step, replacing any file there.
   */
  public static void commit(Path draft, Path target) throws IOException {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
