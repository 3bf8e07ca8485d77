package dev.barrow.drift;

import dev.barrow.internal.Seeds;
import dev.barrow.table.BooleanColumn;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A made-up table with skew, ties, gaps, categories and links, whose cells a test may change. */
final class Loans {
  final Random random;
  final double[] income;
  final double[] amount;
  final double[] age;
  final double[] arrears;
  final String[] grade;
  final boolean[] insured;

  Loans(long seed, int rows) {
    random = Seeds.random(seed, 0);
    income = new double[rows];
    amount = new double[rows];
    age = new double[rows];
    arrears = new double[rows];
    grade = new String[rows];
    insured = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      double wealth = random.nextGaussian();
      income[row] = 100 * Math.rint(500 * Math.exp(0.6 * wealth));
      amount[row] = Math.rint(8000 * Math.exp(0.5 * wealth + 0.15 * random.nextGaussian()));
      age[row] = random.nextInt(10) == 0 ? Double.NaN : Math.rint(45 + 10 * random.nextGaussian());
      arrears[row] = random.nextInt(8) == 0 ? Math.ceil(-3 * Math.log(random.nextDouble())) : 0;
      grade[row] = "" + "AAAABBBCCD".charAt(random.nextInt(10));
      insured[row] = random.nextInt(4) == 0;
    }
  }

  /** Changes the rows from 0 to before {@code end}. */
  Loans change(int end, ObjIntConsumer<Loans> change) {
    IntStream.range(0, end).forEach(row -> change.accept(this, row));
    return this;
  }

  Loans change(ObjIntConsumer<Loans> change) {
    return change(income.length, change);
  }

  Table table() {
    return Table.of(
        NumberColumn.of("income", income),
        NumberColumn.of("amount", amount),
        NumberColumn.of("age", age),
        NumberColumn.of("arrears", arrears),
        CategoryColumn.of("grade", grade),
        BooleanColumn.of("insured", insured));
  }

  static Table with(Table table, Column column) {
    return table.withColumns(
        Stream.concat(
                table.columns().stream().filter(old -> !old.name().equals(column.name())),
                Stream.of(column))
            .toList());
  }

  /** Compares with a reference of as many rows. */
  DriftReport compared() {
    return Comparison.standard().compare(new Loans(1, income.length).table(), table());
  }
}
