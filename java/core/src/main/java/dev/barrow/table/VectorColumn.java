package dev.barrow.table;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column in which each cell is a vector of the same length, such as an embedding or an image. A
 * cell whose coordinates are all NaN is missing. Any other cell with a coordinate that is not
 * finite is invalid.
 */
public final class VectorColumn extends Column {
  private static final long serialVersionUID = 1L;

  private final NumberColumn coordinates;
  private final int dimension;

  private VectorColumn(NumberColumn coordinates, int dimension) {
    super(coordinates.name());
    if (dimension < 1 || coordinates.size() % dimension != 0) {
      throw new IllegalArgumentException(
          coordinates.size() + " numbers do not fill vectors of " + dimension);
    }
    this.coordinates = coordinates;
    this.dimension = dimension;
  }

  /**
   * {@return a column with a copy of these vectors, in which null is missing}
   *
   * @throws IllegalArgumentException if the vectors differ in length, or have the length 0
   */
  public static VectorColumn of(String name, double[] @Nullable [] vectors) {
    int dimension =
        Arrays.stream(vectors).filter(Objects::nonNull).mapToInt(v -> v.length).findAny().orElse(1);
    double[] values = new double[Math.multiplyExact(vectors.length, dimension)];
    Arrays.fill(values, Double.NaN);
    for (int row = 0; row < vectors.length; row++) {
      double[] vector = vectors[row];
      if (vector != null && vector.length != dimension) {
        throw new IllegalArgumentException(
            "column '%s' has vectors of %d numbers, but the one at index %d has %d"
                .formatted(name, dimension, row, vector.length));
      }
      if (vector != null) {
        System.arraycopy(vector, 0, values, row * dimension, dimension);
      }
    }
    return wrap(name, values, dimension);
  }

  /**
   * {@return a column that uses an array of consecutive vectors without copying it} The caller must
   * not change the array afterwards.
   *
   * @throws IllegalArgumentException if the array does not fill whole vectors of that dimension
   */
  public static VectorColumn wrap(String name, double[] rowMajor, int dimension) {
    return new VectorColumn(NumberColumn.wrap(name, rowMajor), dimension);
  }

  /** {@return a column like that of {@link #wrap(String, double[], int)}, in single precision} */
  public static VectorColumn wrap(String name, float[] rowMajor, int dimension) {
    return new VectorColumn(NumberColumn.wrap(name, rowMajor), dimension);
  }

  NumberColumn coordinates() {
    return coordinates;
  }

  /** {@return the length of each vector} */
  public int dimension() {
    return dimension;
  }

  /**
   * {@return one coordinate of a row's vector}
   *
   * @throws IndexOutOfBoundsException if there is no such row or coordinate
   */
  public double get(int row, int axis) {
    return coordinates.get(
        Objects.checkIndex(row, size()) * dimension + Objects.checkIndex(axis, dimension));
  }

  /** {@return whether the numbers are stored in single precision} */
  public boolean isFloat() {
    return coordinates.isFloat();
  }

  @Override
  public int size() {
    return coordinates.size() / dimension;
  }

  @Override
  public boolean isMissing(int row) {
    for (int axis = 0; axis < dimension; axis++) {
      if (!Double.isNaN(get(row, axis))) {
        return false;
      }
    }
    return true;
  }

  /** {@return whether a cell is not missing, but has a coordinate that is not finite} */
  public boolean isInvalid(int row) {
    for (int axis = 0; axis < dimension; axis++) {
      if (!Double.isFinite(get(row, axis))) {
        return !isMissing(row);
      }
    }
    return false;
  }

  @Override
  public String text(int row) {
    return isMissing(row)
        ? ""
        : IntStream.range(row * dimension, (row + 1) * dimension)
            .mapToObj(at -> coordinates.isMissing(at) ? "NaN" : coordinates.text(at))
            .collect(Collectors.joining(", ", "[", "]"));
  }

  @Override
  public VectorColumn named(String name) {
    return new VectorColumn(coordinates.named(name), dimension);
  }

  @Override
  public VectorColumn rows(int... rows) {
    return new VectorColumn(coordinates.runs(dimension, rows), dimension);
  }

  @Override
  public NumberColumn asNumbers() {
    throw new IllegalArgumentException("column '" + name() + "' holds vectors, not single numbers");
  }
}
