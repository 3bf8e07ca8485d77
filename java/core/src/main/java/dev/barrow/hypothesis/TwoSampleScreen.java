package dev.barrow.hypothesis;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Sets aside the rows of two samples that could be junk. */
final class TwoSampleScreen {
  private final SamplePair pair;
  private final int[] firstRows;
  private final int[] secondRows;
  private final Side first;
  private final Side second;

  TwoSampleScreen(SamplePair pair, Pool pool, double eps, Run run) {
    this.pair = pair;
    firstRows = pool.givenRows(0);
    secondRows = pool.givenRows(1);
    first = new Side(0, Arrays.stream(firstRows).mapToDouble(pair.first()::mass).toArray());
    second =
        new Side(
            firstRows.length, Arrays.stream(secondRows).mapToDouble(pair.second()::mass).toArray());
    if (eps > 0) {
      Sample pooled = Internals.sampleOf(pool.rows());
      EqualRows groups = new EqualRows(pooled, run.random(1));
      Screening.setIsolatedAside(pooled, groups, List.of(first, second), eps, run);
      thinPlaceholders(groups, eps);
    }
  }

  private void thinPlaceholders(EqualRows groups, double eps) {
    double variance = 1 / pair.first().effectiveSize() + 1 / pair.second().effectiveSize();
    double firstPart = (double) firstRows.length / (firstRows.length + secondRows.length);
    List<Screening.Excess> excesses = new ArrayList<>();
    for (int group : groups.repeated()) {
      int[] members = groups.members(group);
      double a = first.keptMass(members) / (1 - first.lost());
      double b = second.keptMass(members) / (1 - second.lost());
      double pooled = firstPart * a + (1 - firstPart) * b;
      Side heavier = a > b ? first : second;
      if (Math.abs(a - b) > 1e-9 && heavier.keptCount(members) > 1) {
        excesses.add(
            new Screening.Excess(
                group,
                heavier,
                heavier.keptMass(members),
                Math.abs(a - b) / Math.sqrt(pooled * variance)));
      }
    }
    List<Screening.Excess> ofFirst = Screening.possiblePlaceholders(excesses, first, eps);
    List<Screening.Excess> ofSecond = Screening.possiblePlaceholders(excesses, second, eps);
    int[] suspects =
        Stream.concat(ofFirst.stream(), ofSecond.stream())
            .flatMapToInt(excess -> Arrays.stream(groups.members(excess.group())))
            .toArray();
    double ratio = ratioOfTheRest(suspects, eps);
    Screening.thin(ofFirst, groups, eps, members -> ratio * second.keptMass(members));
    Screening.thin(ofSecond, groups, eps, members -> first.keptMass(members) / ratio);
  }

  /** How much more of its clean mass the first side has, judged from the rows beyond suspicion. */
  private double ratioOfTheRest(int[] suspects, double eps) {
    double whole = (1 - first.lost()) / (1 - second.lost());
    double firstRest = 1 - first.lost() - first.keptMass(suspects);
    double secondRest = 1 - second.lost() - second.keptMass(suspects);
    double least = 1 - Screening.MARGIN * eps;
    return Math.min(firstRest, secondRest) < 1e-9
        ? whole
        : Math.max(whole * least, Math.min(whole / least, firstRest / secondRest));
  }

  /** Returns places among the side's rows in the pool. */
  int[] keptOfFirst() {
    return first.kept();
  }

  int[] keptOfSecond() {
    return second.kept();
  }

  PermutationResult resultOf(Statistic method, double[] distances) {
    return new PermutationResult(
        method, distances, given(first.aside(), firstRows), given(second.aside(), secondRows));
  }

  private static int[] given(int[] places, int[] rows) {
    return Arrays.stream(places).map(place -> rows[place]).toArray();
  }
}
