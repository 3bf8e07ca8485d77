package dev.barrow.hypothesis;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Run;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The two steps that set possible junk aside. Why they keep a test's level is in docs/tests.md. */
final class Screening {
  /** A quarter more than ε goes, in case some clean rows lie farther out than the junk. */
  static final double MARGIN = 1.25;

  /**
   * A repeated row of which one side has more than it should.
   *
   * @param surprise the excess in standard deviations
   */
  record Excess(int group, Side side, double mass, double surprise) {}

  private Screening() {}

  /**
   * Sets the most isolated rows aside until one side has lost its allowance. The order does not
   * depend on a row's side, so the sides of the rows that stay are as random as before.
   */
  static void setIsolatedAside(
      Sample rows, EqualRows groups, List<Side> sides, double eps, Run run) {
    double[] radii = Isolation.radii(Internals.rowsOf(rows), eps, run);
    double[] ofGroups = new double[groups.count()];
    Arrays.setAll(ofGroups, group -> radii[groups.anyMember(group)]);
    double[] weights = rows.masses();
    double[] totals = sides.stream().mapToDouble(side -> side.totalOf(weights)).toArray();
    for (int group : Indices.largestFirst(ofGroups)) {
      Run.checkInterrupted();
      int[] members = groups.members(group);
      double share = ofGroups[group] == 0 ? 0 : allowedShare(members, sides, totals, MARGIN * eps);
      if (share == 0) {
        return;
      }
      for (Side side : sides) {
        side.setAside(members, share * side.keptMass(members));
      }
    }
  }

  /**
   * Returns how much of a group may go before a side has lost its allowance or all but one row.
   *
   * <p>A side that drew light rows by chance would be the first to lose a share of its own total,
   * and the rows that stay would no longer be a random choice. So its total counts as at least what
   * as many rows have on average.
   *
   * @param totals each side's part of the pooled weights
   */
  private static double allowedShare(
      int[] members, List<Side> sides, double[] totals, double allowance) {
    double keptWeight = 0;
    int keptRows = 0;
    for (int i = 0; i < totals.length; i++) {
      keptWeight += totals[i] * (1 - sides.get(i).lost());
      keptRows += sides.get(i).keptRows();
    }
    double share = 1;
    for (int i = 0; i < totals.length; i++) {
      Side side = sides.get(i);
      double usual = side.lost() + keptWeight / keptRows * side.keptRows() / totals[i];
      double allowed = allowance * Math.max(1, usual);
      if (side.keptRows() == 1 || side.lost() >= allowed * (1 - 1e-9)) {
        return 0;
      }
      share = Math.min(share, (allowed - side.lost()) / side.keptMass(members));
    }
    return share;
  }

  /**
   * Chooses one side's excesses that may be placeholder rows, the most surprising first. That is
   * all of them if their rows are few. Among the ties of discrete data most excess is chance, and
   * removing all of it would remove any real change too, so there it is the first and those beyond
   * chance.
   */
  static List<Excess> possiblePlaceholders(List<Excess> all, Side side, double eps) {
    List<Excess> own =
        all.stream()
            .filter(excess -> excess.side().equals(side))
            .sorted(Comparator.comparingDouble(excess -> -excess.surprise()))
            .toList();
    if (own.stream().mapToDouble(Excess::mass).sum() <= MARGIN * eps) {
      return own;
    }
    double byChance = Math.sqrt(2 * Math.log(5.0 * all.size()));
    return own.subList(
        0, (int) Math.max(1, own.stream().filter(excess -> excess.surprise() > byChance).count()));
  }

  /** Thins each repeated row to the mass that it should have, until ε has gone. */
  static void thin(List<Excess> chosen, EqualRows groups, double eps, ToDoubleFunction<int[]> due) {
    double left = eps;
    for (Excess excess : chosen) {
      Side side = excess.side();
      int[] members = groups.members(excess.group());
      double most = Math.min(left, MARGIN * eps - side.lostMass(members));
      double before = side.lost();
      double mass = Math.min(most, side.keptMass(members) - due.applyAsDouble(members));
      side.setAside(members, mass > 1e-12 ? mass : 0);
      left -= side.lost() - before;
    }
  }
}
