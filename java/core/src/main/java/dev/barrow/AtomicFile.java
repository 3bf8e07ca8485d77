package dev.barrow;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes a file so that readers see either all of the new content or none of it. */
public final class AtomicFile {
  /** Writes the content of a file to a temporary file, the draft. */
  public interface Content {
    /**
     * Writes the whole content.
     *
     * @param draft a file that exists and is empty
     * @throws IOException if the content cannot be written
     */
    void writeTo(Path draft) throws IOException;
  }

  private AtomicFile() {}

  /**
   * Has {@code content} write a temporary file, and then renames that to {@code file}. A symbolic
   * link is followed. If anything throws, the temporary file is deleted and an existing file stays
   * as it was.
   *
   * @throws IOException if the temporary file cannot be created, written or renamed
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
   * before it {@linkplain #commit commits} any. The caller must delete a draft that it does not
   * commit.
   *
   * @return the new file
   * @throws IOException if the folder does not exist or cannot be written
   */
  public static Path draftBeside(Path target) throws IOException {
    return Files.createFile(target.resolveSibling(".barrow-" + UUID.randomUUID() + ".part"));
  }

  /**
   * Forces a draft to the disk, and renames it to the target in one step, replacing any file there.
   *
   * @throws IOException if that fails, as it does when the two are on different file systems
   */
  public static void commit(Path draft, Path target) throws IOException {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
