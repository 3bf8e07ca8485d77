package dev.barrow.hypothesis;

import dev.barrow.Sample;
import dev.barrow.internal.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Sets aside the rows that could be junk in either of two sets of columns. */
final class PairedScreen {
  private final Side rows;

  /** Each set is screened without a look at the other, so the pairing of the rest stays random. */
  PairedScreen(Sample first, Sample second, double eps, Run run) {
    rows = new Side(0, first.masses());
    if (eps == 0) {
      return;
    }
    List<EqualRows> marginals = new ArrayList<>();
    for (Sample columns : List.of(first, second)) {
      Run own = run.fork(marginals.size()).quiet();
      Side alone = new Side(0, columns.masses());
      EqualRows groups = new EqualRows(columns, own.random(1));
      Screening.setIsolatedAside(columns, groups, List.of(alone), eps, own);
      rows.setAside(alone.aside(), 1);
      marginals.add(groups);
    }
    PairedRows paired = new PairedRows(first, second);
    thinPlaceholders(
        new EqualRows(paired.sample(paired.observed()), run.random(1)),
        marginals,
        eps,
        first.size());
  }

  private void thinPlaceholders(EqualRows joint, List<EqualRows> marginals, double eps, int size) {
    List<double[]> masses =
        marginals.stream()
            .map(groups ->
                IntStream.range(0, groups.count())
                    .mapToDouble(group -> rows.keptMass(groups.members(group)))
                    .toArray())
            .toList();
    List<Screening.Excess> excesses = new ArrayList<>();
    for (int group : joint.repeated()) {
      int[] members = joint.members(group);
      double mass = rows.keptMass(members);
      double expected =
          masses.get(0)[marginals.get(0).groupOf(members[0])]
              * masses.get(1)[marginals.get(1).groupOf(members[0])]
              / (1 - rows.lost());
      if (mass > expected + 1e-9 && rows.keptCount(members) > 1) {
        excesses.add(
            new Screening.Excess(
                group, rows, mass, (mass - expected) / Math.sqrt(expected / size)));
      }
    }
    Screening.thin(
        Screening.possiblePlaceholders(excesses, rows, eps),
        joint,
        eps,
        members -> dueOf(members, marginals));
  }

  /** The mass at which a repeated row's two parts would have an odds ratio of 1. */
  private double dueOf(int[] members, List<EqualRows> marginals) {
    double both = rows.keptMass(members);
    double[] only =
        marginals.stream()
            .mapToDouble(groups -> rows.keptMass(groups.members(groups.groupOf(members[0]))) - both)
            .toArray();
    double neither = 1 - rows.lost() - both - only[0] - only[1];
    return neither > 1e-9 ? only[0] * only[1] / neither : both;
  }

  int[] kept() {
    return rows.kept();
  }

  int[] aside() {
    return rows.aside();
  }
}
