package dev.barrow.cli.input;

import dev.barrow.Sample;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The chosen columns of one file. */
public final class Table {
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private final String file;
  private final Columns columns;
  private final Rows rows;
  private final List<String> notes = new ArrayList<>();

  Table(String file, Columns columns, Rows rows, List<String> readerNotes) {
    if (rows.size() == 0) {
      throw new InputException(file, "there are no rows of data");
    }
    this.file = file;
    this.columns = columns;
    this.rows = rows;
    notes.addAll(readerNotes);
    if (!columns.leftOut().isEmpty()) {
      notes.add("left out " + Columns.brief(columns.leftOut()));
    }
  }

  /** Reads delimited text or a NumPy array, gzipped or not. The name "-" is standard input. */
  public static Table read(String file, ReadOptions options) {
    try (InputStream raw = file.equals("-") ? System.in : new FileInputStream(file)) {
      InputStream in = new BufferedInputStream(raw, 1 << 16);
      if (startsWith(in, GZIP)) {
        in = new BufferedInputStream(new GZIPInputStream(in, 1 << 16));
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

  private static boolean startsWith(InputStream in, byte[] magic) throws IOException {
    in.mark(magic.length);
    byte[] start = in.readNBytes(magic.length);
    in.reset();
    return Arrays.equals(start, magic);
  }

  /** Returns what the user should know of how the file was read, each line naming the file. */
  public List<String> notes() {
    return notes.stream().map(note -> file + ": " + note).toList();
  }

  /** Returns the file's name as it was given. */
  public String file() {
    return file;
  }

  /** Returns whether the column of weights was found. */
  public boolean hasWeights() {
    return columns.weights() >= 0;
  }

  /** Returns the names of the coordinates. */
  public List<String> names() {
    return columns.coordinates().stream().map(columns.names()::get).toList();
  }

  /** Returns all rows, with their coordinates in the order of {@code reference}'s. */
  public Sample sampleLike(Table reference) {
    return sample(IntStream.range(0, rows.size()).toArray(), matchTo(reference));
  }

  /** Returns the rows of each group, in the order in which the groups first appear. */
  public Map<String, List<Integer>> groups() {
    if (columns.groups() < 0) {
      throw new InputException(
          file, "the column of groups is not among " + Columns.brief(columns.names()));
    }
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    for (int row = 0; row < rows.size(); row++) {
      groups.computeIfAbsent(rows.group(row), name -> new ArrayList<>()).add(row);
    }
    return groups;
  }

  /** Like {@link #sampleLike(Table)}, for some of the rows. */
  public Sample sampleLike(Table reference, List<Integer> chosen) {
    return sample(chosen.stream().mapToInt(row -> row).toArray(), matchTo(reference));
  }

  private Sample sample(int[] chosen, int[] order) {
    try {
      return rows.sample(chosen, order);
    } catch (IllegalArgumentException e) {
      throw new InputException(file, String.valueOf(e.getMessage()));
    }
  }

  /** Columns match by name if both files have names, and else by position. */
  private int[] matchTo(Table reference) {
    List<String> own = names().stream().map(Columns::key).toList();
    List<String> wanted = reference.names().stream().map(Columns::key).toList();
    if (own.equals(wanted) || !columns.named() || !reference.columns.named()) {
      if (own.size() != wanted.size()) {
        throw new InputException(
            file,
            String.format(
                "it has %d numeric columns, but %s has %d",
                own.size(), reference.file, wanted.size()));
      }
      return IntStream.range(0, own.size()).toArray();
    }
    requireAll(wanted, own, reference);
    reference.requireAll(own, wanted, this);
    return wanted.stream().mapToInt(own::indexOf).toArray();
  }

  private void requireAll(List<String> wanted, List<String> own, Table other) {
    for (int i = 0; i < wanted.size(); i++) {
      int place = own.indexOf(wanted.get(i));
      if (place < 0 || place != own.lastIndexOf(wanted.get(i))) {
        throw new InputException(
            file,
            String.format(
                "%s numeric column matches '%s' of %s (it has %s); choose with --columns",
                place < 0 ? "no" : "more than one",
                Columns.printable(other.names().get(i)),
                other.file,
                Columns.brief(names())));
      }
    }
  }
}
