package dev.barrow.cli.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of a file. A column is given by its name or by its number from 1, and null
 * leaves a choice to the reader.
 *
 * @param columns the coordinates; all numeric columns if empty
 * @param weights the column of weights
 * @param groups the column whose text names each row's group
 * @param header whether a row of names comes before the data
 * @param decimalMark the point or the comma
 * @param refusesMissing whether a missing value is an error, instead of leaving its row out
 */
public record ReadOptions(
    List<String> columns,
    @Nullable String weights,
    @Nullable String groups,
    @Nullable Boolean header,
    @Nullable Character decimalMark,
    boolean refusesMissing) {

  /** Returns these options with a column of groups. */
  public ReadOptions groupedBy(String column) {
    return new ReadOptions(columns, weights, column, header, decimalMark, refusesMissing);
  }
}
