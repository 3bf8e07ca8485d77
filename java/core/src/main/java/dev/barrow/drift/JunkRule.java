package dev.barrow.drift;

import dev.barrow.internal.Indices;
import java.io.Serializable;
import java.util.Set;

/**
 * A set of junk in a divided table, in a form that any machine can apply. The other table's few
 * rows in the set leave the tests too, but are not junk.
 */
sealed interface JunkRule extends Serializable {
  /** Returns the table whose rows are junk. */
  int side();

  /** Returns the rows of a part of either table that are in the set, rising. */
  int[] rowsOf(MarkedPart part);

  /** An infinity or a word among numbers. Each table has a rule of its own. */
  record Invalid(int side, int place) implements JunkRule {
    @Override
    public int[] rowsOf(MarkedPart part) {
      return part.side() == side ? part.column(place).invalidRows(1) : new int[0];
    }
  }

  /** The rounded numbers from {@code low} to {@code high}, both included. */
  record Range(int side, int place, double low, double high) implements JunkRule {
    @Override
    public int[] rowsOf(MarkedPart part) {
      SharedNumbers column = (SharedNumbers) part.column(place);
      return Indices.where(
          part.size(), row -> column.value(1, row) >= low && column.value(1, row) <= high);
    }
  }

  /** Some labels, or every label but those. */
  record Labels(int side, int place, Set<String> labels, boolean isComplement) implements JunkRule {
    @Override
    public int[] rowsOf(MarkedPart part) {
      SharedCategories column = (SharedCategories) part.column(place);
      return Indices.where(
          part.size(),
          row ->
              column.level(1, row) >= 0
                  && labels.contains(column.label(column.level(1, row))) != isComplement);
    }
  }

  /**
   * A set that a {@link JointSearch} finds. Its model is not sent, since each machine can repeat
   * the search from the samples.
   *
   * @param earlierRules how many rules there were before that search
   */
  record Joint(int side, int earlierRules, int index, String what) implements JunkRule {
    @Override
    public int[] rowsOf(MarkedPart part) {
      return part.searchAfter(earlierRules).rowsOf(this, part);
    }
  }
}
