package dev.barrow.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/**
 * Thrown when a file cannot be read or used. The message names the file and the cause, on one line.
 */
public final class InputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception for a fault in a file, with the message "file: reason". */
  public InputException(String file, String reason) {
    super(file + ": " + reason);
  }

  /** Creates an exception for a file that could not be read or written. */
  public InputException(String file, IOException cause) {
    super(file + ": " + describe(cause), cause);
  }

  private static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    // A file stream's message is "path (reason)".
    return cause.getMessage() == null
        ? "the file ends too early"
        : cause.getMessage().replaceFirst("^.* \\((.*)\\)$", "$1");
  }
}
