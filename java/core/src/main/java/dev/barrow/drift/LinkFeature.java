package dev.barrow.drift;

import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.NormalScores;
import dev.barrow.internal.statistics.Ranks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A standardised number that each row has, from one column: what links are looked for among. */
final class LinkFeature {
  /** A feature must set this share of the rows apart, or its products would be mostly noise. */
  private static final double LEAST_SHARE = 0.04;

  private static final int FEWEST_ROWS = 5;
  private static final int MOST_LEVELS = 8;

  /** A number with fewer distinct values than this is a count or a code. */
  private static final int FEWEST_VALUES = 15;

  /** A category is a group if neither it nor the rest is smaller than this. */
  private static final double LEAST_GROUP = 0.15;

  enum Type {
    /** The normal score of a number with many values. A missing one is 0. */
    MEASURE,
    /** The same, of a number with few values. */
    COUNT,
    /** Whether a row has one category. */
    LEVEL,
    /** Whether a row lacks a value. */
    ABSENCE
  }

  private final SharedColumn column;
  private final Type type;
  private final int level;
  private final Function<SharedColumn, Split.RowValue> raw;
  private final Split sample;
  private final double mean;
  private final double deviation;
  private final double[] values;

  private LinkFeature(
      SharedColumn column,
      Type type,
      int level,
      Function<SharedColumn, Split.RowValue> raw,
      Split sample,
      double[] ofSample) {
    this.column = column;
    this.type = type;
    this.level = level;
    this.raw = raw;
    this.sample = sample;
    double sum = 0;
    double squares = 0;
    for (double value : ofSample) {
      sum += value;
      squares += value * value;
    }
    mean = sum / ofSample.length;
    deviation = Math.sqrt(squares / ofSample.length - mean * mean);
    values = standardised(ofSample);
  }

  /** Returns a column's features, which are chosen and scaled on the sample's pooled rows. */
  static List<LinkFeature> of(SharedColumn column, Split sample, Ranks ranks) {
    List<LinkFeature> features = new ArrayList<>();
    if (column instanceof SharedNumbers numbers) {
      addScore(numbers, sample, ranks, features);
    } else if (column instanceof SharedCategories categories) {
      Bins bins = categories.binned(sample);
      int[] levels = SharedCategories.commonest(bins, MOST_LEVELS + 1);
      for (int place = 0;
          place < Math.min(MOST_LEVELS, levels.length == 2 ? 1 : levels.length);
          place++) {
        int level = levels[place];
        if (setsApart(Math.min(bins.count(level), bins.rows() - bins.count(level)), sample)) {
          features.add(
              indicator(
                  column,
                  Type.LEVEL,
                  level,
                  source -> ((SharedCategories) source).having(categories.label(level)),
                  sample));
        }
      }
    }
    int missing = column.presence(sample).count(0);
    if (setsApart(Math.min(missing, sample.size() - missing), sample)) {
      features.add(indicator(column, Type.ABSENCE, -1, source -> source::isMissing, sample));
    }
    return features;
  }

  private static boolean setsApart(int rows, Split sample) {
    return rows >= Math.max(FEWEST_ROWS, LEAST_SHARE * sample.size());
  }

  private static LinkFeature indicator(
      SharedColumn column,
      Type type,
      int level,
      Function<SharedColumn, Split.RowTest> testOf,
      Split sample) {
    Function<SharedColumn, Split.RowValue> raw =
        testOf.andThen(test -> (side, row) -> test.holds(side, row) ? 1 : 0);
    return new LinkFeature(column, type, level, raw, sample, sample.pooled(raw.apply(column)));
  }

  private static void addScore(
      SharedNumbers column, Split sample, Ranks ranks, List<LinkFeature> into) {
    NormalScores scores = new NormalScores(column.pooled(sample), ranks);
    if (setsApart(scores.rowsBesideCommonest(), sample)) {
      Function<SharedColumn, Split.RowValue> raw =
          source -> (side, row) -> scores.of(((SharedNumbers) source).value(side, row));
      Type type = scores.distinctValues() >= FEWEST_VALUES ? Type.MEASURE : Type.COUNT;
      into.add(new LinkFeature(column, type, -1, raw, sample, scores.ofGiven()));
    }
  }

  private double[] standardised(double[] rawValues) {
    for (int row = 0; row < rawValues.length; row++) {
      rawValues[row] = (rawValues[row] - mean) / deviation;
    }
    return rawValues;
  }

  SharedColumn column() {
    return column;
  }

  Type type() {
    return type;
  }

  int level() {
    return level;
  }

  boolean isNumber() {
    return type == Type.MEASURE || type == Type.COUNT;
  }

  boolean isGroup() {
    return type != Type.MEASURE
        && column instanceof SharedCategories
        && Math.min(mean, 1 - mean) >= LEAST_GROUP;
  }

  /** Returns the values of the sample's pooled rows. The array is shared. */
  double[] values() {
    return values;
  }

  /** Returns the values of any pooled rows. */
  double[] valuesOf(Split rows) {
    return rows.equals(sample)
        ? values
        : standardised(rows.pooled(raw.apply(rows.sourceOf(column))));
  }

  /** Turns a value, or a prediction of one, back into an indicator's own scale. */
  double unscaled(double value) {
    return mean + value * deviation;
  }

  /** Returns the sample's pooled ranks, with NaN where the column has no value. */
  double[] ranks(Ranks ranks) {
    int[] halves = ranks.halfRanks(values);
    double[] found =
        sample.pooled(
            (side, row) -> type != Type.ABSENCE && column.isMissing(side, row) ? Double.NaN : 0);
    Arrays.setAll(found, row -> found[row] + halves[row]);
    return found;
  }

  Finding.Subject subject() {
    return column instanceof SharedCategories categories && type == Type.LEVEL
        ? categories.subject(level)
        : new Finding.Subject(column.name(), column.place(), null, type == Type.ABSENCE);
  }

  /** Returns the feature as it stands in a sentence. */
  String shown() {
    String category = subject().category();
    return category != null
        ? column.shown() + " = " + Words.quoted(category)
        : type == Type.ABSENCE ? "the absence of " + column.shown() : column.shown();
  }
}
