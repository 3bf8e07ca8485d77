package dev.barrow.drift;

import dev.barrow.internal.statistics.Tails;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The sets of rows that could be junk, and how many were tested to find them. */
final class JunkCandidates {
  /**
   * A way to choose sets from the pooled rows, and its share of the error rate. Sets without a gap
   * get little, because nothing but their sides speaks against them.
   */
  enum Search {
    /** Outermost rows beyond a gap. */
    SEPARATED(0.35),
    /** A few rows beyond a gap that their tail would not make. */
    FAR(0.15),
    /** Rows that share one category. */
    LABEL(0.2),
    /** Rows that share one number. */
    VALUE(0.08),
    /** A column's outermost rows, without a gap. */
    TAIL(0.08),
    /** The outermost rows by a score of two columns, without a gap. */
    COMBINATION(0.1),
    /** The outermost rows by a score of a vector or of all the numbers, without a gap. */
    WHOLE_ROW(0.04);

    private final double share;

    Search(double share) {
      this.share = share;
    }
  }

  /**
   * A set of rows of which too many are from one side.
   *
   * @param logRank is lower for a set that is likelier to have just the junk
   * @param isClear whether it is junk even if the other rows of its columns changed too
   * @param members finds each side's rows in the set
   * @param wording gives the reason, for the rows that are listed
   * @param criterion says which rows beyond those that were compared would belong to it
   */
  record Candidate(
      Search search,
      double logP,
      double logRank,
      int side,
      boolean isClear,
      List<Finding.Subject> subjects,
      Supplier<int[][]> members,
      Function<int[], Finding.Wording> wording,
      Criterion criterion) {}

  /** A candidate with its corrected p-value. */
  record Significant(Candidate candidate, double pValue) {}

  /** A set whose least possible p-value is above this cannot pass among so many. */
  private static final double LEAST_USEFUL_P = 1e-4;

  /** A value is as good as absent from a side where it is this many times rarer. */
  private static final double ONE_SIDED_EXCESS = 20;

  private final Map<Search, Long> tests = new EnumMap<>(Search.class);
  private final List<Candidate> offered = new ArrayList<>();

  void count(Search search, long more) {
    tests.merge(search, more, Long::sum);
  }

  void offer(Candidate candidate) {
    offered.add(candidate);
  }

  /** Counts the tests along one tail, whose sets without a gap belong to {@code ofRuns}. */
  void count(Tails tails, Search ofRuns, boolean takesFar) {
    count(Search.SEPARATED, tails.gaps());
    count(Search.FAR, takesFar ? 2 : 0);
    count(ofRuns, 2);
  }

  static Search searchOf(Tails.Tail tail, Search ofRuns) {
    return switch (tail.basis()) {
      case SEPARATED -> Search.SEPARATED;
      case FAR -> Search.FAR;
      case RUN -> ofRuns;
    };
  }

  void countAll(JunkCandidates others) {
    others.tests.forEach(this::count);
  }

  void addAll(JunkCandidates others) {
    countAll(others);
    offered.addAll(others.offered);
  }

  /** Returns those that pass, the clear ones first and then the most surprising. */
  List<Significant> significant(ComparisonOptions options) {
    return offered.stream()
        .sorted(
            Comparator.comparing((Candidate each) -> !each.isClear())
                .thenComparingDouble(Candidate::logRank))
        .map(each ->
            new Significant(
                each,
                Math.exp(each.logP())
                    * Math.max(1, tests.getOrDefault(each.search(), 0L))
                    * options.looks()
                    / each.search().share))
        .filter(each -> each.pValue() <= options.level())
        .toList();
  }

  /**
   * Returns the fewest rows of one side that could be significant as a set. Smaller sets are not
   * counted as tests, which is Tarone's correction.
   */
  static int fewestRows(int ownRows, int otherRows) {
    return (int)
        Math.max(
            2,
            Math.ceil(
                Math.log(LEAST_USEFUL_P) / Math.log(ownRows / ((double) ownRows + otherRows))));
  }

  /** Returns whether a value is so much commoner on one side that the other as good as lacks it. */
  static boolean isOneSided(int own, int other, int ownRows, int otherRows) {
    return (double) own * otherRows >= ONE_SIDED_EXCESS * other * ownRows;
  }
}
