package dev.barrow.cli.input;

import dev.barrow.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The chosen columns of one file. Rows count from 0, with those that lack a value. */
public final class Table {
  private final String file;
  private final Columns columns;
  private final Rows rows;
  private final List<String> readerNotes;

  /** The rows without a value, for each of the reader's coordinates and then the weight. */
  private final List<BitSet> missing;

  /** The places among those coordinates that are still in use, and the columns that are not. */
  private final List<Integer> used;

  private final List<String> leftOut;
  private final BitSet incomplete = new BitSet();

  private Table(
      String file,
      Columns columns,
      Rows rows,
      List<String> readerNotes,
      List<BitSet> missing,
      List<Integer> used,
      List<String> leftOut) {
    if (used.isEmpty()) {
      throw new InputException(
          file, "no column holds numbers to compare; left out " + Columns.brief(leftOut));
    }
    this.file = file;
    this.columns = columns;
    this.rows = rows;
    this.readerNotes = readerNotes;
    this.missing = missing;
    this.used = used;
    this.leftOut = leftOut;
    used.forEach(place -> incomplete.or(missing.get(place)));
    incomplete.or(missing.get(missing.size() - 1));
  }

  static Table of(
      String file, Columns columns, Rows rows, List<String> notes, ReadOptions options) {
    if (rows.size() == 0) {
      throw new InputException(file, "there are no rows of data");
    }
    List<BitSet> missing = rows.findMissing();
    Table table =
        new Table(
            file,
            columns,
            rows,
            notes,
            missing,
            IntStream.range(0, columns.coordinates().size()).boxed().toList(),
            columns.leftOut());
    return table.without(
        place -> options.columns().isEmpty() && missing.get(place).cardinality() == rows.size(),
        "no numbers");
  }

  /** Leaves out some coordinates, which are given by their place in {@link #names}. */
  Table without(IntPredicate isDropped, String reason) {
    List<Integer> kept = new ArrayList<>();
    List<String> dropped = new ArrayList<>(leftOut);
    for (int i = 0; i < used.size(); i++) {
      if (isDropped.test(i)) {
        dropped.add(labelOf(used.get(i)) + " (" + reason + ")");
      } else {
        kept.add(used.get(i));
      }
    }
    return new Table(file, columns, rows, readerNotes, missing, kept, dropped);
  }

  private String labelOf(int place) {
    return columns.label(Rows.sourcesOf(columns)[place]);
  }

  /** Returns what the user should know of how the file was read, each line naming the file. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(readerNotes);
    if (!leftOut.isEmpty()) {
      notes.add("left out " + Columns.brief(leftOut));
    }
    if (!incomplete.isEmpty()) {
      notes.add(
          "left out "
              + missingRows()
              + " of "
              + size()
              + " rows for missing values: "
              + missingByColumn());
    }
    return notes.stream().map(note -> file + ": " + note).toList();
  }

  private String missingByColumn() {
    return Columns.brief(
        Stream.concat(used.stream(), Stream.of(missing.size() - 1))
            .filter(place -> !missing.get(place).isEmpty())
            .sorted(Comparator.comparingInt(place -> -missing.get(place).cardinality()))
            .map(place -> missing.get(place).cardinality() + " in " + labelOf(place))
            .toList());
  }

  /** Returns each column that is not compared, with the reason. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }

  /** Returns the file's name as it was given. */
  public String file() {
    return file;
  }

  /** Returns the number of data rows. */
  public int size() {
    return rows.size();
  }

  /** Returns how many of them lack a value. */
  public int missingRows() {
    return incomplete.cardinality();
  }

  /** Returns whether the column of weights was found. */
  public boolean hasWeights() {
    return columns.weights() >= 0;
  }

  boolean hasNames() {
    return columns.named();
  }

  /** Returns the names of the coordinates. */
  public List<String> names() {
    return used.stream().map(columns.coordinates()::get).map(columns.names()::get).toList();
  }

  double get(int row, int coordinate) {
    return rows.get(row, used.get(coordinate));
  }

  /** Returns the rows that have every value. */
  public int[] completeRows() {
    return IntStream.range(0, size()).filter(row -> !incomplete.get(row)).toArray();
  }

  /** Returns those among some rows. */
  public int[] completeAmong(List<Integer> chosen) {
    return chosen.stream().mapToInt(row -> row).filter(row -> !incomplete.get(row)).toArray();
  }

  /** Returns those that are complete in another file of the same rows too. */
  public int[] completeBeside(Table other) {
    if (size() != other.size()) {
      throw new InputException(
          file,
          "it has "
              + size()
              + " rows, but "
              + other.file
              + " has "
              + other.size()
              + ", and they must be the same rows");
    }
    return Arrays.stream(completeRows()).filter(row -> !other.incomplete.get(row)).toArray();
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

  /** Returns the complete rows, with their coordinates in the order of {@code reference}'s. */
  public Sample sampleLike(Table reference) {
    return sampleLike(reference, completeRows());
  }

  /** Like {@link #sampleLike(Table)}, for some of the complete rows. */
  public Sample sampleLike(Table reference, int[] chosen) {
    int[] order = Arrays.stream(ColumnMatching.match(this, reference)).map(used::get).toArray();
    if (chosen.length == 0) {
      throw new InputException(
          file,
          "every row lacks a value (" + missingByColumn() + "); choose others with --columns");
    }
    try {
      return rows.sample(chosen, order);
    } catch (IllegalArgumentException e) {
      throw new InputException(file, String.valueOf(e.getMessage()));
    }
  }
}
