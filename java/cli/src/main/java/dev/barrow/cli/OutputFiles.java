package dev.barrow.cli;

import dev.barrow.AtomicFile;
import dev.barrow.io.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Files that appear whole or not at all, and never in the place of an input. */
final class OutputFiles implements AutoCloseable {
  /** Writes one file's text. */
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** A file that has been claimed. A device or a pipe is its own draft. */
  record Draft(Path given, Path target, Path draft) {
    void write(Content content) {
      try (Writer out = Files.newBufferedWriter(draft, StandardOpenOption.APPEND)) {
        content.writeTo(out);
      } catch (IOException e) {
        throw new InputException(given.toString(), e);
      }
    }

    void writeBytes(byte[] bytes) {
      try {
        Files.write(draft, bytes, StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new InputException(given.toString(), e);
      }
    }
  }

  private final List<Path> taken = new ArrayList<>();
  private final List<Draft> drafts = new ArrayList<>();

  OutputFiles(String... inputs) {
    for (String input : inputs) {
      taken.add(Path.of(input));
    }
  }

  /** Fails now, before any long work, if the file cannot be written. */
  Draft claim(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw new InputException(
            file.toString(), "this is a folder; give the name of a file to write");
      }
      // Redirected, /dev/stdout leads to a regular file, which must not be replaced.
      if (Files.exists(file)
          && (!Files.isRegularFile(file)
              || (Files.isSymbolicLink(file) && file.startsWith("/dev")))) {
        return new Draft(file, file, file);
      }
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath().normalize();
      for (Path other : taken) {
        if (other.equals(target)
            || (Files.exists(other) && Files.exists(target) && Files.isSameFile(other, target))) {
          throw new InputException(
              file.toString(),
              "this command already reads or writes that file; choose another name");
        }
      }
      taken.add(target);
      Path draft = AtomicFile.draftBeside(target);
      draft.toFile().deleteOnExit();
      drafts.add(new Draft(file, target, draft));
      return drafts.getLast();
    } catch (IOException e) {
      throw new InputException(file.toString(), e);
    }
  }

  void commit() {
    for (Draft each : drafts) {
      try {
        AtomicFile.commit(each.draft(), each.target());
      } catch (IOException e) {
        throw new InputException(each.given().toString(), e);
      }
    }
  }

  @Override
  public void close() {
    drafts.forEach(each -> each.draft().toFile().delete());
  }
}
