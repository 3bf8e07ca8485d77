package dev.barrow.cli.input;

import dev.barrow.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows of coordinates, each with a weight and a group if the file has them. */
final class Rows {
  private static final int NUMBERS_PER_BLOCK = 1 << 15;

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
    int count = rows.length * dimension;
    double[] doubles = new double[singlePrecision ? 0 : count];
    float[] floats = new float[singlePrecision ? count : 0];
    double[] weights = new double[weighted ? rows.length : 0];
    for (int i = 0; i < rows.length; i++) {
      double[] block = blocks.get(rows[i] / rowsPerBlock);
      int begin = rows[i] % rowsPerBlock * width;
      for (int axis = 0; axis < dimension; axis++) {
        if (singlePrecision) {
          floats[i * dimension + axis] = (float) block[begin + order[axis]];
        } else {
          doubles[i * dimension + axis] = block[begin + order[axis]];
        }
      }
      if (weighted) {
        weights[i] = block[begin + dimension];
      }
    }
    Sample sample = singlePrecision ? Sample.of(floats, dimension) : Sample.of(doubles, dimension);
    return weighted ? sample.withWeights(weights) : sample;
  }
}
