package dev.barrow.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** Labels that lie in one array of bytes. A string of its own would add some 45 bytes to each. */
final class PackedLabels extends AbstractList<String> implements RandomAccess, Serializable {
  private static final long serialVersionUID = 1L;

  /** So few labels take little room as strings, which then need not be decoded at each use. */
  private static final int MOST_UNPACKED = 4096;

  private final byte[] utf8;
  private final int[] ends;

  private PackedLabels(byte[] utf8, int[] ends) {
    this.utf8 = utf8;
    this.ends = ends;
  }

  static List<String> of(byte[] utf8, int[] ends) {
    List<String> packed = new PackedLabels(utf8, ends);
    return ends.length <= MOST_UNPACKED ? List.copyOf(packed) : packed;
  }

  @Override
  public String get(int code) {
    int begin = code == 0 ? 0 : ends[code - 1];
    return new String(utf8, begin, ends[code] - begin, UTF_8);
  }

  @Override
  public int size() {
    return ends.length;
  }
}
