package dev.barrow.drift;

import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.statistics.BinnedNumbers;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.Rounding;
import dev.barrow.internal.statistics.SortedSides;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Supplier;

/** A column of numbers that both tables have, rounded so that float rounding is no change. */
final class SharedNumbers extends SharedColumn {
  private static final int PROBES = 200;

  private final NumberColumn[] numbers;
  private final Rounding rounding;
  private final boolean areTimes;

  SharedNumbers(int place, FittedColumn reference, NumberColumn current) {
    Rounding rounding =
        reference.given() instanceof TimeColumn
            ? Rounding.TO_NEARLY_DOUBLE
            : Rounding.suiting(probesOf(reference.numbers()), probesOf(current));
    this(place, reference, current, rounding);
  }

  private SharedNumbers(
      int place, FittedColumn reference, NumberColumn current, Rounding rounding) {
    super(place, reference, reference.numbers(), current);
    this.areTimes = reference.given() instanceof TimeColumn;
    this.numbers = new NumberColumn[] {reference.numbers(), current};
    this.rounding = rounding;
  }

  @Override
  SharedColumn withCurrent(Column given) {
    NumberColumn current = fitted().usualWords().emptiedIn(given.asNumbers());
    return new SharedNumbers(place(), fitted(), current, rounding);
  }

  @Override
  SharedColumn withCells(FittedColumn reference, Column current) {
    return new SharedNumbers(place(), reference, current.asNumbers());
  }

  @Override
  Object hashing() {
    return rounding;
  }

  private static double[] probesOf(NumberColumn column) {
    double[] probes = new double[PROBES];
    int count = 0;
    int stride = Math.max(1, column.size() / PROBES);
    for (int row = 0; row < column.size() && count < PROBES; ) {
      probes[count] = column.get(row);
      boolean isValue = Double.isFinite(probes[count]);
      count += isValue ? 1 : 0;
      row += isValue ? stride : 1;
    }
    return Arrays.copyOf(probes, count);
  }

  /** Returns whether the numbers are times that the user chose, as seconds since 1970. */
  boolean areTimes() {
    return areTimes;
  }

  /** Returns a value as it stands in a sentence, with enough digits to tell it from another. */
  String shown(double value, double other) {
    return areTimes && Math.abs(value) < Instant.MAX.getEpochSecond()
        ? Instant.ofEpochSecond(Math.round(value)).toString()
        : Words.numberBeside(value, other);
  }

  /** Returns a rounded value, or NaN if the cell is missing or invalid. */
  double value(int side, int row) {
    return rounded(numbers[side].get(row));
  }

  /** Like {@link #value}, for a number as it was given. */
  double rounded(double value) {
    return Double.isFinite(value) ? rounding.apply(value) : Double.NaN;
  }

  /** Writes the {@link #value}s of {@code rows[begin]} to before {@code rows[end]}. */
  void copy(int side, int[] rows, int begin, int end, double[] into) {
    numbers[side].copy(rows, begin, end, into);
    rounding.applyTo(into, end - begin);
  }

  /** Returns the {@link #value}s of the pooled rows. */
  double[] pooled(Split split) {
    double[] pooled = new double[split.size()];
    copy(1, split.rows(1), 0, split.size(1), pooled);
    System.arraycopy(pooled, 0, pooled, split.size(0), split.size(1));
    copy(0, split.rows(0), 0, split.size(0), pooled);
    return pooled;
  }

  /** Returns each side's values, without the rows that have none. */
  private double[][] values(Split split) {
    return new double[][] {values(0, split.rows(0)), values(1, split.rows(1))};
  }

  private double[] values(int side, int[] rows) {
    double[] block = new double[Math.min(rows.length, Split.BLOCK)];
    double[] buffer = new double[rows.length];
    int count = 0;
    for (int begin = 0; begin < buffer.length; begin += block.length) {
      int end = Math.min(buffer.length, begin + block.length);
      copy(side, rows, begin, end, block);
      count = appendPresent(block, end - begin, buffer, count);
    }
    return count == buffer.length ? buffer : Arrays.copyOf(buffer, count);
  }

  SortedSides sorted(Split split) {
    Supplier<double[]> ofReference = () -> Numbers.sortInPlace(values(0, split.rows(0)));
    return SortedSides.ofRising(
        hasAll(0, split) ? fitted().sorted(rounding, ofReference) : ofReference.get(),
        Numbers.sortInPlace(values(1, split.rows(1))));
  }

  private static int appendPresent(double[] block, int length, double[] into, int count) {
    int next = count;
    for (int i = 0; i < length; i++) {
      into[next] = block[i];
      next += Double.isNaN(block[i]) ? 0 : 1;
    }
    return next;
  }

  @Override
  int[] invalidRows(int side) {
    return side == 0 ? fitted().invalidRows() : numbers[side].invalidRows();
  }

  @Override
  void mixInto(long[] hashes, int side, int[] rows, double[] keys) {
    copy(side, rows, 0, rows.length, keys);
    for (int i = 0; i < rows.length; i++) {
      if (Double.isNaN(keys[i]) && !isMissing(side, rows[i])) {
        keys[i] = numbers[side].text(rows[i]).hashCode() * Math.PI;
      }
    }
    RowHashes.mix(hashes, keys);
  }

  @Override
  ColumnProfile profile(Split split, JunkCandidates junk, ComparisonOptions options) {
    SortedSides sorted = sorted(split);
    Bins presence = presence(split, sorted.size(0), sorted.size(1));
    if (sorted.size() == 0) {
      return new ColumnProfile(this, presence);
    }
    new NumberJunk(this, split, split.sizes(), sorted).offerTo(junk);
    if (!split.isWeighted()) {
      return new NumberProfile(this, presence, BinnedNumbers.of(sorted));
    }
    Split present = split.where((side, row) -> !Double.isNaN(value(side, row)));
    return new NumberProfile(
        this, presence, BinnedNumbers.of(sorted, values(split), present.weightsBySide()));
  }
}
