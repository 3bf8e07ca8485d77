package dev.barrow.cli.input;

import dev.barrow.Sample;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Rows of coordinates, each with a weight and a group if the file has them. NaN is missing. */
final class Rows {
  private static final int NUMBERS_PER_BLOCK = 1 << 15;

  private final Columns columns;
  private final int dimension;
  private final boolean weighted;
  private final boolean singlePrecision;
  private final int width;
  private final int rowsPerBlock;
  private final List<double[]> blocks = new ArrayList<>();
  private final List<String> groups = new ArrayList<>();
  private final Map<String, String> groupNames = new HashMap<>();
  private int size;

  Rows(Columns columns, boolean singlePrecision) {
    this.columns = columns;
    this.dimension = columns.coordinates().size();
    this.weighted = columns.weights() >= 0;
    this.singlePrecision = singlePrecision;
    this.width = dimension + (weighted ? 1 : 0);
    this.rowsPerBlock = Math.max(1, NUMBERS_PER_BLOCK / width);
  }

  /** The coordinates and then, if there is one, the weight. */
  static int[] sourcesOf(Columns columns) {
    List<Integer> sources = new ArrayList<>(columns.coordinates());
    if (columns.weights() >= 0) {
      sources.add(columns.weights());
    }
    return sources.stream().mapToInt(column -> column).toArray();
  }

  /** Adds a row laid out as {@link #sourcesOf} says. */
  void add(double[] row) {
    if ((size + 1L) * dimension * (singlePrecision ? Float.BYTES : Double.BYTES) >= 1L << 31) {
      throw new IllegalArgumentException("a sample holds at most 2 GiB of numbers");
    }
    if (size % rowsPerBlock == 0) {
      blocks.add(new double[rowsPerBlock * width]);
    }
    System.arraycopy(row, 0, blocks.get(blocks.size() - 1), size % rowsPerBlock * width, width);
    size++;
  }

  /** For a binary file, whose faults are known by their row. */
  void addChecked(double[] row, String file, ReadOptions options) {
    for (int i = 0; i < width; i++) {
      boolean isWeight = i == dimension;
      if (Double.isInfinite(row[i])
          || (isWeight && row[i] < 0)
          || (Double.isNaN(row[i]) && options.refusesMissing())) {
        String reason =
            Double.isNaN(row[i])
                ? "the value is missing"
                : row[i]
                    + (Double.isFinite(row[i])
                        ? " is a negative weight"
                        : " is not a finite number");
        throw new InputException(
            file,
            "row " + (size + 1) + ", " + columns.label(sourcesOf(columns)[i]) + ": " + reason);
      }
    }
    add(row);
  }

  /** The weight follows the coordinates. */
  double get(int row, int place) {
    return blocks.get(row / rowsPerBlock)[row % rowsPerBlock * width + place];
  }

  /** Returns the rows that lack a value, for each coordinate and then the weight. */
  List<BitSet> findMissing() {
    List<BitSet> missing = Stream.generate(BitSet::new).limit(dimension + 1L).toList();
    for (int row = 0; row < size; row++) {
      double[] block = blocks.get(row / rowsPerBlock);
      int begin = row % rowsPerBlock * width;
      for (int place = 0; place < width; place++) {
        if (Double.isNaN(block[begin + place])) {
          missing.get(place).set(row);
        }
      }
    }
    return missing;
  }

  void addGroup(double number) {
    String name = Double.isNaN(number) ? "" : Double.toString(number);
    addGroup(name.endsWith(".0") ? name.substring(0, name.length() - 2) : name);
  }

  void addGroup(String name) {
    groups.add(groupNames.computeIfAbsent(name, same -> same));
  }

  /** No row may be added afterwards. */
  void removeLast() {
    size--;
  }

  int size() {
    return size;
  }

  String group(int row) {
    return groups.get(row);
  }

  Sample sample(int[] rows, int[] order) {
    int count = rows.length * order.length;
    double[] doubles = new double[singlePrecision ? 0 : count];
    float[] floats = new float[singlePrecision ? count : 0];
    double[] weights = new double[weighted ? rows.length : 0];
    for (int i = 0; i < rows.length; i++) {
      double[] block = blocks.get(rows[i] / rowsPerBlock);
      int begin = rows[i] % rowsPerBlock * width;
      for (int axis = 0; axis < order.length; axis++) {
        if (singlePrecision) {
          floats[i * order.length + axis] = (float) block[begin + order[axis]];
        } else {
          doubles[i * order.length + axis] = block[begin + order[axis]];
        }
      }
      if (weighted) {
        weights[i] = block[begin + dimension];
      }
    }
    Sample sample =
        singlePrecision ? Sample.of(floats, order.length) : Sample.of(doubles, order.length);
    return weighted ? sample.withWeights(weights) : sample;
  }
}
