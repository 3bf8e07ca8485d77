package dev.barrow.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column of true and false values. */
public final class BooleanColumn extends Column {
  private static final long serialVersionUID = 1L;
  private static final List<String> LABELS = List.of("false", "true");

  private final CategoryColumn cells;

  private BooleanColumn(CategoryColumn cells) {
    super(cells.name());
    this.cells = cells;
  }

  /** {@return a column with a copy of these values, none of which is missing} */
  public static BooleanColumn of(String name, boolean... values) {
    return of(name, values.length, row -> values[row]);
  }

  /**
   * {@return a column of {@code size} rows, in which values may be missing}
   *
   * @param valueOf gives each row's value, or null if it is missing. It is called once for each
   *     row, in order.
   */
  public static BooleanColumn of(String name, int size, IntFunction<@Nullable Boolean> valueOf) {
    return new BooleanColumn(
        CategoryColumn.ofCodes(
            name,
            LABELS,
            size,
            row -> {
              Boolean value = valueOf.apply(row);
              return value == null ? CategoryColumn.MISSING : value ? 1 : 0;
            }));
  }

  /** {@return whether a cell is true, which a missing one is not} */
  public boolean isTrue(int row) {
    return cells.code(row) == 1;
  }

  @Override
  public int size() {
    return cells.size();
  }

  @Override
  public boolean isMissing(int row) {
    return cells.isMissing(row);
  }

  @Override
  public String text(int row) {
    return cells.text(row);
  }

  @Override
  public BooleanColumn named(String name) {
    return new BooleanColumn(cells.named(name));
  }

  @Override
  public BooleanColumn rows(int... rows) {
    return new BooleanColumn(cells.rows(rows));
  }

  @Override
  public CategoryColumn asCategories() {
    return cells;
  }

  @Override
  public NumberColumn asNumbers() {
    double[] values = new double[size()];
    Arrays.setAll(values, row -> isMissing(row) ? Double.NaN : cells.code(row));
    return NumberColumn.wrap(name(), values);
  }
}
