package dev.barrow.io;

import dev.barrow.Device;

/** What a format's reader works with while it reads one source. */
record Reading(String file, ReadOptions options, Device device, ReadProgress progress) {
  /** The most items that the JVM puts in one array. */
  static final int MOST_ROWS = Integer.MAX_VALUE - 8;

  InputException refusal(String reason) {
    return new InputException(file, reason);
  }

  int requireRows(long rows) {
    if (rows <= 0) {
      throw refusal("there are no rows of data");
    }
    if (rows > MOST_ROWS) {
      throw refusal("its " + rows + " rows are over the limit of 2^31");
    }
    return (int) rows;
  }
}
