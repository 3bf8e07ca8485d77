package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A part of a divided table, and which of its rows the rules set aside. */
final class MarkedPart {
  private final AlignedSamples samples;
  private final List<JunkRule> rules;
  private final int side;
  private final int size;
  private final List<SharedColumn> columns;
  private final List<int[]> members = new ArrayList<>();
  private final BitSet setAside = new BitSet();

  MarkedPart(AlignedSamples samples, List<JunkRule> rules, int side, Table rows) {
    this.samples = samples;
    this.rules = rules;
    this.side = side;
    this.size = rows.size();
    this.columns = samples.columnsOf(side, rows);
    for (JunkRule rule : rules) {
      members.add(rule.rowsOf(this));
      Arrays.stream(members.getLast()).forEach(setAside::set);
    }
  }

  /** Returns which table it is from. Its cells are always on the columns' current side. */
  int side() {
    return side;
  }

  int size() {
    return size;
  }

  List<SharedColumn> columns() {
    return columns;
  }

  SharedColumn column(int place) {
    return columns.get(place);
  }

  JointSearch searchAfter(int earlierRules) {
    return samples.searchBeside(rules.subList(0, earlierRules));
  }

  /** Returns the rows in the rule at an index. */
  int[] members(int rule) {
    return members.get(rule);
  }

  /** Like {@link #members}, but there are none unless the rule is about this part's table. */
  int[] junk(int rule) {
    return rules.get(rule).side() == side ? members(rule) : new int[0];
  }

  boolean isSetAside(int row) {
    return setAside.get(row);
  }

  /** Returns the rows that are in none of the rules applied so far. */
  int[] rest() {
    return Indices.where(size, row -> !setAside.get(row));
  }
}
